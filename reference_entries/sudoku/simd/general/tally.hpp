// Counts solutions, and writes those that are to be kept.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>

#include "board.hpp"

namespace general {

// A loose square may take any of its candidates, whatever the other squares hold. So each solution
// of the rest stands for all the ways to fill the loose ones.
class Tally {
 public:
  Tally(const Board& board, uint32_t squares, std::span<const uint32_t> loose, int64_t limit,
        uint8_t* solutions, int64_t keep)
      : board_(board),
        squares_(squares),
        loose_(loose),
        limit_(limit == 0 ? INT64_MAX : limit),
        solutions_(solutions),
        keep_(keep) {
    for (const uint32_t square : loose) {
      const int choices = std::popcount(board.candidates(square));
      ways_ = ways_ > INT64_MAX / choices ? INT64_MAX : ways_ * choices;
    }
  }

  // fill_open(grid) writes the board's open squares.
  template <class Fill>
  void add(Fill fill_open) {
    const int64_t added = std::min(ways_, limit_ - count_);
    for (int64_t way = 0; way < std::min(added, keep_ - count_); ++way) {
      uint8_t* const grid = solutions_ + (count_ + way) * squares_;
      std::copy_n(board_.grid(), squares_, grid);
      fill_open(grid);
      fill_loose(way, grid);
    }
    count_ += added;
    ++additions_;
  }

  int64_t count() const { return count_; }
  uint64_t additions() const { return additions_; }
  bool done() const { return count_ == limit_; }

 private:
  // `way` has a digit for each square, in the base of its number of candidates.
  void fill_loose(int64_t way, uint8_t* grid) const {
    for (const uint32_t square : loose_) {
      Glyphs glyphs = board_.candidates(square);
      const int base = std::popcount(glyphs);
      for (int64_t digit = way % base; digit > 0; --digit) glyphs &= glyphs - 1;
      grid[square] = lowest_glyph(glyphs);
      way /= base;
    }
  }

  const Board& board_;
  uint32_t squares_;
  std::span<const uint32_t> loose_;
  int64_t ways_ = 1;
  int64_t count_ = 0;
  uint64_t additions_ = 0;
  int64_t limit_;
  uint8_t* solutions_;
  int64_t keep_;
};

}  // namespace general
