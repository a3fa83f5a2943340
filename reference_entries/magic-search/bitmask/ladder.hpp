// The inner loop of the local search: the best exchange of two nearly equal numbers.
//
// The cost of a full grid is the sum of the squares of its lines' errors. The numbers that are not
// given form a ladder, smallest first, and each rung describes the cell that holds its number. If
// rung a takes the number of rung b, which is larger by `gap`, and b takes a's, the cost changes by
//
//   gap * (2 * (strain[a] - strain[b]) + gap * (the lines through just one of the two cells))
//
// Looking two rungs up finds a square in as few moves as looking at all pairs does. All of this is
// in 16 bits: an overflow can suggest a bad move, but the caller keeps the true errors.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace bitmask {

inline constexpr uint32_t reach = 2;

// Each array has an element for each rung, and then `padding` more.
struct Ladder {
  static constexpr uint32_t padding = 32 + reach;

  uint32_t rungs;
  uint16_t* row;
  uint16_t* column;
  uint16_t* falling;      // all ones on this diagonal, else 0
  uint16_t* rising;       // the same
  uint16_t* strain;       // the sum of the errors of the cell's lines
  uint16_t* rest;         // in moves; two cells that are both resting cannot be exchanged
  uint16_t* gaps[reach];  // to the rungs above; 0 forbids the exchange
};

struct Move {
  uint32_t low;
  uint32_t high;
};

template <typename Isa>
class Climber {
  using Shorts = typename Isa::Shorts;
  using Signed = decltype(Shorts{} == Shorts{});
  static constexpr uint32_t width = sizeof(Shorts) / sizeof(uint16_t);

 public:
  // Makes the best move, even if it is uphill, and returns it. If all are forbidden, it is {0, 0}.
  static Move climb(const Ladder& view, uint32_t noise) {
    const Ladder ladder = view;
    const Move move = best_move(ladder, noise);
    if (move.high == 0) return move;
    update(ladder, move);
    for (uint16_t* field :
         {ladder.row, ladder.column, ladder.falling, ladder.rising, ladder.strain}) {
      const uint16_t low = field[move.low];
      field[move.low] = field[move.high];
      field[move.high] = low;
    }
    ladder.rest[move.low] = static_cast<uint16_t>(2 + ((noise >> 8 & 15) * 6 >> 4));
    ladder.rest[move.high] = static_cast<uint16_t>(2 + ((noise >> 12 & 15) * 6 >> 4));
    return move;
  }

 private:
  // The scan starts at a random place, which breaks ties.
  static Move best_move(const Ladder& ladder, uint32_t noise) {
    const uint32_t blocks = (ladder.rungs + width - 1) / width;
    Signed best = Signed{} + INT16_MAX;
    Shorts where{};
    uint32_t block = (noise >> 16) * blocks >> 16;
    for (uint32_t i = 0; i < blocks; ++i, block = block + 1 < blocks ? block + 1 : 0) {
#pragma GCC unroll 2
      for (uint32_t up = 1; up <= reach; ++up) {
        const Signed change = cost_change(ladder, block * width, up);
        where = change < best ? Shorts{} + static_cast<uint16_t>(block * reach + up - 1) : where;
        best = change < best ? change : best;
      }
    }
    const uint32_t lane = Isa::least_lane(Shorts(best), noise);
    if (best[lane] == INT16_MAX) return {0, 0};
    const uint32_t low = where[lane] / reach * width + lane;
    return {low, low + where[lane] % reach + 1};
  }

  static Signed cost_change(const Ladder& ladder, uint32_t low, uint32_t up) {
    const auto lower = [&](const uint16_t* field) { return load(field + low); };
    const auto upper = [&](const uint16_t* field) { return load(field + low + up); };
    Shorts lines = Shorts{} + 4;
    lines = lower(ladder.row) == upper(ladder.row) ? lines - 2 : lines;
    lines = lower(ladder.column) == upper(ladder.column) ? lines - 2 : lines;
    lines -= lower(ladder.falling) ^ upper(ladder.falling);
    lines -= lower(ladder.rising) ^ upper(ladder.rising);
    const Shorts gap = lower(ladder.gaps[up - 1]);
    const auto change =
        Signed(gap * (2 * (lower(ladder.strain) - upper(ladder.strain)) + gap * lines));
    const Signed forbidden = (gap == 0) | ((lower(ladder.rest) != 0) & (upper(ladder.rest) != 0));
    return forbidden ? Signed{} + INT16_MAX : change;
  }

  static void update(const Ladder& ladder, Move move) {
    const Shorts gap = Shorts{} + ladder.gaps[move.high - move.low - 1][move.low];
    const auto lower = [&](const uint16_t* field) { return Shorts{} + field[move.low]; };
    const auto upper = [&](const uint16_t* field) { return Shorts{} + field[move.high]; };
    const Shorts falling = (lower(ladder.falling) & gap) - (upper(ladder.falling) & gap);
    const Shorts rising = (lower(ladder.rising) & gap) - (upper(ladder.rising) & gap);
    const Shorts gaining_row = lower(ladder.row);
    const Shorts gaining_column = lower(ladder.column);
    const Shorts losing_row = upper(ladder.row);
    const Shorts losing_column = upper(ladder.column);
    for (uint32_t at = 0; at < ladder.rungs; at += width) {
      const Shorts row = load(ladder.row + at);
      const Shorts column = load(ladder.column + at);
      const Signed lines = (row == losing_row) + (column == losing_column) - (row == gaining_row) -
                           (column == gaining_column);
      store(ladder.strain + at, load(ladder.strain + at) + Shorts(lines) * gap +
                                    (load(ladder.falling + at) & falling) +
                                    (load(ladder.rising + at) & rising));
      const Shorts rest = load(ladder.rest + at);
      store(ladder.rest + at, rest + Shorts(rest != 0));
    }
  }

  static Shorts load(const uint16_t* from) {
    Shorts lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }

  static void store(uint16_t* to, Shorts lanes) { __builtin_memcpy(to, &lanes, sizeof lanes); }
};

}  // namespace bitmask
