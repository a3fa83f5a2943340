#include "matrix.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <numeric>

namespace hybrid {
namespace {

constexpr size_t max_column_bytes = size_t{8} << 20;
constexpr uint32_t no_column = UINT32_MAX;
constexpr size_t too_few_to_order = 32;  // items: any frontier is short

template <typename Visit>
void for_each_bit(const uint64_t* row, uint32_t words, Visit visit) {
  for (uint32_t word = 0; word < words; ++word) {
    for (uint64_t bits = row[word]; bits != 0; bits &= bits - 1) {
      visit(64 * word + std::countr_zero(bits));
    }
  }
}

}  // namespace

bool Matrix::build(const Problem& problem, std::span<const uint32_t> options) {
  const auto count = static_cast<uint32_t>(options.size());
  number_columns(problem, options);
  if (claim_of_.size() * stride_for(words_for(count)) * sizeof(uint64_t) > max_column_bytes)
    return false;

  clear_columns(count, static_cast<uint32_t>(claim_of_.size()));
  fill_columns(problem, options);
  std::iota(origin_.data(), origin_.data() + count, 0U);
  order_items(problem.primaries);
  cut_slices();
  combine_columns();
  return true;
}

// Gives a column to each claim that the options make, and to the item of each.
void Matrix::number_columns(const Problem& problem, std::span<const uint32_t> options) {
  for (const uint32_t claim : claim_of_) column_of_[claim] = no_column;
  claim_of_.clear();
  column_of_.resize(problem.item_of.size(), no_column);
  const auto number = [&](uint32_t claim) {
    if (column_of_[claim] == no_column) {
      column_of_[claim] = static_cast<uint32_t>(claim_of_.size());
      claim_of_.push_back(claim);
    }
    return column_of_[claim];
  };

  Recipe* recipe = recipes_.reserve(options.size());
  uint32_t* next = recipe_columns_.reserve(problem.claims.size());
  view_.recipes = recipe;
  for (const uint32_t option : options) {
    *recipe++ = {next, problem.options[option].length, problem.options[option].primaries};
    for (const uint32_t claim : problem.claims_of(option)) *next++ = number(claim);
  }
  for (size_t index = claim_of_.size(); index-- > 0;) number(problem.item_of[claim_of_[index]]);
}

void Matrix::fill_columns(const Problem& problem, std::span<const uint32_t> options) {
  const size_t stride = view_.stride;
  for (uint32_t option = 0; option < options.size(); ++option) {
    const Recipe recipe = recipes_[option];
    uint64_t* const word = columns_.data() + option / 64;
    for (const uint32_t index : std::span(recipe.columns, recipe.length)) {
      word[index * stride] |= uint64_t{1} << option % 64;
    }
  }

  // So far a column holds the options that make its claim. A plain claim must also rule out every
  // colour of its item, and a coloured claim everything on its item but itself.
  const auto for_each_colour = [&](auto combine) {
    for (uint32_t index = 0; index < view_.claims; ++index) {
      uint64_t* const colour = column(index);
      uint64_t* const item = column(column_of_[problem.item_of[claim_of_[index]]]);
      if (colour == item) continue;
      for (size_t word = 0; word < stride; ++word) combine(item[word], colour[word]);
    }
  };
  for_each_colour([](uint64_t& item, uint64_t colour) { item |= colour; });
  for_each_colour([](uint64_t item, uint64_t& colour) { colour ^= item; });
}

// Ties between items go to the first. If neighbours come together, the search eats through the
// problem from one end, and the short frontier that it leaves makes for many equal states. So the
// items are put in breadth-first order. A first pass, from anywhere, finishes at an end to start
// from.
void Matrix::order_items(uint32_t primaries) {
  item_column_.clear();
  for (uint32_t index = 0; index < view_.claims; ++index) {
    if (claim_of_[index] < primaries) item_column_.push_back(index);
  }
  if (item_column_.size() <= too_few_to_order) return;

  for (int pass = 0; pass < 2; ++pass) {
    unordered_.swap(item_column_);
    item_column_.clear();
    is_placed_.assign(view_.claims, 0);
    const auto place = [&](uint32_t index) {
      if (!is_placed_[index]) item_column_.push_back(index);
      is_placed_[index] = 1;
    };
    auto seed = unordered_.rbegin();
    for (size_t next = 0; item_column_.size() < unordered_.size(); ++next) {
      while (next == item_column_.size()) place(*seed++);
      for_each_bit(column(item_column_[next]), view_.words, [&](uint32_t option) {
        const Recipe recipe = recipes_[option];
        for (const uint32_t index : std::span(recipe.columns, recipe.primaries)) place(index);
      });
    }
  }
}

void Matrix::narrow(const Matrix& wide, const uint64_t* live) {
  const MatrixView& from = wide.view_;
  uint32_t count = 0;
  origin_.reserve(wide.options_);
  for_each_bit(live, from.words, [&](uint32_t option) { origin_[count++] = from.origin[option]; });
  clear_columns(count, from.claims);
  view_.recipes = from.recipes;

  wide.kernels().pack(from, live, columns_.data(), view_.stride);

  item_column_.resize(from.items);
  size_t items = 0;
  for (const uint32_t index : wide.item_column_) {
    item_column_[items] = index;
    items +=
        std::reduce(column(index), column(index) + view_.words, uint64_t{0}, std::bit_or()) != 0;
  }
  item_column_.resize(items);
  cut_slices();
  combine_columns();
}

void Matrix::fill(uint64_t* live) const {
  std::fill_n(live, view_.stride, 0);
  std::fill_n(live, options_ / 64, UINT64_MAX);
  if (options_ % 64 != 0) live[options_ / 64] = (uint64_t{1} << options_ % 64) - 1;
}

void Matrix::clear_columns(uint32_t options, uint32_t columns) {
  options_ = options;
  view_.claims = columns;
  view_.words = words_for(options);
  view_.stride = stride_for(view_.words);
  kernels_ = &best_kernels(view_.words);
  const size_t words = size_t{columns} * view_.stride;
  view_.columns = columns_.reserve(words);
  std::fill_n(columns_.data(), words, 0);
  view_.origin = origin_.reserve(options);
}

// With so few options, each will be chosen many times.
void Matrix::combine_columns() {
  const size_t words = view_.words;
  if (words > KernelSet::longest_unrolled) return;
  uint64_t* row = compatible_.reserve(options_ * words);
  view_.compatible = row;
  for (uint32_t option = 0; option < options_; ++option, row += words) {
    const Recipe recipe = view_.recipes[origin_[option]];
    uint64_t first = 0;
    uint64_t last = 0;
    for (const uint32_t index : std::span(recipe.columns, recipe.length)) {
      first |= column(index)[0];
      last |= column(index)[words - 1];
    }
    row[0] = ~first;
    row[words - 1] = ~last;
  }
}

void Matrix::cut_slices() {
  const auto items = static_cast<uint32_t>(item_column_.size());
  const uint32_t width = (items + max_lanes - 1) / max_lanes * max_lanes;
  const size_t halves = 2 * size_t{view_.words};
  uint32_t* const slices = slices_.reserve(halves * width);
  std::fill_n(slices, halves * width, 0);
  for (uint32_t item = 0; item < items; ++item) {
    const auto* bytes = reinterpret_cast<const std::byte*>(column(item_column_[item]));
    for (size_t half = 0; half < halves; ++half) {
      std::memcpy(&slices[half * width + item], bytes + half * sizeof(uint32_t), sizeof(uint32_t));
    }
  }
  view_.items = items;
  view_.slice_width = width;
  view_.slices = slices;
  view_.item_column = item_column_.data();
}

}  // namespace hybrid
