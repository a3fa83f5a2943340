// The inner loop of the local search: the best exchange of two nearly equal numbers.
//
// The cost of a full grid is the sum of the squares of its lines' errors. The numbers that are not
// given form a ladder, smallest first, and each rung describes the cell that holds its number. If
// rung a takes the number of rung b, which is larger by `gap`, and b takes a's, the cost changes by
//
//   gap * (2 * (strain[a] - strain[b]) + gap * (the lines through just one of the two cells))
//
// Looking two rungs up finds a square in about as few moves as looking at all pairs does. All of
// this is modulo 2^16: an overflow can suggest a bad move or a false end, so the caller checks the
// result.
#pragma once

#include <cstdint>

#include "random.hpp"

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
  uint16_t cost;
  Random random;
};

template <typename Isa>
class Climber {
 public:
  // Makes the best move, even if it is uphill, until the cost is 0 or no `moves` are left. Returns
  // how many are left, which is none if every move is forbidden.
  static int64_t climb(Ladder& view, int64_t moves) {
    Ladder ladder = view;
    do {
      const uint32_t noise = ladder.random.next();
      const Move move = best_move(ladder, noise);
      if (move.change == forbidden) return 0;
      update(ladder, move);
      exchange(ladder.row, move);
      exchange(ladder.column, move);
      exchange(ladder.falling, move);
      exchange(ladder.rising, move);
      exchange(ladder.strain, move);
      ladder.rest[move.low] = rest_of(noise >> 8);
      ladder.rest[move.high] = rest_of(noise >> 12);
      ladder.cost = static_cast<uint16_t>(ladder.cost + move.change);
    } while (--moves > 0 && ladder.cost != 0);
    view = ladder;
    return moves;
  }

 private:
  using Shorts = typename Isa::Shorts;
  using Signed = decltype(Shorts{} == Shorts{});
  static constexpr uint32_t width = sizeof(Shorts) / sizeof(uint16_t);
  static constexpr int16_t forbidden = INT16_MAX;

  struct Move {
    uint32_t low;
    uint32_t high;
    int16_t change;
  };

  // The scan starts at a random place, which breaks ties.
  static Move best_move(const Ladder& ladder, uint32_t noise) {
    const uint32_t blocks = (ladder.rungs + width - 1) / width;
    Signed best = Signed{} + forbidden;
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
    const uint32_t low = where[lane] / reach * width + lane;
    return {low, low + where[lane] % reach + 1, best[lane]};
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
    const Signed barred = (gap == 0) | ((lower(ladder.rest) != 0) & (upper(ladder.rest) != 0));
    return barred ? Signed{} + forbidden : change;
  }

  // Brings the strains up to date, and counts down the rests. A true comparison is -1.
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

  static void exchange(uint16_t* field, Move move) {
    const uint16_t low = field[move.low];
    field[move.low] = field[move.high];
    field[move.high] = low;
  }

  // From 2 to 7 moves. Rests of one fixed length would let the search go round in circles.
  static uint16_t rest_of(uint32_t noise) { return static_cast<uint16_t>(2 + noise % 16 * 6 / 16); }

  static Shorts load(const uint16_t* from) {
    Shorts lanes;
    __builtin_memcpy(&lanes, from, sizeof lanes);
    return lanes;
  }

  static void store(uint16_t* to, Shorts lanes) { __builtin_memcpy(to, &lanes, sizeof lanes); }
};

}  // namespace bitmask
