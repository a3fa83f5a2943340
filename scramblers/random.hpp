#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace pb {

// What a run of cases is for. The numbers are part of every seed's meaning: add, never renumber.
enum class Purpose : std::uint32_t {
  timed = 0,
  warm_up = 1,
  first_warm_up = 2,
  calibration = 3,
  gate = 4,
  shrink = 5,
  schedule = 6,
  showcase = 7,
  draw = 8,
};

// Names an endless run of cases. Different streams are independent.
struct Stream {
  std::uint64_t seed = 0;
  Purpose purpose = Purpose::timed;
  std::uint32_t round = 0;
  std::uint32_t pass = 0;
};

// The random numbers of one case, the same on every platform. This is the ChaCha8 cipher and not a
// faster mixer, so that an entry cannot work out the timed cases from those it warms up on.
class Random {
 public:
  explicit Random(const Stream& stream, std::uint64_t index = 0);

  std::uint32_t next() {
    if (used_ == block_.size()) refill();
    return block_[used_++];
  }

  // Uniform in [0, bound), without bias. The bound is positive.
  std::uint32_t below(std::uint32_t bound) {
    for (;;) {
      const std::uint64_t product = std::uint64_t{next()} * bound;
      const auto low = static_cast<std::uint32_t>(product);
      if (low >= bound || low >= (0U - bound) % bound) {
        return static_cast<std::uint32_t>(product >> 32);
      }
    }
  }

  // Uniform from `low` to `high`, both included. Neither is negative.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(below(static_cast<std::uint32_t>(high - low) + 1));
  }

  template <typename T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(static_cast<std::uint32_t>(left))]);
    }
  }

 private:
  using Block = std::array<std::uint32_t, 16>;

  void refill();

  Block input_;
  Block block_{};
  std::size_t used_ = block_.size();
};

}  // namespace pb
