// Prints scramblers/sudoku/stored.cpp, which takes some minutes. Other puzzles there are other
// cases, so raise the suites' versions with them.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <set>

#include "challenges/sudoku/grader.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "scramblers/sudoku/generator.hpp"

namespace pb::sudoku {
namespace {

Puzzle fresh(const Layout& layout, std::uint64_t steps, Random& random) {
  const Cells solution = random_solution(layout, random).value();
  return dug(layout, {solution, solution}, steps, random);
}

// The geometric mean of the graders' guesses. Breeding against one habit alone finds puzzles that
// are easy with the other.
double hardness(const std::array<Grader, 2>& graders, const Cells& givens, int tries,
                Random& random) {
  double product = 1;
  for (const Grader& grader : graders) {
    double guesses = 0;
    for (int i = 0; i < tries; ++i) guesses += static_cast<double>(grader.guesses(givens, random));
    product *= guesses / tries;
  }
  return std::sqrt(product);
}

// The puzzles that have one given in place of one of these. A glyph that a square has in just one
// solution of the rest makes that solution unique.
std::vector<Puzzle> neighbours(const Layout& layout, Cells givens, Random& random) {
  constexpr std::int64_t most_solutions = 400;
  while (std::exchange(givens[random.below(layout.squares())], 0) == 0) {
  }
  std::vector<Cells> solutions;
  Reduction(layout, givens).count(most_solutions, UINT64_MAX, [&](const Cells& cells) {
    solutions.push_back(cells);
  });
  std::vector<Puzzle> found;
  for (std::size_t square = 0; solutions.size() < most_solutions && square < givens.size();
       ++square) {
    std::vector<int> uses(layout.glyphs() + 1);
    for (const Cells& solution : solutions) ++uses[solution[square]];
    for (const Cells& solution : solutions) {
      if (uses[solution[square]] != 1 || givens[square] != 0) continue;
      found.push_back({givens, solution});
      found.back().givens[square] = solution[square];
    }
  }
  random.shuffle(std::span(found));
  return found;
}

// Keeps a pool of the hardest so far, and tries the neighbours of its members.
Cells bred(const Layout& layout, int generations, Random& random) {
  constexpr std::size_t pool_size = 50;
  constexpr std::size_t litter = 40;
  const std::array graders{Grader(layout, Grader::Habit::squares),
                           Grader(layout, Grader::Habit::squares_and_glyphs)};
  const Cells first = fresh(layout, UINT64_MAX, random).givens;
  std::vector<std::pair<double, Cells>> pool{{0, first}};
  std::set<Cells> seen{first};
  for (int generation = 0; generation < generations; ++generation) {
    const Cells parent = pool[random.below(static_cast<std::uint32_t>(pool.size()))].second;
    std::vector<Puzzle> children = neighbours(layout, parent, random);
    children.resize(std::min(children.size(), litter));
    for (const Puzzle& child : children) {
      if (!seen.insert(child.givens).second) continue;
      const double bar = pool.size() < pool_size ? 0 : pool.back().first;
      if (hardness(graders, child.givens, 1, random) < bar / 2) continue;
      if (hardness(graders, child.givens, 3, random) < bar * 3 / 4) continue;
      const Cells minimal = dug(layout, child, UINT64_MAX, random).givens;
      pool.emplace_back(hardness(graders, minimal, 10, random), minimal);
      std::ranges::sort(pool, std::greater{});
      pool.resize(std::min(pool.size(), pool_size));
    }
  }
  return pool.front().second;
}

void print_bank(const char* name, int count, const std::function<Cells(Random&)>& make) {
  static std::uint32_t banks = 0;
  const Stream stream{.round = ++banks};
  std::printf("const std::string_view %s = R\"(\n", name);
  for (int i = 0; i < count; ++i) {
    Random random(stream, i);
    const Cells cells = make(random);
    const std::size_t width = cells.size() == 81 ? 81 : 64;
    for (std::size_t square = 0; square < cells.size(); ++square) {
      std::putchar(".123456789abcdefg"[cells[square]]);
      if ((square + 1) % width == 0) std::putchar('\n');
    }
    std::fflush(stdout);
  }
  std::printf(")\";\n\n");
}

void print_banks() {
  const auto dug_from = [](const LayoutPtr& layout, std::uint64_t steps) {
    return [=](Random& random) { return fresh(*layout, steps, random).givens; };
  };
  const auto bred_for = [](int generations) {
    return [=](Random& random) { return bred(*boxes({3, 3}), generations, random); };
  };
  std::printf(
      "// Printed by `sudoku-bank`, from bench/challenges/sudoku/make_bank.cpp.\n\n"
      "#include \"scramblers/sudoku/bank.hpp\"\n\nnamespace pb::sudoku::stored {\n\n");
  print_bank("classic_medium", 96, dug_from(boxes({3, 3}), UINT64_MAX));
  print_bank("hexadoku_medium", 16, dug_from(boxes({4, 4}), 100'000));
  print_bank("hexadoku_hard", 16, dug_from(boxes({4, 4}), 600'000));
  print_bank("hexamurai_medium", 6, dug_from(hexamurai(), 120'000));
  print_bank("hexamurai_hard", 6, dug_from(hexamurai(), 300'000));
  print_bank("classic_hard", 48, bred_for(300));
  print_bank("classic_very_hard", 24, bred_for(3000));
  std::printf("}  // namespace pb::sudoku::stored\n");
}

}  // namespace
}  // namespace pb::sudoku

int main() { pb::sudoku::print_banks(); }
