// Up to 8 workers, with no search: a search that small spends its time on mispredicted branches.
//
// best(S) is the least pay for which the first |S| workers can do the set S of jobs:
//
//   best(S) = the least of best(S - j) + pay[|S| - 1][j], over the jobs j in S
//
// Turning a set moves each job to the next lane of its vector, round and round. A set and its turns
// have recurrences of the same shape, so one vector holds them all: lane l is the set turned l
// times. With 8 lanes the 256 sets fall into 36 such families, and the recurrence is unrolled at
// compile time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "../../common/lanes.hpp"

namespace jv {
inline namespace LANES_PATH {

using namespace lanes;

constexpr std::uint32_t few = 8;

struct Families {
  std::uint32_t count = 0;
  std::array<std::uint8_t, 1 << few> first_set{};  // of each family, in rising order
  std::array<std::uint16_t, 1 << few> slot{};      // of each set: its family * width + its lane
};

constexpr std::uint32_t turned_set(std::uint32_t set, std::uint32_t turns) {
  std::uint32_t result = 0;
  for (std::uint32_t job = 0; job < few; ++job) {
    result |= (set >> job & 1) << (job / width * width + (job + turns) % width);
  }
  return result;
}

// A set's subsets are smaller numbers, so their families come before its own.
constexpr Families families = [] {
  Families found;
  std::array<bool, 1 << few> is_placed{};
  for (std::uint32_t set = 0; set < 1 << few; ++set) {
    if (is_placed[set]) continue;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      is_placed[turned_set(set, lane)] = true;
      found.slot[turned_set(set, lane)] = static_cast<std::uint16_t>(found.count * width + lane);
    }
    found.first_set[found.count++] = static_cast<std::uint8_t>(set);
  }
  return found;
}();

// Calls `body` with each number below `count`, as a constant.
template <std::uint32_t count, class Body>
void unrolled(Body body) {
  [&]<std::uint32_t... i>(std::integer_sequence<std::uint32_t, i...>) {
    (body(std::integral_constant<std::uint32_t, i>{}), ...);
  }
  (std::make_integer_sequence<std::uint32_t, count>{});
}

template <std::uint32_t turns, std::uint32_t... lane>
Lanes turned(Lanes v, std::integer_sequence<std::uint32_t, lane...>) {
  return __builtin_shufflevector(v, v, (lane + turns) % width...);
}

// Lane l of the result is lane l + turns of `v`.
template <std::uint32_t turns>
Lanes turned(Lanes v) {
  return turned<turns % width>(v, std::make_integer_sequence<std::uint32_t, width>{});
}

// Returns the total, or nothing if a pay is negative or too large: a lane must hold the sum of
// eight, above three bits that name the last worker's job.
[[gnu::flatten]] inline std::optional<std::uint32_t> assign_few(std::uint32_t workers,
                                                                const std::uint32_t* pay,
                                                                std::uint32_t* job_of_worker) {
  constexpr std::uint32_t job_bits = 3;
  constexpr std::uint32_t job_mask = few - 1;

  // A smaller table gains workers and jobs with arbitrary pay, which its own sets do not involve.
  std::array<std::uint32_t, few * few> padded;
  if (workers < few) {
    unrolled<few * few / width>([&](auto i) { store(&padded[i * width], all(0)); });
    std::copy_n(pay, workers * workers, padded.begin());
    pay = padded.data();
  }

  Lanes rows[few][few / width];
  Lanes bits{};
  unrolled<few * few / width>([&](auto i) {
    constexpr std::uint32_t worker = i * width / few, job = i * width % few;
    const Lanes amounts = load(pay + worker * workers + job);
    bits |= amounts;
    rows[worker][job / width] = amounts << job_bits | (lane_numbers + job);
  });
  if (greatest(bits)[0] >> (32 - 2 * job_bits) != 0) return std::nullopt;

  std::uint32_t best[families.count * width];
  Lanes totals[families.count];
  totals[0] = all(0);
  unrolled<families.count - 1>([&](auto previous) {
    constexpr std::uint32_t family = previous + 1;
    constexpr std::uint32_t set = families.first_set[family];
    Lanes lowest = all(UINT32_MAX);
    unrolled<few>([&](auto job) {
      if constexpr ((set >> job & 1) != 0) {
        constexpr std::uint32_t rest = families.slot[set ^ 1U << job];
        lowest = lesser(lowest, turned<rest>(totals[rest / width]) +
                                    turned<job>(rows[std::popcount(set) - 1][job / width]));
      }
    });
    store(&best[family * width], lowest);
    totals[family] = lowest & ~job_mask;
  });

  std::uint32_t set = (1U << workers) - 1;
  const std::uint32_t total = best[families.slot[set]] >> job_bits;
  for (std::uint32_t worker = workers; worker-- > 0;) {
    const std::uint32_t job = best[families.slot[set]] & job_mask;
    job_of_worker[worker] = job;
    set ^= 1U << job;
  }
  return total;
}

}  // namespace LANES_PATH
}  // namespace jv
