#include "cli/planning/long_list.hpp"

#include <fmt/format.h>
#include <malloc.h>

#include <set>

#include "cli/terminal/console.hpp"
#include "support/errors.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

// Takes the stretches in their order.
class ListJoiner {
 public:
  ListJoiner(Solver& solver, const ListOutput& output) : solver_(solver), output_(output) {}

  void add(const Stretch& stretch) {
    if (stretch.answers && !is_no_list_ && !other_.text.empty()) finish_before(stretch.lines);
    if (!stretch.answers || is_no_list_) return keep(stretch.lines);
    for (const std::string& note : stretch.notes) {
      if (told_.insert(note).second) tell("note", note);
    }
    output_.many(*stretch.answers);
  }

  void finish() {
    if (other_.text.empty()) return;
    solver_.read(other_);
    output_.each(solver_.size());
  }

 private:
  void keep(const NamedText& lines) {
    if (other_.text.empty()) other_ = {lines.name, "", lines.first_line};
    other_.text += lines.text;
    if (other_.text.size() <= largest_text_file) return;
    throw UsageError(
        fmt::format("{}, from line {}, is larger than the limit of {}. Only a list with one puzzle "
                    "on each line may be larger",
                    other_.name, other_.first_line, format_bytes(largest_text_file)));
  }

  // The other lines may change what a plain one means, as a Sudoku's layout does. So the next
  // puzzle is read both after them and alone.
  void finish_before(const NamedText& plain) {
    NamedText next{plain.name, "", plain.first_line + 1};
    std::vector<std::uint64_t> alone;
    for (std::size_t end = 0; alone.empty() && end < plain.text.size();) {
      end = std::min(plain.text.find('\n', 2 * end), plain.text.size() - 1) + 1;
      next.text = plain.text.substr(0, end);
      alone = solver_.workload().read(next).cases->digests();
    }
    Puzzles both =
        solver_.workload().read({other_.name, other_.text + next.text, other_.first_line});
    const std::vector<std::uint64_t> after = both.cases->digests();
    is_no_list_ =
        after.size() < alone.size() || !std::equal(alone.rbegin(), alone.rend(), after.rbegin());
    if (is_no_list_) return;
    other_.text.clear();
    for (const std::string& note : both.notes) tell("note", note);
    solver_.take(std::move(both));
    output_.each(after.size() - alone.size());
  }

  Solver& solver_;
  const ListOutput& output_;
  NamedText other_;  // the lines since the last plain ones
  bool is_no_list_ = false;
  std::set<std::string> told_;
};

}  // namespace

void solve_list(TextParts& file, NamedText first_part, Solver& solver, std::size_t cores,
                const ListWorkers::SolverMaker& make_solver, const ListOutput& output) {
  // Otherwise each part's memory would go back to the system, and be cleared again for the next.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
  ListJoiner joiner(solver, output);
  ListWorkers workers(cores, make_solver);
  std::deque<std::future<std::vector<Stretch>>> under_way;
  for (NamedText part = std::move(first_part); !part.text.empty() || !under_way.empty();) {
    if (!part.text.empty() && under_way.size() < 4 * cores) {
      under_way.push_back(workers.solve(std::move(part)));
      part = file.next();
      continue;
    }
    for (const Stretch& stretch : under_way.front().get()) joiner.add(stretch);
    under_way.pop_front();
  }
  joiner.finish();
}

}  // namespace pb
