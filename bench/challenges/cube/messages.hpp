#pragma once

// What the judge and the runner tell each other about one cube.

#include <array>
#include <cstdint>
#include <cstring>

namespace pb::cube {

using Stickers = std::array<std::uint8_t, 54>;

enum class Mode : std::uint8_t {
  timed,    // one look at a secret moment, and one at the end
  probed,   // timed, and the converters and the timer itself are timed too
  watched,  // a look before the first call and after every call
  blind,    // no look at all: the entry's structure may be unable to hold this cube
};

struct Question {
  Stickers cube;
  std::uint16_t secret;  // how far into the solve the look comes
  std::uint32_t move_limit;
  Mode mode;
};

// A watched answer is followed by `states` cubes: the start, then one for each call that returned 0
// or 1.
struct Answer {
  std::uint32_t calls;
  std::int32_t result;      // of the last call
  std::uint32_t look_call;  // 0 if the solve ended first
  std::uint32_t states;
  std::uint64_t look_digest;
  std::uint64_t final_digest;
  float solve_ticks;  // includes the timer's cost once, or twice if there was a look
  float converter_ticks;
  float timer_ticks;
  std::uint32_t input_changed;
};

// Stands for a cube in a timed answer, which keeps the answers from crowding the entry's cache.
inline std::uint64_t digest(const Stickers& cube) {
  std::uint64_t hash = 0;
  for (const int at : {0, 8, 16, 24, 32, 40, 46}) {
    std::uint64_t word = 0;
    std::memcpy(&word, &cube[at], sizeof word);
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32;
  }
  return hash;
}

}  // namespace pb::cube
