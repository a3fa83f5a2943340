#include <algorithm>

#include "challenges/magic-search/referee/case.hpp"
#include "challenges/magic-search/referee/reader.hpp"

namespace pb::magic_search {
namespace {

using Calls = std::vector<CasePtr>;

Cells planted(std::int32_t order, std::size_t givens, Random& random) {
  return partly_erased(random_square(order, random), givens, random);
}

// One grid in four has a given changed, which often leaves no square.
Family counted_grids(std::int32_t order, std::size_t givens) {
  return {std::to_string(givens) + (givens == 1 ? " given" : " givens"), [=](Random& random) {
            Cells cells = planted(order, givens, random);
            const std::uint32_t other = 1 + random.below(order * order);
            if (random.below(4) == 0 && std::ranges::count(cells, other) == 0) {
              *std::ranges::find_if(cells, [](std::uint32_t given) { return given != 0; }) = other;
            }
            return make_case(order, std::move(cells), {{0, random.below(4)}});
          }};
}

Family first_square(std::int32_t order, std::size_t givens) {
  return {
      "order " + std::to_string(order), [=](Random& random) {
        return make_case(order, planted(order, givens, random), {.quota = {1, 1}, .solutions = 1});
      }};
}

// A grid that has a square, with one kept so that a report can draw it.
Maker completed(std::int32_t order, std::size_t givens) {
  return [=](Random& random) { return make_case(order, planted(order, givens, random), {{0, 1}}); };
}

CasePtr small(Random& random) { return make_case(3, planted(3, 2, random), {}); }

void add_illegal(Calls& calls, std::int32_t order, Random& random) {
  const auto cells = static_cast<std::uint32_t>(order * order);
  for (const std::uint32_t bad : {0U, 0U, 0U, 0U, cells + 1, 33U + cells, 65U, 257U, UINT32_MAX}) {
    // Mostly full, so that an entry which misses the fault soon finishes.
    Cells givens = planted(order, cells - random.below(4), random);
    const std::uint32_t cell = calls.size() % 2 == 0 ? cells - 1 : random.below(cells);
    givens[cell] = 0;
    givens[cell] = bad != 0 ? bad : std::ranges::max(givens);
    calls.push_back(make_case(order, std::move(givens), {{random.below(2), 1}}));
  }
}

// For grids of up to this order, with at most `empty` empty cells in those of that order.
Checks checks_up_to(std::int32_t largest, std::size_t empty) {
  return [=](Random& random) {
    Calls calls;
    const auto add = [&](std::int32_t order, Cells givens, Quota quota = {0, 2}) {
      calls.push_back(make_case(order, std::move(givens), {quota}));
    };
    for (const std::int32_t order : {0, -1, -3, INT32_MIN}) add(order, {});
    for (const std::uint32_t given : {0, 1, 2}) add(1, {given});
    add(2, Cells(4));
    add(2, {1, 2, 3, 4});
    add(2, {1, 0, 0, 1});
    add(2, {0, 5, 0, 0});
    for (const Quota quota : edge_quotas(8)) add(3, Cells(9), quota);
    for (std::uint32_t i = 0; i < 9 * 3; ++i) {
      Cells one(9);
      one[i % 9] = 1 + random.below(9);
      add(3, one);
    }
    // All its rows and columns add up, and one diagonal does.
    add(3, {2, 9, 4, 6, 1, 8, 7, 5, 3});
    add(3, {4, 2, 9, 3, 7, 5, 8, 6, 1});

    for (std::int32_t order = 3; order <= largest; ++order) {
      const std::size_t cells = static_cast<std::size_t>(order) * order;
      add_illegal(calls, order, random);
      const std::size_t most_empty = order == largest ? empty : std::min<std::size_t>(cells, 13);
      for (std::size_t erased = 0; erased <= most_empty; ++erased) {
        Cells square = random_square(order, random);
        const Quota quota{random.below(3), random.below(4)};
        add(order, partly_erased(square, cells - erased, random), quota);
        // Swapping two rows spoils the diagonals at most, and swapping two cells spoils more.
        const std::size_t length = erased % 2 == 0 ? order : 1;
        std::swap_ranges(square.data(), square.data() + length, square.data() + order);
        add(order, partly_erased(square, cells - erased, random));
      }
    }
    if (empty >= 15) add(4, Cells(16), {0, 7040});
    return calls;
  };
}

std::vector<SuiteDefinition> suites() {
  return {{.name = "dense",
           .families = {counted_grids(5, 13), counted_grids(5, 14), counted_grids(5, 15)},
           .slice_cycles = 64,
           .gate_cycles = 4,
           .checks = checks_up_to(5, 12),
           .shown = completed(5, 13)},
          {.name = "order-5",
           .families = {counted_grids(5, 8), counted_grids(5, 9), counted_grids(5, 10)},
           .slice_cycles = 16,
           .gate_cycles = 2,
           .checks = checks_up_to(5, 15),
           .shown = completed(5, 10)},
          {.name = "sparse",
           .families = {counted_grids(5, 5), counted_grids(5, 6)},
           .gate_cycles = 4,
           .checks = checks_up_to(5, 20),
           .shown = completed(5, 6)},
          {.name = "order-4",
           .families = {counted_grids(4, 3), counted_grids(4, 4)},
           .slice_cycles = 16,
           .gate_cycles = 8,
           .checks = checks_up_to(4, 13),
           .shown = completed(4, 4)},
          {.name = "order-3",
           .families = {counted_grids(3, 1), counted_grids(3, 2)},
           .slice_cycles = 32,
           .gate_cycles = 8,
           .checks = checks_up_to(3, 9),
           .shown = completed(3, 2)},
          {.name = "find-one",
           .families = {first_square(6, 6), first_square(7, 6)},
           .gate_cycles = 4,
           .checks = checks_up_to(6, 18),
           .shown = first_square(6, 6).make}};
}

}  // namespace
}  // namespace pb::magic_search

pb::Definition pb::definition() {
  using namespace magic_search;
  return {.output = {"squares"},
          .suites = suites(),
          .small = small,
          .checks = checks_up_to(3, 9),
          .read = read_cases};
}
