/* Random numbers for a challenge's referee. They are the same on every platform.
 *
 * This is the ChaCha8 cipher and not a faster mixer, so that an entry cannot work out the timed
 * cases from those that it warms up on. It needs C99 or C++.
 */
#ifndef PUZZLEBENCH_RANDOM_H
#define PUZZLEBENCH_RANDOM_H

#include <stdint.h>

/* What a run of cases is for. The numbers are part of every seed's meaning. */
enum {
  PB_FOR_TIMING = 0,
  PB_FOR_WARM_UP = 1,
  PB_FOR_FIRST_WARM_UP = 2,
  PB_FOR_CALIBRATION = 3,
  PB_FOR_GATE = 4,
  PB_FOR_SHRINKING = 5,
  PB_FOR_SCHEDULE = 6,
  PB_FOR_SHOW = 7,
  PB_FOR_DRAW = 8
};

#define PB_PASSES_IN_A_ROUND 10

/* Names an endless run of cases. Different streams are independent. A round has a timed stream for
 * each of its passes, which are counted from 0. */
typedef struct PbStream {
  uint64_t seed;
  uint32_t purpose;
  uint32_t round;
  uint32_t pass;
} PbStream;

typedef struct PbRandom {
  uint32_t input[16];
  uint32_t block[16];
  uint32_t used;
} PbRandom;

/* The numbers of one case of a stream. */
static inline PbRandom PbRandomOf(PbStream stream, uint64_t index) {
  const PbRandom random = {{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574, (uint32_t)stream.seed,
                            (uint32_t)(stream.seed >> 32), stream.purpose, stream.round,
                            stream.pass, 0, 0, 0, 0, 0, (uint32_t)index, (uint32_t)(index >> 32)},
                           {0},
                           16};
  return random;
}

static inline void PbMixWords(uint32_t* x, int a, int b, int c, int d) {
  x[d] ^= x[a] += x[b];
  x[d] = x[d] << 16 | x[d] >> 16;
  x[b] ^= x[c] += x[d];
  x[b] = x[b] << 12 | x[b] >> 20;
  x[d] ^= x[a] += x[b];
  x[d] = x[d] << 8 | x[d] >> 24;
  x[b] ^= x[c] += x[d];
  x[b] = x[b] << 7 | x[b] >> 25;
}

__attribute__((flatten, noinline, unused)) static void PbRefillRandom(PbRandom* random) {
  uint32_t x[16];
  for (int i = 0; i < 16; ++i) x[i] = random->input[i];
  for (int double_round = 0; double_round < 4; ++double_round) {
    PbMixWords(x, 0, 4, 8, 12);
    PbMixWords(x, 1, 5, 9, 13);
    PbMixWords(x, 2, 6, 10, 14);
    PbMixWords(x, 3, 7, 11, 15);
    PbMixWords(x, 0, 5, 10, 15);
    PbMixWords(x, 1, 6, 11, 12);
    PbMixWords(x, 2, 7, 8, 13);
    PbMixWords(x, 3, 4, 9, 14);
  }
  for (int i = 0; i < 16; ++i) random->block[i] = x[i] + random->input[i];
  ++random->input[12];
  random->used = 0;
}

static inline uint32_t PbRandom32(PbRandom* random) {
  if (random->used == 16) PbRefillRandom(random);
  return random->block[random->used++];
}

static inline uint64_t PbRandom64(PbRandom* random) {
  const uint64_t high = PbRandom32(random);
  return high << 32 | PbRandom32(random);
}

/* Uniform from 0 to bound - 1, without bias. The bound is positive. */
static inline uint32_t PbBelow(PbRandom* random, uint32_t bound) {
  for (;;) {
    const uint64_t product = (uint64_t)PbRandom32(random) * bound;
    const uint32_t low = (uint32_t)product;
    if (low >= bound || low >= (0U - bound) % bound) return (uint32_t)(product >> 32);
  }
}

/* Uniform from `low` to `high`, both included. `low` is not above `high`. */
static inline int64_t PbBetween(PbRandom* random, int64_t low, int64_t high) {
  const uint64_t span = (uint64_t)high - (uint64_t)low;
  if (span < UINT32_MAX) return low + PbBelow(random, (uint32_t)span + 1);
  for (;;) {
    const uint64_t step = PbRandom64(random) >> __builtin_clzll(span);
    if (step <= span) return (int64_t)((uint64_t)low + step);
  }
}

/* Uniform from 0 up to 1, which is left out. */
static inline double PbUniform(PbRandom* random) {
  return (double)(PbRandom64(random) >> 11) / 9007199254740992.0;
}

#endif
