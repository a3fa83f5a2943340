#include "challenges/sudoku/referee/checks.hpp"

#include <algorithm>
#include <numeric>

#include "challenges/sudoku/referee/case.hpp"
#include "scramblers/sudoku/counter.hpp"

namespace pb::sudoku {
namespace {

using Calls = std::vector<CasePtr>;
using exact_cover::permutation;

// Puts the glyph of one square of the group on another, and empties the squares that would show
// the fault in any other group.
Cells with_twins(const Layout& layout, Cells cells, std::uint32_t number, Random& random) {
  Group group(layout.group(number).begin(), layout.group(number).end());
  random.shuffle(std::span(group));
  const std::uint8_t glyph = cells[group[0]];
  for (const std::uint32_t other : layout.groups_of(group[1])) {
    for (const std::uint32_t square : layout.group(other)) {
      if (cells[square] == glyph) cells[square] = 0;
    }
  }
  cells[group[0]] = cells[group[1]] = glyph;
  return cells;
}

Cells thinned(Cells cells, std::uint32_t percent, Random& random) {
  for (std::uint8_t& cell : cells) {
    if (random.below(100) < percent) cell = 0;
  }
  return cells;
}

// Mostly full, so that an entry which misses the fault soon finishes.
void add_illegal(const LayoutPtr& layout, const Cells& solution, Random& random, Calls& calls) {
  const auto add = [&](Cells givens) {
    calls.push_back(make_case({layout}, std::move(givens), {{1 + random.below(2), 1}}));
  };
  constexpr std::uint32_t tried_groups = 27;
  const std::uint32_t groups = layout->groups();
  for (std::uint32_t i = 0; i < std::min(groups, tried_groups); ++i) {
    const std::uint32_t number = groups <= tried_groups ? i : i * (groups - 1) / (tried_groups - 1);
    if (layout->group(number).size() < 2) continue;
    Cells givens = with_twins(*layout, disguised(*layout, solution, random), number, random);
    const Defect defect = *defect_of(*layout, givens);
    const std::uint8_t glyph = givens[defect.square];
    givens = thinned(std::move(givens), i % 3 * 15, random);
    givens[defect.square] = givens[*defect.twin] = glyph;
    add(std::move(givens));
  }
  // Several of these are a legal glyph in their low bits, or as a character.
  const std::uint32_t glyphs = layout->glyphs();
  for (const std::uint32_t large : {glyphs + 1, glyphs + 1, 17U, 33U, 49U, 65U, 128U, 129U, 255U}) {
    if (large <= glyphs || solution.empty()) continue;
    Cells givens = thinned(solution, 20, random);
    givens[calls.size() % 2 == 0 ? givens.size() - 1 : random.below(layout->squares())] =
        static_cast<std::uint8_t>(large);
    add(std::move(givens));
  }
}

// Empties squares until there are some solutions, but few enough to keep them all.
std::pair<Cells, std::int64_t> loosened(const Layout& layout, Cells givens, Random& random) {
  constexpr std::int64_t enough = 6;
  constexpr std::int64_t most = 300;
  constexpr std::uint64_t steps = 300'000;
  std::int64_t count = 1;
  // Three glyphs can change places in many ways, and none of them takes a search to find.
  std::vector<std::uint32_t> order = permutation(layout.squares(), random);
  std::erase_if(order, [&](std::uint32_t square) { return givens[square] > 3; });
  for (std::size_t i = 0; i < order.size() && count < enough; ++i) {
    const std::uint8_t given = std::exchange(givens[order[i]], 0);
    const Count now = Reduction(layout, givens).count(most, steps);
    if (now.settled && now.found < most) {
      count = now.found;
    } else {
      givens[order[i]] = given;
    }
  }
  return {givens, count};
}

LayoutPtr with_groups(std::uint32_t glyphs, std::uint32_t squares,
                      const std::vector<Group>& groups) {
  Layout layout(glyphs, rectangle(1, squares));
  for (const Group& group : groups) layout.add(group);
  return std::make_shared<const Layout>(std::move(layout));
}

CasePtr tiny(Random& random) {
  const std::uint32_t glyphs = 1 + random.below(4);
  const std::uint32_t squares = 1 + random.below(7);
  std::vector<Group> groups(random.below(7));
  for (Group& group : groups) {
    group = permutation(squares, random);
    group.resize(std::min(squares, random.below(3) == 0 ? random.below(glyphs + 1) : glyphs));
  }
  Cells givens(squares);
  for (std::uint8_t& given : givens) {
    if (random.below(4) == 0) given = static_cast<std::uint8_t>(1 + random.below(glyphs));
  }
  const std::uint32_t limit = random.below(2) == 0 ? 0 : random.below(9);
  return make_case({with_groups(glyphs, squares, groups)}, givens, {{limit, random.below(5)}});
}

// An ordinary grid whose box_rows is 0, and whose groups come in no order.
LayoutPtr unlabelled(const Layout& grid, Random& random) {
  Layout layout(grid.glyphs(), grid.places());
  for (const std::uint32_t number : permutation(grid.groups(), random)) {
    Group group(grid.group(number).begin(), grid.group(number).end());
    random.shuffle(std::span(group));
    layout.add(group);
  }
  return std::make_shared<const Layout>(std::move(layout));
}

}  // namespace

Checks checks_for(const BankPtr& bank) {
  return [bank](Random& random) {
    const LayoutPtr& layout = bank->layout();
    Calls calls;
    const auto add = [&](Cells givens, Quota quota) {
      calls.push_back(make_case({layout}, std::move(givens), {quota, effort::thorough}));
    };
    const Cells solution = disguised(*layout, bank->for_practice(random).puzzle().solution, random);
    add_illegal(layout, solution, random, calls);
    for (const Quota quota : edge_quotas(1)) add(solution, quota);
    const auto [loose, count] = loosened(*layout, solution, random);
    for (const Quota quota : edge_quotas(count)) add(loose, quota);
    for (const std::uint32_t percent : {1, 5, 10, 20, 30})
      add(thinned(solution, percent, random), {2, 2});
    for (const Solutions solutions : {Solutions::none, Solutions::one, Solutions::several}) {
      for (const std::uint32_t hints : {10, 25, 50}) {
        add(bank->for_practice(random).varied(solutions, hints, random).givens,
            {hints == 25 ? 1 : 3, 3});
      }
    }
    if (layout->squares() > 81 || !layout->box()) return calls;

    // A plain search fills only a small grid from nothing.
    for (const Quota quota : {Quota{1, 1}, {2, 2}, {500, 500}})
      add(Cells(layout->squares()), quota);
    for (int i = 0; i < 20; ++i) {
      const Cells whole = bank->for_practice(random).varied(Solutions::one, 0, random).givens;
      Cells givens = thinned(whole, 8, random);
      // Now and then there are millions of solutions.
      constexpr std::int64_t too_many = 20'000;
      const bool counts_all = i < 4 && Reduction(*layout, givens).count(too_many).found < too_many;
      add(std::move(givens), {counts_all ? 0 : 200, i});
    }
    return calls;
  };
}

Calls odd_layouts(Random& random) {
  Calls calls;
  const auto add = [&](const LayoutPtr& layout, Cells givens, Quota quota = {0, 2}) {
    calls.push_back(make_case({layout}, std::move(givens), {quota}));
  };
  add(with_groups(3, 0, {}), {});
  add(with_groups(3, 0, {{}}), {});
  add(with_groups(1, 3, {{0}, {2}}), Cells(3));
  add(with_groups(3, 4, {}), {0, 2, 0, 0}, {0, 27});
  add(with_groups(2, 3, {{0, 1}, {1, 2}, {2, 0}}), Cells(3));
  add(with_groups(2, 2, {{0}}), {0, 3});
  for (const std::uint32_t glyphs : {16, 17, 32, 33, 63, 64}) {
    Group all(glyphs);
    std::iota(all.begin(), all.end(), 0U);
    Cells givens(glyphs);
    std::iota(givens.begin(), givens.end(), std::uint8_t{1});
    std::fill(givens.end() - 4, givens.end(), 0);
    const LayoutPtr line = with_groups(glyphs, glyphs, {all, all});
    add(line, givens, {0, 24});
    givens.front() = givens.back() = static_cast<std::uint8_t>(glyphs);
    add(line, givens);
    add(with_groups(glyphs, 2, {{1, 0}}), Cells(2));
  }
  add(boxes({2, 2}), Cells(16), {0, 288});
  for (const Box box : {Box{3, 2}, {2, 4}, {3, 3}, {4, 3}, {4, 4}}) {
    const Cells solution = random_solution(*boxes(box), random).value();
    add(boxes(box), thinned(solution, 50, random), {5, 5});
    const LayoutPtr shuffled = unlabelled(*boxes(box), random);
    add(shuffled, thinned(solution, 50, random), {5, 5});
  }
  for (int i = 0; i < 200; ++i) calls.push_back(tiny(random));
  return calls;
}

}  // namespace pb::sudoku
