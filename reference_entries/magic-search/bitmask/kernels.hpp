// The loops that are compiled once for each instruction set.
//
// They are templates on an `Isa`, which supplies vectors of 32-bit `Lanes` and of 16-bit `Shorts`,
// and the few operations that the compiler's own vector arithmetic lacks. They call no other
// function that a header defines, unless it is forced inline: the linker might hand one file's copy
// of it to the others.
#pragma once

#include "ladder.hpp"
#include "shape.hpp"
#include "tally.hpp"

namespace bitmask {

struct Kernels {
  void (*search_small)(const Shape& shape, const uint32_t* givens, Tally& tally);
  int64_t (*climb)(Ladder& ladder, int64_t moves);
};

extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;

const Kernels& best_kernels();

}  // namespace bitmask
