#pragma once

// The ABI's random numbers, as a class.

#include <puzzlebench/random.h>

#include <cstdint>
#include <span>
#include <utility>

namespace pb {

enum class Purpose : std::uint32_t {
  timed = PB_FOR_TIMING,
  warm_up = PB_FOR_WARM_UP,
  first_warm_up = PB_FOR_FIRST_WARM_UP,
  calibration = PB_FOR_CALIBRATION,
  gate = PB_FOR_GATE,
  shrink = PB_FOR_SHRINKING,
  schedule = PB_FOR_SCHEDULE,
  showcase = PB_FOR_SHOW,
  draw = PB_FOR_DRAW,
};

// The timed streams of a round are numbered from 0 to this, less one.
constexpr std::uint32_t passes_in_a_round = PB_PASSES_IN_A_ROUND;

// Names an endless run of cases. Different streams are independent.
struct Stream {
  std::uint64_t seed = 0;
  Purpose purpose = Purpose::timed;
  std::uint32_t round = 0;
  std::uint32_t pass = 0;

  [[nodiscard]] PbStream plain() const {
    return {seed, static_cast<std::uint32_t>(purpose), round, pass};
  }
};

// The random numbers of one case.
class Random {
 public:
  explicit Random(const Stream& stream, std::uint64_t index = 0)
      : state_(PbRandomOf(stream.plain(), index)) {}

  PbRandom& state() { return state_; }

  std::uint32_t next() { return PbRandom32(&state_); }

  // Uniform in [0, bound), without bias. The bound is positive.
  std::uint32_t below(std::uint32_t bound) { return PbBelow(&state_, bound); }

  // Uniform from `low` to `high`, both included.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return static_cast<std::int32_t>(PbBetween(&state_, low, high));
  }

  template <typename T>
  void shuffle(std::span<T> items) {
    for (std::size_t left = items.size(); left > 1; --left) {
      std::swap(items[left - 1], items[below(static_cast<std::uint32_t>(left))]);
    }
  }

 private:
  PbRandom state_;
};

}  // namespace pb
