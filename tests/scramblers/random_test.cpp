#include "scramblers/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace pb {
namespace {

// The published first block of ChaCha8 under an all-zero key and nonce begins 3e00ef2f895f40d6.
TEST(Random, IsChaCha8) {
  Random random({});
  EXPECT_EQ(random.next(), 0x2fef003eU);
  EXPECT_EQ(random.next(), 0xd6405f89U);
}

TEST(Random, EveryPartOfAStreamAndTheIndexMatter) {
  std::set<std::uint32_t> firsts;
  for (const Stream stream :
       {Stream{1}, Stream{2}, Stream{1 + (1ULL << 32)}, Stream{1, Purpose::gate},
        Stream{1, Purpose::timed, 1}, Stream{1, Purpose::timed, 0, 1}}) {
    firsts.insert(Random(stream, 0).next());
    firsts.insert(Random(stream, 1).next());
  }
  EXPECT_EQ(firsts.size(), 12);
}

TEST(Random, BelowHasNoBiasForAHugeBound) {
  // Without rejection, every third value would come twice as often as the others.
  Random random({7});
  int multiples = 0;
  for (int i = 0; i < 9000; ++i) multiples += random.below(3U << 30) % 3 == 0 ? 1 : 0;
  EXPECT_NEAR(multiples, 3000, 200);
}

}  // namespace
}  // namespace pb
