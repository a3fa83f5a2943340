#pragma once

#include <cstddef>

namespace pb {

// Holds the machine's scattered free pages while it lives.
//
// The kernel hands out its smallest free fragments first. A process whose tables land on them
// misses the TLB more and runs up to 10% slower than its twin, and in each round that would befall
// whichever entries happened to start at the wrong moment. With the fragments taken, all get long
// runs of pages.
class FragmentReserve {
 public:
  // Holds nothing if the system refuses.
  explicit FragmentReserve(std::size_t bytes);
  FragmentReserve(const FragmentReserve&) = delete;
  FragmentReserve& operator=(const FragmentReserve&) = delete;
  ~FragmentReserve();

  // Goes through so much of it, which pushes as much else out of the caches.
  void sweep(std::size_t bytes) const;

 private:
  std::size_t bytes_;
  void* memory_;
};

}  // namespace pb
