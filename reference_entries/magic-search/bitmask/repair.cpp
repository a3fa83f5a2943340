#include "repair.hpp"

#include <algorithm>

#include "kernels.hpp"

namespace bitmask {

Repair::Repair(const Grid& grid)
    : grid_(grid), numbers_(grid.cells()), errors_(grid.lines(), -grid.magic_sum()) {
  for (uint32_t i = 0; i < grid.cells(); ++i) numbers_[i] = i + 1;
  places_.reserve(grid.cells());
  for (uint16_t row = 0; row < grid.order; ++row) {
    for (uint16_t column = 0; column < grid.order; ++column) {
      const uint32_t given = grid.givens[row * grid.order + column];
      if (given == 0) {
        places_.push_back({row, column});
      } else {
        numbers_[given - 1] = 0;
        add({row, column}, given);
      }
    }
  }
  std::erase(numbers_, 0);
  const auto rungs = static_cast<uint32_t>(numbers_.size());
  for (uint32_t rung = 0; rung < rungs; ++rung) add(places_[rung], numbers_[rung]);

  const size_t stride = rungs + Ladder::padding;
  storage_.resize((6 + reach) * stride);
  const auto array = [&](size_t index) { return storage_.data() + index * stride; };
  ladder_ = {rungs,    array(0), array(1), array(2),
             array(3), array(4), array(5), {array(6), array(7)},
             0,        {}};
  constexpr uint32_t widest_gap = 60;  // a wider one could overflow even when the errors are small
  for (uint32_t up = 1; up <= reach; ++up) {
    for (uint32_t rung = 0; rung + up < rungs; ++rung) {
      const uint32_t gap = numbers_[rung + up] - numbers_[rung];
      if (gap <= widest_gap) ladder_.gaps[up - 1][rung] = static_cast<uint16_t>(gap);
    }
  }
}

bool Repair::search(Tally& tally, int64_t moves) {
  deal();
  balance();
  build_ladder();
  while (moves > 0) {
    moves = best_kernels().climb(ladder_, moves);
    read_ladder();
    if (is_magic() && record(tally)) return true;
  }
  return false;
}

void Repair::deal() {
  for (uint32_t rung = 1; rung < ladder_.rungs; ++rung)
    exchange(ladder_.random.below(rung + 1), rung);
}

// The ladder's small moves would be slow to undo the errors of a random deal. So first come sweeps
// of downhill moves, from long ones to short.
void Repair::balance() {
  const uint32_t rungs = ladder_.rungs;
  for (uint32_t span = rungs / 2; span > reach; span = span * 3 / 5) {
    for (uint32_t low = 0; low + 1 < rungs; ++low) {
      const uint32_t high = low + 1 + ladder_.random.below(std::min(span, rungs - 1 - low));
      const int64_t gap = numbers_[high] - numbers_[low];
      if (strain(places_[high]) - strain(places_[low]) > 2 * gap) exchange(low, high);
    }
  }
}

void Repair::build_ladder() {
  for (uint32_t rung = 0; rung < ladder_.rungs; ++rung) {
    const Place place = places_[rung];
    ladder_.row[rung] = place.row;
    ladder_.column[rung] = place.column;
    ladder_.falling[rung] = place.row == place.column ? UINT16_MAX : 0;
    ladder_.rising[rung] = place.row + place.column + 1U == grid_.order ? UINT16_MAX : 0;
    ladder_.strain[rung] = static_cast<uint16_t>(strain(place));
    ladder_.rest[rung] = 0;
  }
  ladder_.cost = 0;
  for (const uint64_t error : errors_) ladder_.cost += static_cast<uint16_t>(error * error);
}

void Repair::read_ladder() {
  for (uint32_t rung = 0; rung < ladder_.rungs; ++rung) {
    add(places_[rung], -int64_t{numbers_[rung]});
    places_[rung] = {ladder_.row[rung], ladder_.column[rung]};
    add(places_[rung], numbers_[rung]);
  }
}

bool Repair::record(Tally& tally) {
  const auto earlier = static_cast<int64_t>(found_.size());
  uint64_t hash = 0;
  for (const Place place : places_) {
    hash = (hash ^ hash >> 29 ^ (place.row * grid_.order + place.column)) * 0x9e3779b97f4a7c15;
  }
  if (!found_.insert(hash).second) return false;
  if (earlier < tally.keep) {
    const auto square = kept_.insert(kept_.end(), grid_.givens, grid_.givens + grid_.cells());
    for (uint32_t rung = 0; rung < ladder_.rungs; ++rung) {
      square[places_[rung].row * grid_.order + places_[rung].column] = numbers_[rung];
    }
  }
  if (earlier + 1 < tally.limit) return false;
  std::ranges::copy(kept_, tally.squares);
  tally.count = tally.limit;
  return true;
}

void Repair::add(Place place, int64_t amount) {
  const uint32_t order = grid_.order;
  errors_[place.row] += amount;
  errors_[order + place.column] += amount;
  errors_[2 * order] += amount * (place.row == place.column);
  errors_[2 * order + 1] += amount * (place.row + place.column + 1U == order);
}

int64_t Repair::strain(Place place) const {
  const uint32_t order = grid_.order;
  return errors_[place.row] + errors_[order + place.column] +
         errors_[2 * order] * (place.row == place.column) +
         errors_[2 * order + 1] * (place.row + place.column + 1U == order);
}

void Repair::exchange(uint32_t low, uint32_t high) {
  const int64_t gap = numbers_[high] - numbers_[low];
  add(places_[low], gap);
  add(places_[high], -gap);
  std::swap(places_[low], places_[high]);
}

bool Repair::is_magic() const {
  return std::ranges::all_of(errors_, [](int64_t error) { return error == 0; });
}

}  // namespace bitmask
