#include "parallel.hpp"

#include <atomic>
#include <deque>
#include <thread>

namespace hybrid {
namespace {

// Each may fill the sweep's budget of memory.
constexpr unsigned most_threads = 16;
constexpr size_t parts_for_a_thread = 12;

// The options that are taken for granted.
using Part = std::vector<uint32_t>;

// The input without the options that clash with a part's. They are left empty, so that the others
// keep their numbers.
class Narrowed {
 public:
  Narrowed(const ExactCover& input, const Part& part) : cover_(input) {
    const auto colour_at = [&](uint32_t at) { return input.colours ? input.colours[at] : 0; };
    std::vector<std::pair<uint32_t, uint32_t>> claimed;  // items and their colours
    for (const uint32_t option : part) {
      for (uint32_t at = input.option_start[option]; at < input.option_start[option + 1]; ++at)
        claimed.emplace_back(input.items[at], colour_at(at));
    }
    std::ranges::sort(claimed);
    const auto clashes = [&](uint32_t at) {
      const auto claim = std::ranges::lower_bound(claimed, std::pair(input.items[at], 0U));
      return claim != claimed.end() && claim->first == input.items[at] &&
             (claim->second == 0 || claim->second != colour_at(at));
    };
    for (uint32_t option = 0; option < input.options; ++option) {
      const uint32_t begin = input.option_start[option];
      const uint32_t end = input.option_start[option + 1];
      uint32_t at = begin;
      while (at < end && !clashes(at)) ++at;
      if (at == end || std::ranges::count(part, option) > 0) {
        items_.insert(items_.end(), input.items + begin, input.items + end);
        if (input.colours)
          colours_.insert(colours_.end(), input.colours + begin, input.colours + end);
      }
      starts_.push_back(static_cast<uint32_t>(items_.size()));
    }
    cover_.option_start = starts_.data();
    cover_.items = items_.data();
    if (input.colours) cover_.colours = colours_.data();
  }

  const ExactCover& cover() const { return cover_; }

  // Those of the primary item that has the fewest, but more than one. Empty if there is none.
  std::vector<uint32_t> choices() const {
    std::vector<uint32_t> sizes(cover_.primary_items);
    for (const uint32_t item : items_) {
      if (item < sizes.size()) ++sizes[item];
    }
    std::ranges::replace(sizes, 1U, UINT32_MAX);
    const auto item = static_cast<uint32_t>(std::ranges::min_element(sizes) - sizes.begin());
    std::vector<uint32_t> options;
    for (uint32_t option = 0; option < cover_.options && sizes[item] != UINT32_MAX; ++option) {
      if (std::count(items_.data() + starts_[option], items_.data() + starts_[option + 1], item) >
          0)
        options.push_back(option);
    }
    return options;
  }

 private:
  ExactCover cover_;
  std::vector<uint32_t> starts_{0};
  std::vector<uint32_t> items_;
  std::vector<uint32_t> colours_;
};

std::vector<Part> parts_of(const ExactCover& input, size_t wanted) {
  std::vector<Part> parts;
  std::deque<Part> to_cut(1);
  for (; !to_cut.empty() && parts.size() + to_cut.size() < wanted; to_cut.pop_front()) {
    const std::vector<uint32_t> choices = Narrowed(input, to_cut.front()).choices();
    // Each part reads the whole input again.
    if (choices.empty() || choices.size() > 16 * wanted) {
      parts.push_back(to_cut.front());
      continue;
    }
    for (const uint32_t option : choices) to_cut.emplace_back(to_cut.front()).push_back(option);
  }
  parts.insert(parts.end(), to_cut.begin(), to_cut.end());
  return parts;
}

}  // namespace

int64_t count_in_parallel(const ExactCover& input, unsigned threads, Solver& solver,
                          uint32_t* solutions, int64_t keep) {
  threads = std::min(threads, most_threads);
  const std::vector<Part> parts = parts_of(input, threads * parts_for_a_thread);
  std::vector<int64_t> counts(parts.size());
  std::atomic<size_t> next = 0;
  const auto count_parts = [&](Solver& own) {
    for (size_t index = next++; index < parts.size(); index = next++)
      counts[index] = own.solve(Narrowed(input, parts[index]).cover(), 0, solutions, 0);
  };
  std::vector<std::jthread> others;
  others.reserve(threads);
  while (others.size() + 1 < threads)
    others.emplace_back([&] { count_parts(*std::make_unique<Solver>()); });
  count_parts(solver);
  others.clear();

  uint64_t total = 0;
  for (size_t index = 0; index < parts.size(); ++index) {
    total = saturating_sum(total, counts[index]);
    const int64_t wanted = std::min(keep, counts[index]);
    if (wanted == 0) continue;
    solver.solve(Narrowed(input, parts[index]).cover(), wanted, solutions, wanted);
    solutions += wanted * (input.primary_items + int64_t{1});
    keep -= wanted;
  }
  return static_cast<int64_t>(total);
}

}  // namespace hybrid
