// Each item's live options, in a form from which options can be removed and put back.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "problem.hpp"

namespace hybrid {

// A short list never changes, and a mask tells which of its options are live. A long list keeps its
// live options in front: a removed one is swapped to just behind them, so a rise in size restores
// it.
//
// Removing an option copies its cells to a log. Applying the log, and undoing it, are then flat
// loops with no branch on the length of each option. The sizes are the caller's, who may use their
// top bit.
class Lists {
 public:
  // Lists every option, and counts them in `sizes`, which must be zero but for the top bits.
  void build(const Problem& problem, uint32_t* sizes);

  // Calls visit(option, cell) for each option that is live in the item's list. A cell is a place in
  // Problem::claims.
  template <typename Visit>
  void for_each(uint32_t item, Visit visit) const {
    const Use* const uses = uses_.data() + first_use_[item];
    if (is_long(item)) {
      for (const Use use : std::span(uses, size_of(item))) visit(use.option, use.cell);
      return;
    }
    for (uint32_t mask = masks_[item]; mask != 0; mask &= mask - 1) {
      const Use use = uses[std::countr_zero(mask)];
      visit(use.option, use.cell);
    }
  }

  template <typename Visit>
  void for_each_removed_if_short(uint32_t item, Visit visit) const {
    if (is_long(item)) return;
    uint32_t live = masks_[item];
    for (uint32_t use = first_use_[item]; use < first_use_[item + 1]; ++use, live /= 2) {
      if (live % 2 == 0) visit(uses_[use].option);
    }
  }

  // The list must not be empty.
  uint32_t first_option(uint32_t item) const {
    return uses_[first_use_[item] + (is_long(item) ? 0 : std::countr_zero(masks_[item]))].option;
  }

  // Takes options out of all their lists. Calls shrunk(item, size) each time a size falls.
  template <typename Shrunk>
  void remove(std::span<const uint32_t> options, Shrunk shrunk) {
    Cell* const begin = &log_[logged_];
    Cell* end = begin;
    for (const uint32_t index : options) {
      const Option option = options_[index];
      uint32_t copied = 0;
      do {
        std::memcpy(end + copied, &cells_[option.first + copied], chunk * sizeof(Cell));
        copied += chunk;
      } while (copied < option.length);
      end += option.length;
    }
    logged_ += static_cast<uint32_t>(end - begin);

    for (const Cell cell : std::span(begin, end)) {
      masks_[cell.item] ^= cell.tag;
      const uint32_t size = --sizes_[cell.item];
      if (has_long_lists_ && is_long(cell.item)) move_behind(cell);
      shrunk(cell.item, size);
    }
  }

  // Puts back all that was removed since logged() had this value.
  void restore(uint32_t logged) {
    for (const Cell cell : std::span(&log_[logged], &log_[logged_])) {
      masks_[cell.item] ^= cell.tag;
      ++sizes_[cell.item];
    }
    logged_ = logged;
  }

  uint32_t logged() const { return logged_; }
  uint32_t logged_item(uint32_t at) const { return log_[at].item; }

 private:
  static constexpr uint32_t chunk = 8;  // cells that are copied at once

  struct Use {
    uint32_t option;
    uint32_t cell;
  };

  struct Cell {
    uint32_t item;
    uint32_t tag;  // in a short list, its bit of the mask; in a long one, the cell's own number
  };

  bool is_long(uint32_t item) const { return first_use_[item + 1] - first_use_[item] > 32; }
  uint32_t size_of(uint32_t item) const { return sizes_[item] & INT32_MAX; }

  void move_behind(Cell cell) {
    const uint32_t from = places_[cell.tag];
    const uint32_t to = first_use_[cell.item] + size_of(cell.item);
    std::swap(uses_[from], uses_[to]);
    places_[uses_[from].cell] = from;
    places_[cell.tag] = to;
  }

  const Option* options_ = nullptr;
  uint32_t* sizes_ = nullptr;
  bool has_long_lists_ = false;
  std::vector<uint32_t> first_use_;  // by item
  std::vector<uint32_t> masks_;      // by item
  std::vector<Use> uses_;
  std::vector<Cell> cells_;
  std::vector<uint32_t> places_;  // by cell: where in `uses_` it is
  std::vector<Cell> log_;
  uint32_t logged_ = 0;
};

}  // namespace hybrid
