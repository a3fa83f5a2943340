#include "support/shared_memory.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/errors.hpp"

namespace pb {

SharedMemory::SharedMemory(std::size_t bytes)
    : file_(memfd_create("bench-exchange", MFD_CLOEXEC | MFD_ALLOW_SEALING)), size_(bytes) {
  // The seal keeps a child from shrinking the file, which would kill the judge with SIGBUS.
  if (!file_ || ftruncate(file_.get(), static_cast<off_t>(bytes)) != 0 ||
      fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) != 0) {
    throw_system_error("cannot make shared memory");
  }
  memory_ = map_shared(file_.get(), bytes);
  static std::uint64_t made = 0;
  id_ = ++made;
}

std::shared_ptr<std::byte> map_shared(int file, std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (mapped == MAP_FAILED) throw_system_error("cannot map shared memory");
  return {static_cast<std::byte*>(mapped), [bytes](std::byte* memory) { munmap(memory, bytes); }};
}

}  // namespace pb
