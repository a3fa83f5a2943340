#include "judge/scheduling/fragment_reserve.hpp"

#include <sys/mman.h>

#include <algorithm>

namespace pb {

FragmentReserve::FragmentReserve(std::size_t bytes)
    : bytes_(bytes),
      memory_(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (memory_ == MAP_FAILED) return;
  // Huge pages would take the long runs and leave the fragments.
  madvise(memory_, bytes, MADV_NOHUGEPAGE);
  for (std::size_t at = 0; at < bytes; at += 4096) static_cast<volatile char*>(memory_)[at] = 1;
}

void FragmentReserve::sweep(std::size_t bytes) const {
  constexpr std::size_t cache_line = 64;
  if (memory_ == MAP_FAILED) return;
  // A write also takes the place of lines that were written.
  for (std::size_t at = 0; at < std::min(bytes, bytes_); at += cache_line)
    static_cast<volatile char*>(memory_)[at] = 1;
}

FragmentReserve::~FragmentReserve() {
  if (memory_ != MAP_FAILED) munmap(memory_, bytes_);
}

}  // namespace pb
