#pragma once

// A Windows program under Wine is a Linux process, and can make Linux's system calls. So this
// runner has the same pipes and shared memory as the other, at the same cost, and confines itself
// alike.

#include <cstdint>
#include <type_traits>

namespace pb::runner {

// The numbers for x86-64.
enum class LinuxCall : std::int64_t {
  read = 0,
  write = 1,
  open = 2,
  close = 3,
  mmap = 9,
  mprotect = 10,
  prctl = 157,
  setrlimit = 160,
  exit_group = 231,
  seccomp = 317,
};

template <typename T>
std::int64_t as_word(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return reinterpret_cast<std::int64_t>(value);
  } else {
    return static_cast<std::int64_t>(value);
  }
}

// A failure is minus its errno.
template <typename... Arguments>
std::int64_t call_linux(LinuxCall call, Arguments... arguments) {
  const std::int64_t words[6]{as_word(arguments)...};
  auto result = static_cast<std::int64_t>(call);
  asm volatile("mov %4, %%r10; mov %5, %%r8; mov %6, %%r9; syscall"
               : "+a"(result)
               : "D"(words[0]), "S"(words[1]), "d"(words[2]), "r"(words[3]), "r"(words[4]),
                 "r"(words[5])
               : "rcx", "r8", "r9", "r10", "r11", "memory");
  return result;
}

}  // namespace pb::runner
