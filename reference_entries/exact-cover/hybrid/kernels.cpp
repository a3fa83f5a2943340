// The choice of kernels for this processor.
#include "kernels.hpp"

namespace hybrid {
namespace {

KernelSet choose_kernels() {
  KernelSet kernels = portable_kernels;
#ifdef HYBRID_AVX2
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2")) return kernels;
  kernels = avx2_kernels;
  // Before Zen 3, AMD's PEXT is microcode and slower than the portable loop.
  if (__builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h")) {
    for (Kernels& some : kernels.by_words) some.pack = portable_kernels.by_words[0].pack;
  }
#endif
#ifdef HYBRID_AVX512
  if (__builtin_cpu_supports("avx512vpopcntdq")) kernels = avx512_kernels;
#endif
  return kernels;
}

}  // namespace

const Kernels& best_kernels(uint32_t words) {
  static const KernelSet kernels = choose_kernels();
  return kernels.by_words[words <= KernelSet::longest_unrolled ? words : 0];
}

}  // namespace hybrid
