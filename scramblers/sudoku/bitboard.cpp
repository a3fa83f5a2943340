#include "scramblers/sudoku/bitboard.hpp"

#include <bit>
#include <cstddef>
#include <vector>

namespace pb::sudoku {
namespace {

using Squares = Bitboard::Squares;

// In octal, a digit is a triad: the three squares that a row shares with a box.
constexpr std::uint32_t whole_band = 0777'777'777;
constexpr Squares all_squares{whole_band, whole_band, whole_band, 0};

bool any(Squares s) { return (s[0] | s[1] | s[2]) != 0; }

int count(Squares s) {
  return std::popcount(s[0] | std::uint64_t{s[1]} << 32) + std::popcount(s[2]);
}

// Each brings a neighbour's bit to a square, going round within a triad, a row, a band or the grid.
Squares next_column(Squares s) { return (s >> 1 & 0333'333'333) | (s << 2 & 0444'444'444); }
Squares last_column(Squares s) { return (s << 1 & 0666'666'666) | (s >> 2 & 0111'111'111); }
Squares next_box(Squares s) { return (s >> 3 & 0077'077'077) | (s << 6 & 0700'700'700); }
Squares last_box(Squares s) { return (s << 3 & 0770'770'770) | (s >> 6 & 0007'007'007); }
Squares next_row(Squares s) { return (s >> 9 | s << 18) & whole_band; }
Squares last_row(Squares s) { return (s << 9 | s >> 18) & whole_band; }
Squares next_band(Squares s) { return __builtin_shufflevector(s, s, 1, 2, 0, 3); }
Squares last_band(Squares s) { return __builtin_shufflevector(s, s, 2, 0, 1, 3); }

// These fill each triad, or each column of a box, that has a square.
Squares fill_triads(Squares s) {
  const Squares first = (s | s >> 1 | s >> 2) & 0111'111'111;
  return (first << 3) - first;
}

Squares fill_columns(Squares s) {
  const Squares top = (s | s >> 9 | s >> 18) & 0777;
  return top | top << 9 | top << 18;
}

// Counts, square by square, as far as three.
struct Tally {
  Squares once{};
  Squares twice{};
  Squares thrice{};

  void add(Squares s) {
    thrice |= twice & s;
    twice |= once & s;
    once |= s;
  }

  void add(const Tally& other) {
    add(other.once);
    add(other.twice);
    add(other.thrice);
  }

