#pragma once

// What the referee and the driver tell each other about one cube.

#include <array>
#include <cstdint>
#include <cstring>

namespace pb::cube {

using Stickers = std::array<std::uint8_t, 54>;

// A solve that is not watched is looked at after every so many calls, and after the last. States
// that are this close together cannot be named without knowing a solution.
constexpr std::uint32_t calls_between_looks = 8;

// A case's arguments. The last is its output: an Answer, and then its Ticks on the solve clock, or
// its states if it is recorded.
enum CubeArgument : std::uint8_t {
  stickers_argument,
  limit_argument,
  mode_argument,
  budget_argument,
  firmness_argument,
  answer_argument
};

// When a solvable cube is watched, there is instead a look before the first call and after every
// call that returned 0 or 1, and the trace has them all.
enum class Mode : std::uint8_t {
  timed,     // the looks go into a digest, which is the result, and the driver reads no clock
  clocked,   // the same, and the driver times the calls apart from the conversions
  blind,     // no look at all: the entry's structure may be unable to hold this cube
  recorded,  // always as if it were watched, since its turns are counted
};

struct Answer {
  std::uint32_t calls;
  std::int32_t result;        // of the last call
  std::uint32_t ends_solved;  // unless it was watched
  std::uint32_t input_changed;
};

// Follows a clocked answer. Each interval includes the cost of one reading of the timer.
struct Ticks {
  std::uint64_t timer;  // one interval with nothing in it
  std::uint64_t convert_in;
  std::uint64_t solve;        // as many intervals as looks
  std::uint64_t convert_out;  // likewise
};

constexpr std::uint32_t looks_in(std::uint32_t calls) {
  return (calls + calls_between_looks - 1) / calls_between_looks;
}

// Commits an entry to the states that it showed, without filling its cache with them.
//
// The referee later watches the same solve, and takes this digest of the states that it has
// checked. So an entry that handed in a made-up value has to find a real solution that fits it.
// Each look permutes 128 bits of state, which puts both guessing and meeting in the middle at about
// 2^64.
class Digest {
 public:
  // Real stickers are below 16, so two of them share a byte without loss.
  void add(const std::uint8_t* stickers) {
    const auto word = [&](int at) {
      std::uint64_t value = 0;
      std::memcpy(&value, stickers + at, sizeof value);
      return value;
    };
    left_ += product(right_ ^ word(0) ^ word(8) << 4, word(16) ^ word(24) << 4 ^ first_key);
    right_ += product(left_ ^ word(32) ^ word(40) << 4, word(46) ^ second_key);
  }

  [[nodiscard]] std::uint64_t value() const { return left_ ^ right_; }

 private:
  // Each has bits that no sticker can clear, so no cube makes a factor zero.
  static constexpr std::uint64_t first_key = 0x9e3779b97f4a7c15U;
  static constexpr std::uint64_t second_key = 0xd1b54a32d192ed03U;

  static std::uint64_t product(std::uint64_t a, std::uint64_t b) {
    const __uint128_t whole = static_cast<__uint128_t>(a) * b;
    return static_cast<std::uint64_t>(whole) ^ static_cast<std::uint64_t>(whole >> 64);
  }

  std::uint64_t left_ = second_key;
  std::uint64_t right_ = first_key;
};

}  // namespace pb::cube
