// The local search: fills the grid anyhow, and exchanges numbers until every line adds up. It finds
// the squares of a loose grid quickly at any order, but cannot tell when there are no more.
#pragma once

#include <unordered_set>
#include <vector>

#include "grid.hpp"
#include "ladder.hpp"
#include "tally.hpp"

namespace bitmask {

class Repair {
 public:
  // The ladder numbers its moves in 16 bits.
  static constexpr uint32_t most_order = 500;

  // The givens must be legal.
  explicit Repair(const Grid& grid);

  // Starts afresh and makes up to `moves` moves, but remembers the squares of earlier calls. Once
  // they reach the limit it fills in the tally and returns true; until then it only reads it.
  bool search(Tally& tally, int64_t moves);

 private:
  struct Place {
    uint16_t row;
    uint16_t column;
  };

  void deal();
  void balance();
  void build_ladder();
  void read_ladder();
  bool record(Tally& tally);

  void add(Place place, int64_t amount);
  int64_t strain(Place place) const;
  void exchange(uint32_t low, uint32_t high);
  bool is_magic() const;

  Grid grid_;
  std::vector<uint32_t> numbers_;  // by rung
  std::vector<Place> places_;      // by rung
  std::vector<int64_t> errors_;    // by line
  std::vector<uint16_t> storage_;  // the ladder's arrays
  Ladder ladder_{};
  std::unordered_set<uint64_t> found_;  // hashes; a clash only passes over a new square
  std::vector<uint32_t> kept_;
};

}  // namespace bitmask
