// The symbols that are still to be had.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace iterative {

// A multiset that lists each of its symbols once, so that no word is made twice and no choice is
// tried in vain. A choice is a position in that list.
class Pool {
 public:
  // More copies than any word can use, and few enough that 256 such counts can be added.
  static constexpr std::uint64_t endless = std::uint64_t{1} << 40;

  void add(std::uint8_t symbol, std::uint64_t copies) {
    list_[choices_++] = symbol;
    copies_[symbol] = copies;
    size_ += copies;
  }

  // How many symbols were added, whatever has been taken since.
  std::uint64_t size() const { return size_; }

  std::uint32_t choices() const { return choices_; }

  std::uint8_t operator[](std::uint32_t choice) const { return list_[choice]; }

  // The symbol moves to the end of the list, where its last copy drops off without a branch.
  void take(std::uint32_t choice) {
    const std::uint8_t symbol = list_[choice];
    std::swap(list_[choice], list_[choices_ - 1]);
    choices_ -= --copies_[symbol] == 0 ? 1 : 0;
  }

  // Undoes the latest `take`, and restores the order of the list.
  void put_back(std::uint32_t choice, std::uint8_t symbol) {
    choices_ += copies_[symbol]++ == 0 ? 1 : 0;
    std::swap(list_[choice], list_[choices_ - 1]);
  }

  // The same pair for many copies at once, when there is one choice.
  void take_only_symbol(std::uint64_t copies) {
    copies_[list_[0]] -= copies;
    choices_ = copies_[list_[0]] == 0 ? 0 : 1;
  }

  void put_back_only_symbol(std::uint64_t copies) {
    copies_[list_[0]] += copies;
    choices_ = 1;
  }

 private:
  std::array<std::uint8_t, 256> list_;
  std::array<std::uint64_t, 256> copies_;
  std::uint32_t choices_ = 0;
  std::uint64_t size_ = 0;
};

}  // namespace iterative
