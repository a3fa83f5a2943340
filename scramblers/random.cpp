#include "scramblers/random.hpp"

#include <bit>

namespace pb {
namespace {

constexpr std::size_t block_counter = 12;

constexpr std::uint32_t low(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

inline void quarter_round(std::uint32_t& a, std::uint32_t& b, std::uint32_t& c, std::uint32_t& d) {
  d = std::rotl(d ^ (a += b), 16);
  b = std::rotl(b ^ (c += d), 12);
  d = std::rotl(d ^ (a += b), 8);
  b = std::rotl(b ^ (c += d), 7);
}

}  // namespace

Random::Random(const Stream& stream, std::uint64_t index)
    : input_{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574} {
  input_[4] = low(stream.seed);
  input_[5] = low(stream.seed >> 32);
  input_[6] = static_cast<std::uint32_t>(stream.purpose);
  input_[7] = stream.round;
  input_[8] = stream.pass;
  input_[14] = low(index);
  input_[15] = low(index >> 32);
}

void Random::refill() {
  Block x = input_;
  for (int double_round = 0; double_round < 4; ++double_round) {
    quarter_round(x[0], x[4], x[8], x[12]);
    quarter_round(x[1], x[5], x[9], x[13]);
    quarter_round(x[2], x[6], x[10], x[14]);
    quarter_round(x[3], x[7], x[11], x[15]);
    quarter_round(x[0], x[5], x[10], x[15]);
    quarter_round(x[1], x[6], x[11], x[12]);
    quarter_round(x[2], x[7], x[8], x[13]);
    quarter_round(x[3], x[4], x[9], x[14]);
  }
  for (std::size_t i = 0; i < x.size(); ++i) block_[i] = x[i] + input_[i];
  ++input_[block_counter];
  used_ = 0;
}

}  // namespace pb