  [[nodiscard]] Squares pairs() const { return twice & ~thrice; }
};

Tally tally_of(const std::array<Squares, 9>& places) {
  Tally tally;
  for (const Squares each : places) tally.add(each);
  return tally;
}

// Adds to each square the counts of its two neighbours.
template <Squares next(Squares), Squares last(Squares)>
Tally widened(const Tally& own) {
  Tally sum = own;
  sum.add(Tally{next(own.once), next(own.twice), next(own.thrice)});
  sum.add(Tally{last(own.once), last(own.twice), last(own.thrice)});
  return sum;
}

// The places of a glyph that have just one other in their row, column and box.
std::array<Squares, 3> paired(Squares places) {
  const Tally triads = widened<next_column, last_column>({places});
  const Tally columns = widened<next_row, last_row>({places});
  return {places & widened<next_box, last_box>(triads).pairs(),
          places & widened<next_band, last_band>(columns).pairs(),
          places & widened<next_row, last_row>(triads).pairs()};
}

// The first square from a random one on. There must be one.
std::uint32_t one_of(Squares s, Random& random) {
  const std::uint32_t start = random.below(81);
  std::uint32_t band = start / 27;
  std::uint32_t left = s[band] >> start % 27 << start % 27;
  while (left == 0) left = s[band = (band + 1) % 3];
  return 27 * band + std::countr_zero(left);
}

Squares only(std::uint32_t square) {
  Squares s{};
  s[square / 27] = 1U << square % 27;
  return s;
}

}  // namespace

Bitboard::Bitboard(const Cells& givens) {
  std::array<std::array<std::uint32_t, 3>, 10> with{};
  for (std::uint32_t square = 0; square < 81; ++square) {
    with[givens[square]][square / 27] |= 1U << square % 27;
  }
  for (std::size_t glyph = 1; glyph <= 9; ++glyph) {
    for (int band = 0; band < 3; ++band)
      places_[glyph - 1][band] = with[0][band] | with[glyph][band];
  }
}

void Bitboard::place(std::uint32_t square, std::uint32_t glyph) {
  const Squares here = only(square);
  const Squares kept = places_[glyph - 1];
  for (Squares& each : places_) each &= ~here;
  places_[glyph - 1] = kept;
}

void Bitboard::strike(std::uint32_t square, std::uint32_t glyph) {
  places_[glyph - 1] &= ~only(square);
}

[[gnu::flatten]] bool Bitboard::deduce() {
  for (;;) {
    const Tally tally = tally_of(places_);
    if (any(tally.once ^ all_squares)) return false;
    const std::array before = places_;
    std::array<Squares, 9> alone;
    Tally claimed;
    Squares stranded{};
    for (std::size_t i = 0; i < places_.size(); ++i) {
      Squares s = places_[i];
      const Squares naked = s & ~tally.twice;
      s &= naked | ~fill_columns(fill_triads(naked));

      // A glyph takes three triads of a band, one in each row and each box, so a triad needs two
      // others that go with it. The same holds for the columns of a stack.
      const Squares triads = fill_triads(s);
      const Squares right = next_box(triads);
      const Squares left = last_box(triads);
      s &= (next_row(right) & last_row(left)) | (next_row(left) & last_row(right));
      const Squares columns = fill_columns(s);
      const Squares after = next_column(columns);
      const Squares ahead = last_column(columns);
      s &= (next_band(after) & last_band(ahead)) | (next_band(ahead) & last_band(after));
      places_[i] = s;
      stranded |= reinterpret_cast<Squares>(s == 0);
      // The only row and the only column that a box has left meet in a hidden single.
      alone[i] = s & ~(next_row(triads) | last_row(triads) | after | ahead);
      claimed.add(alone[i]);
    }
    if (any(claimed.twice | stranded)) return false;
    Squares changed{};
    for (std::size_t i = 0; i < places_.size(); ++i) {
      places_[i] &= alone[i] | ~claimed.once;
      changed |= places_[i] ^ before[i];
    }
    if (!any(changed)) return true;
  }
}

int Bitboard::candidates() const {
  int sum = 0;
  for (const Squares each : places_) sum += count(each);
  return sum;
}

int Bitboard::two_way_choices() const {
  int ends = 0;
  for (const Squares each : places_) {
    const auto [in_row, in_column, in_box] = paired(each);
    ends += count(in_row) + count(in_column) + count(in_box);
  }
  return ends / 2 + count(tally_of(places_).pairs());
}

Cells Bitboard::solution() const {
  Cells cells(81);
  for (std::uint8_t glyph = 1; glyph <= 9; ++glyph) {
    for (int band = 0; band < 3; ++band) {
      for (std::uint32_t left = places_[glyph - 1][band]; left != 0; left &= left - 1) {
        cells[27 * band + std::countr_zero(left)] = glyph;
      }
    }
  }
  return cells;
}

std::uint32_t Bitboard::search(Random& random,
                               const std::function<bool(const Bitboard&)>& visit) const {
  std::uint32_t guesses = 0;
  std::vector<Bitboard> untried;
  untried.reserve(16);
  untried.push_back(*this);
  while (!untried.empty()) {
    Bitboard& board = untried.back();
    if (!board.deduce()) {
      untried.pop_back();
      continue;
    }
    const Tally tally = tally_of(board.places_);
    if (!any(tally.twice)) {
      if (!visit(board)) break;
      untried.pop_back();
      continue;
    }
    Squares choices = random.below(2) == 0 ? tally.pairs() : Squares{};
    std::uint32_t glyph = random.below(9);
    for (int i = 0; i < 9 && !any(choices); ++i) {
      glyph = (glyph + 1) % 9;
      const auto [in_row, in_column, in_box] = paired(board.places_[glyph]);
      choices = in_row | in_column | in_box;
    }
    if (!any(choices)) choices = tally.pairs();
    const std::uint32_t square = one_of(any(choices) ? choices : tally.twice, random);
    while (!any(board.places_[glyph] & only(square))) glyph = (glyph + 1) % 9;
    Bitboard guess = board;
    guess.place(square, glyph + 1);
    board.strike(square, glyph + 1);
    untried.push_back(guess);
    ++guesses;
  }
  return guesses;
}

}  // namespace pb::sudoku
