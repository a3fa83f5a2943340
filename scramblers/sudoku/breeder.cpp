// A pool holds the hardest puzzles so far. A child is a member with one given in place of another.
// All the arithmetic is on integers, so that every machine breeds the same puzzles.

#include "scramblers/sudoku/breeder.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "scramblers/exact-cover/instance.hpp"
#include "scramblers/sudoku/bitboard.hpp"

namespace pb::sudoku {
namespace {

using exact_cover::permutation;

constexpr std::uint32_t squares = 81;

Cells full_grid(Random& random) {
  Cells cells(squares);
  Bitboard(cells).search(random, [&](const Bitboard& solved) {
    cells = solved.solution();
    return false;
  });
  return cells;
}

bool is_unique(const Cells& givens, Random& random) {
  int found = 0;
  Bitboard(givens).search(random, [&](const Bitboard&) { return ++found < 2; });
  return found == 1;
}

// A given can go if its square can have no other glyph.
Puzzle without_spares(Puzzle puzzle, Random& random) {
  for (const std::uint32_t square : permutation(squares, random)) {
    const std::uint8_t given = std::exchange(puzzle.givens[square], 0);
    if (given == 0) continue;
    Bitboard otherwise(puzzle.givens);
    otherwise.strike(square, given);
    otherwise.search(random, [&](const Bitboard&) {
      puzzle.givens[square] = given;
      return false;
    });
  }
  return puzzle;
}

// One given in each row and each column of every box. They strike out few candidates between them,
// which makes a far better start than a random puzzle.
Cells staggered(const Cells& solution, Random& random) {
  Cells givens(squares);
  for (std::uint32_t box = 0; box < 9; ++box) {
    const std::vector<std::uint32_t> columns = permutation(3, random);
    for (std::uint32_t row = 0; row < 3; ++row) {
      const std::uint32_t square = box / 3 * 27 + box % 3 * 3 + row * 9 + columns[row];
      givens[square] = solution[square];
    }
  }
  return givens;
}

// High if deduction leaves many candidates and few good guesses. No solver's habits enter into it.
int openness(const Cells& givens) {
  Bitboard board(givens);
  board.deduce();
  return board.candidates() - board.two_way_choices();
}

// What a search of this length is worth beside openness: a fixed amount for each doubling.
int worth(std::uint32_t guesses) {
  constexpr std::uint32_t per_doubling = 24;
  const std::uint32_t length = guesses + 1;
  const auto doublings = static_cast<std::uint32_t>(std::bit_width(length >> 1));
  return static_cast<int>(per_doubling * doublings + (per_doubling * length >> doublings));
}

// How many squares have each number of candidates. No disguise changes that.
using Profile = std::array<std::uint8_t, 10>;

Profile profile_of(const Cells& givens) {
  const std::vector<std::uint64_t> masks = candidates(*boxes({3, 3}), givens);
  Profile profile{};
  for (std::uint32_t square = 0; square < squares; ++square) {
    ++profile[givens[square] != 0 ? 0 : std::popcount(masks[square])];
  }
  return profile;
}

class Breeder {
 public:
  Breeder(std::size_t pool_size, Random& random) : pool_size_(pool_size), random_(random) {}

  std::vector<Puzzle> run(std::uint64_t guesses) {
    constexpr std::size_t founders = 3;
    while (pool_.size() < founders) add_founder();
    while (spent_ < guesses) add_children();
    while (pool_.size() < pool_size_) add_founder();
    std::vector<Puzzle> hardest_first;
    hardest_first.reserve(pool_.size());
    for (Member& member : pool_) hardest_first.push_back(std::move(member.puzzle));
    return hardest_first;
  }

 private:
  struct Member {
    int score;
    Puzzle puzzle;
  };

  std::uint32_t search(const Cells& givens, const std::function<bool(const Bitboard&)>& visit) {
    const std::uint32_t guesses = Bitboard(givens).search(random_, visit);
    spent_ += guesses;
    return guesses;
  }

  // One search dismisses a puzzle, but two more give its score, so that luck counts for less.
  void offer(Puzzle puzzle, int open) {
    const auto guesses = [&] {
      return search(puzzle.givens, [](const Bitboard&) { return true; });
    };
    if (pool_.size() == pool_size_ && open + worth(guesses()) < pool_.back().score) return;
    if (!profiles_.insert(profile_of(puzzle.givens)).second) return;
    const std::uint32_t first = guesses();
    const int score = open + worth((first + guesses()) / 2);
    const auto place = std::ranges::upper_bound(pool_, score, std::greater{}, &Member::score);
    pool_.insert(place, {score, std::move(puzzle)});
    if (pool_.size() > pool_size_) pool_.pop_back();
  }

  void add_founder() {
    const Cells solution = full_grid(random_);
    constexpr int tries = 16;
    for (int i = 0; i < tries; ++i) {
      const Cells givens = staggered(solution, random_);
      if (!is_unique(givens, random_)) continue;
      const Puzzle founder = without_spares({givens, solution}, random_);
      return offer(founder, openness(founder.givens));
    }
  }

  // The harder of two members, less one given.
  Cells loosened_parent() {
    const auto size = static_cast<std::uint32_t>(pool_.size());
    const std::uint32_t first = random_.below(size);
    Cells givens = pool_[std::min(first, random_.below(size))].puzzle.givens;
    while (std::exchange(givens[random_.below(squares)], 0) == 0) continue;
    return givens;
  }

  // A glyph that a square has in just one solution makes that solution unique, once it is given.
  void add_children() {
    constexpr std::size_t most_solutions = 120;
    constexpr std::size_t most_children = 4;
    ++spent_;
    const Cells rest = loosened_parent();
    if (!tried_.insert(rest).second) return;
    std::vector<Cells> solutions;
    search(rest, [&](const Bitboard& solved) {
      solutions.push_back(solved.solution());
      return solutions.size() < most_solutions;
    });
    if (solutions.size() == most_solutions) return;
    if (solutions.size() == 1) return offer({rest, solutions[0]}, openness(rest));

    std::multimap<int, Puzzle, std::greater<>> children;
    for (std::uint32_t square = 0; square < squares; ++square) {
      std::array<int, 10> uses{};
      for (const Cells& solution : solutions) ++uses[solution[square]];
      for (const Cells& solution : solutions) {
        if (uses[solution[square]] != 1) continue;
        Cells givens = rest;
        givens[square] = solution[square];
        if (tried_.insert(givens).second)
          children.emplace(openness(givens), Puzzle{givens, solution});
      }
    }
    std::size_t offered = 0;
    for (auto& [open, child] : children) {
      if (offered++ < most_children) offer(std::move(child), open);
    }
  }

  std::size_t pool_size_;
  Random& random_;
  std::vector<Member> pool_;  // the hardest first
  std::set<Cells> tried_;
  std::set<Profile> profiles_;  // of all that were ever in the pool
  std::uint64_t spent_ = 0;
};

}  // namespace

Puzzle minimal_puzzle(Random& random) {
  const Cells solution = full_grid(random);
  return without_spares({solution, solution}, random);
}

std::vector<Puzzle> bred(std::uint32_t count, std::uint64_t guesses, Random& random) {
  std::vector<Puzzle> puzzles = Breeder(2 * std::size_t{count}, random).run(guesses);
  puzzles.resize(count);
  return puzzles;
}

}  // namespace pb::sudoku
