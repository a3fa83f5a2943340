// Builds and owns the bitsets that kernels.hpp describes.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels.hpp"
#include "problem.hpp"
#include "scratch.hpp"

namespace hybrid {

constexpr uint32_t words_for(uint32_t options) { return (options + 63) / 64; }

inline uint32_t count_bits(const uint64_t* row, uint32_t words) {
  uint32_t count = 0;
  for (const uint64_t word : std::span(row, words)) count += std::popcount(word);
  return count;
}

class Matrix {
 public:
  // Holds these options of the problem, which must name from 1 to `max_items` primary items.
  // Returns false if their columns would take too much memory.
  bool build(const Problem& problem, std::span<const uint32_t> options);

  // Holds only those options of `wide` that are in `live`, and the items that they name. It shares
  // the recipes of `wide`.
  void narrow(const Matrix& wide, const uint64_t* live);

  // Writes the row in which every option is live.
  void fill(uint64_t* live) const;

  const MatrixView& view() const { return view_; }
  const Kernels& kernels() const { return *kernels_; }

 private:
  void number_columns(const Problem& problem, std::span<const uint32_t> options);
  void fill_columns(const Problem& problem, std::span<const uint32_t> options);
  void order_items(uint32_t primaries);
  void clear_columns(uint32_t options, uint32_t columns);
  void cut_slices();
  void combine_columns();

  uint64_t* column(uint32_t index) const { return columns_.data() + size_t{index} * view_.stride; }

  MatrixView view_{};
  uint32_t options_ = 0;
  const Kernels* kernels_ = nullptr;
  Scratch<uint64_t> columns_;
  Scratch<uint32_t> slices_;
  Scratch<uint64_t> compatible_;
  Scratch<uint32_t> origin_;
  std::vector<uint32_t> item_column_;

  Scratch<Recipe> recipes_;
  Scratch<uint32_t> recipe_columns_;
  std::vector<uint32_t> unordered_;
  std::vector<uint8_t> is_placed_;   // by column
  std::vector<uint32_t> claim_of_;   // by column
  std::vector<uint32_t> column_of_;  // by claim; set only for those in `claim_of_`
};

}  // namespace hybrid
