// A word is a front made of ordinary symbols, then a back made of the `last` ones.

#include "scramblers/arrangements/words.hpp"

#include <algorithm>
#include <map>

namespace pb::arrangements {
namespace {

// A symbol, and how many times it may be used.
struct Stock {
  std::uint8_t symbol;
  std::size_t count;
};

std::array<std::vector<Stock>, 2> front_and_back(const Rules& rules) {
  std::map<std::uint8_t, std::size_t> counts;
  for (const std::uint8_t symbol : rules.symbols) ++counts[symbol];
  std::array<std::vector<Stock>, 2> parts;
  for (const auto& [symbol, count] : counts) {
    const bool is_last = std::ranges::count(rules.last, symbol) > 0;
    parts[is_last ? 1 : 0].push_back({symbol, rules.reuse != 0 ? rules.longest() : count});
  }
  return parts;
}

std::int64_t plus(std::int64_t a, std::int64_t b) { return a > INT64_MAX - b ? INT64_MAX : a + b; }

std::int64_t times(std::int64_t a, std::int64_t b) {
  return b != 0 && a > INT64_MAX / b ? INT64_MAX : a * b;
}

// How many words of each length, up to `longest`, some symbols make.
std::vector<std::int64_t> ways_by_length(const std::vector<Stock>& stocks, std::size_t longest,
                                         bool reuse) {
  std::vector<std::int64_t> ways(longest + 1);
  ways[0] = 1;
  for (std::size_t length = 1; reuse && length <= longest; ++length) {
    ways[length] = times(ways[length - 1], std::ssize(stocks));
  }
  for (const Stock& stock : reuse ? std::vector<Stock>{} : stocks) {
    // k of the new symbol go into any k of the word's places. `choose` is a row of Pascal's
    // triangle.
    std::vector<std::int64_t> next(longest + 1);
    std::vector<std::int64_t> choose(stock.count + 1);
    choose[0] = 1;
    for (std::size_t length = 0; length <= longest; ++length) {
      for (std::size_t k = 0; k <= std::min(stock.count, length); ++k) {
        next[length] = plus(next[length], times(ways[length - k], choose[k]));
      }
      for (std::size_t k = stock.count; k > 0; --k) choose[k] = plus(choose[k], choose[k - 1]);
    }
    ways = std::move(next);
  }
  return ways;
}

class Lister {
 public:
  using Visit = std::function<void(std::span<const std::uint8_t>)>;

  Lister(const Rules& rules, const Visit& visit)
      : parts_(front_and_back(rules)),
        shortest_(rules.min_length),
        word_(rules.longest()),
        visit_(visit) {
    for (const Stock& stock : parts_[1]) back_stock_ += stock.count;
  }

  void extend(std::size_t length, std::size_t first_part) {
    if (length >= shortest_) visit_({word_.data(), length});
    for (std::size_t part = first_part; part < parts_.size() && length < word_.size(); ++part) {
      if (part > first_part && length + back_stock_ < shortest_) return;
      for (Stock& stock : parts_[part]) {
        if (stock.count == 0) continue;
        --stock.count;
        word_[length] = stock.symbol;
        extend(length + 1, part);
        ++stock.count;
      }
    }
  }

 private:
  std::array<std::vector<Stock>, 2> parts_;
  std::size_t back_stock_ = 0;
  std::size_t shortest_;
  Word word_;
  const Visit& visit_;
};

}  // namespace

std::size_t Rules::longest() const {
  return reuse != 0 && !symbols.empty() ? max_length
                                        : std::min<std::size_t>(max_length, symbols.size());
}

std::int64_t count_words(const Rules& rules) {
  const std::size_t longest = rules.longest();
  const auto parts = front_and_back(rules);
  const std::vector<std::int64_t> fronts = ways_by_length(parts[0], longest, rules.reuse != 0);
  const std::vector<std::int64_t> backs = ways_by_length(parts[1], longest, rules.reuse != 0);
  std::int64_t count = 0;
  for (std::size_t length = rules.min_length; length <= longest; ++length) {
    for (std::size_t front = 0; front <= length; ++front) {
      count = plus(count, times(fronts[front], backs[length - front]));
    }
  }
  return count;
}

std::optional<std::string> flaw_of(const Rules& rules, std::span<const std::uint8_t> word) {
  if (word.size() < rules.min_length) return "is too short";
  if (word.size() > rules.max_length) return "is too long";
  bool in_back = false;
  for (const std::uint8_t symbol : word) {
    const auto stock = std::ranges::count(rules.symbols, symbol);
    if (stock == 0) return "has a symbol that was not given";
    if (rules.reuse == 0 && std::ranges::count(word, symbol) > stock)
      return "uses a symbol too often";
    const bool is_last = std::ranges::count(rules.last, symbol) > 0;
    if (in_back && !is_last) return "has an ordinary symbol after one that must come last";
    in_back = is_last;
  }
  return std::nullopt;
}

void for_each_word(const Rules& rules,
                   const std::function<void(std::span<const std::uint8_t>)>& visit) {
  if (rules.min_length <= rules.longest()) Lister(rules, visit).extend(0, 0);
}

}  // namespace pb::arrangements
