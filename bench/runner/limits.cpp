#include <fcntl.h>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>

#include "runner/confine.hpp"
#include "wire/protocol.hpp"

namespace pb::runner {
namespace {

// Extends the stack's mapping to nearly its full size, so that it counts as memory that the process
// already has. The kernel does the touching: if it cannot, that is an error code and not a crash.
void grow_stack() {
  char* const here = static_cast<char*>(__builtin_frame_address(0));
  syscall(SYS_getrusage, RUSAGE_SELF, here - (wire::stack_bytes - (256 << 10)));
}

std::uint64_t mapped_bytes() {
  constexpr std::uint64_t guess = wire::stack_bytes + (64 << 20);
  std::array<char, 64> text{};
  const int file = open("/proc/self/statm", O_RDONLY);
  if (file < 0) return guess;
  const bool got = read(file, text.data(), text.size() - 1) > 0;
  close(file);
  return got ? std::strtoull(text.data(), nullptr, 10) * sysconf(_SC_PAGESIZE) : guess;
}

void lower(int resource, rlim_t value) {
  rlimit limit{};
  require(getrlimit(resource, &limit) == 0, "getrlimit");
  limit.rlim_cur = limit.rlim_max = std::min(value, limit.rlim_max);
  require(setrlimit(resource, &limit) == 0, "setrlimit");
}

}  // namespace

void die_with(pid_t judge, int signal) {
  require(prctl(PR_SET_PDEATHSIG, signal) == 0, "PR_SET_PDEATHSIG");
  if (getppid() != judge) _exit(1);
}

void limit_referee(std::uint64_t bytes) {
  lower(RLIMIT_DATA, bytes);
  lower(RLIMIT_CORE, 0);
  require(prctl(PR_SET_DUMPABLE, 0) == 0, "PR_SET_DUMPABLE");
}

void limit_memory(std::uint64_t bytes) {
  grow_stack();
  lower(RLIMIT_AS, mapped_bytes() + bytes);
  lower(RLIMIT_CORE, 0);
  // A core handler that reads from a pipe ignores the limit, but not this.
  require(prctl(PR_SET_DUMPABLE, 0) == 0, "PR_SET_DUMPABLE");
}

std::uint64_t room_for_threads(unsigned threads) {
  constexpr std::uint64_t malloc_arena_bytes = 64 << 20;
  return (threads - 1) * (malloc_arena_bytes + wire::thread_stack_bytes);
}

void limit_files(std::uint64_t count, std::uint64_t bytes) {
  lower(RLIMIT_NOFILE, count);
  lower(RLIMIT_FSIZE, bytes);
}

void limit_programs(std::uint64_t output_bytes, bool threads) {
  limit_files(64, output_bytes + 1);
  // Starting a program undoes PR_SET_DUMPABLE. This size stops a core that goes to a pipe too.
  lower(RLIMIT_CORE, 1);
  // The C library gives each new thread as much as the first may have.
  if (threads) lower(RLIMIT_STACK, wire::thread_stack_bytes);
}

void forbid_new_privileges() {
  require(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "PR_SET_NO_NEW_PRIVS");
}

void limit_compiler() {
  forbid_new_privileges();
  lower(RLIMIT_DATA, rlim_t{4} << 30);
  lower(RLIMIT_FSIZE, rlim_t{512} << 20);
  lower(RLIMIT_CORE, 0);
}

void drop_privileges() {
  forbid_new_privileges();
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> kept{};
  require(syscall(SYS_capget, &header, kept.data()) == 0, "capget");
  // Root must still be able to load an entry from another user's private folder. Landlock decides
  // which files it can read, whatever its capabilities.
  const std::uint32_t to_read =
      kept[0].effective & (1U << CAP_DAC_READ_SEARCH | 1U << CAP_DAC_OVERRIDE);
  kept = {{{to_read, to_read, 0}, {}}};
  require(syscall(SYS_capset, &header, kept.data()) == 0, "capset");
}

}  // namespace pb::runner
