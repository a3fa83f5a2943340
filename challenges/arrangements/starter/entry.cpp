// Grows each word a symbol at a time, by recursion. Equal symbols share one pile, so no word can
// come twice.
#include <puzzlebench/arrangements.h>

#include <algorithm>
#include <map>
#include <span>
#include <vector>

namespace {

struct Pile {
  uint8_t symbol;
  bool is_last;
  uint32_t left;
};

std::vector<Pile> piles_of(const Arrangements& problem) {
  std::map<uint8_t, uint32_t> copies;
  for (const uint8_t symbol : std::span(problem.symbols, problem.symbol_count)) ++copies[symbol];
  const std::span last(problem.last, problem.last_count);
  std::vector<Pile> piles;
  piles.reserve(copies.size());
  for (const auto& [symbol, count] : copies) {
    piles.push_back({.symbol = symbol,
                     .is_last = std::ranges::count(last, symbol) > 0,
                     .left = problem.reuse ? UINT32_MAX : count});
  }
  return piles;
}

struct Lister {
  const Arrangements& problem;
  ArrangementVisitor visit;
  void* context;
  std::vector<Pile> piles = piles_of(problem);
  std::vector<uint8_t> word{};
  int64_t visits = 0;

  // Visits the word so far and all that start with it. Returns false once the visitor has said
  // stop.
  bool grow(bool only_last) {
    const auto length = static_cast<uint32_t>(word.size());
    if (length >= problem.min_length) {
      ++visits;
      if (visit(context, word.data(), length) != 0) return false;
    }
    if (length == problem.max_length) return true;
    for (Pile& pile : piles) {
      if (pile.left == 0 || (only_last && !pile.is_last)) continue;
      word.push_back(pile.symbol);
      --pile.left;
      if (!grow(pile.is_last)) return false;
      ++pile.left;
      word.pop_back();
    }
    return true;
  }
};

}  // namespace

PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context) {
  if (problem->min_length > problem->max_length) return PB_ILLEGAL;
  if (!problem->reuse && problem->min_length > problem->symbol_count) return 0;

  Lister lister{*problem, visit, context};
  lister.word.reserve(1);  // so that even the empty word has an address
  lister.grow(false);
  return lister.visits;
}
