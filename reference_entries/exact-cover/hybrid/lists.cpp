#include "lists.hpp"

#include <numeric>

namespace hybrid {

void Lists::build(const Problem& problem, uint32_t* sizes) {
  const size_t items = problem.item_of.size();
  const auto options = static_cast<uint32_t>(problem.options.size());
  options_ = problem.options.data();
  sizes_ = sizes;

  first_use_.assign(items + 1, 0);
  for (uint32_t option = 0; option < options; ++option) {
    for (const uint32_t claim : problem.claims_of(option)) ++first_use_[problem.item_of[claim] + 1];
  }
  std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());

  has_long_lists_ = false;
  masks_.assign(items, 0);
  uses_.resize(first_use_.back());
  cells_.resize(problem.claims.size() + chunk);
  places_.resize(problem.claims.size());
  for (uint32_t option = 0; option < options; ++option) {
    uint32_t cell = problem.options[option].first;
    for (const uint32_t claim : problem.claims_of(option)) {
      const uint32_t item = problem.item_of[claim];
      const uint32_t rank = size_of(item);
      ++sizes_[item];
      has_long_lists_ |= is_long(item);
      cells_[cell] = {item, is_long(item) ? cell : 1U << rank};
      masks_[item] |= cells_[cell].tag;
      places_[cell] = first_use_[item] + rank;
      uses_[places_[cell]] = {option, cell};
      ++cell;
    }
  }
  log_.resize(uses_.size() + chunk);
  logged_ = 0;
}

}  // namespace hybrid
