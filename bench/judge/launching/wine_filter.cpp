#include "judge/launching/wine_filter.hpp"

#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <memory>

#include "support/errors.hpp"
#include "support/files.hpp"

namespace pb {
namespace {

using Names = std::initializer_list<const char*>;

// clang-format off
const Names for_wine{
    // Files, of which bubblewrap shows few, and messages to the Wine server.
    "read", "readv", "pread64", "write", "writev", "pwrite64", "lseek", "open", "openat", "close", "dup",
    "dup2", "fcntl", "ioctl", "stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs",
    "access", "readlink", "getdents64", "getcwd", "chdir", "fchdir", "pipe", "pipe2", "sendmsg",
    "recvmsg",
    // Memory.
    "mmap", "mprotect", "munmap", "mremap", "brk", "madvise",
    // Clocks and waiting.
    "clock_gettime", "clock_getres", "gettimeofday", "time", "times", "getrusage", "nanosleep",
    "clock_nanosleep", "poll", "ppoll", "select", "pselect6", "sched_yield", "futex", "restart_syscall",
    // Facts about itself and the machine.
    "getpid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getcpu", "sched_getaffinity",
    "sysinfo", "uname", "getrandom",
    // Exceptions, and leaving.
    "rt_sigreturn", "rt_sigprocmask", "sigaltstack", "arch_prctl", "exit", "exit_group"};

const Names forbidden{"clone", "clone3", "fork", "vfork", "execve", "execveat", "socket",
                      "socketpair", "ptrace"};
// clang-format on

// Any other call fails as if the kernel lacked it, since Wine's needs change from version to
// version.
std::string compiled() {
  const std::unique_ptr<void, decltype(&seccomp_release)> context(
      seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release);
  const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
  bool made = context && file;
  const auto add = [&](std::uint32_t action, Names names) {
    for (const char* name : names) {
      made = made &&
             seccomp_rule_add(context.get(), action, seccomp_syscall_resolve_name(name), 0) == 0;
    }
  };
  add(SCMP_ACT_ALLOW, for_wine);
  add(SCMP_ACT_KILL_PROCESS, forbidden);
  if (!made || seccomp_export_bpf(context.get(), file.get()) != 0)
    throw_system_error("cannot make a seccomp filter");
  std::string program(lseek(file.get(), 0, SEEK_CUR), '\0');
  if (pread(file.get(), program.data(), program.size(), 0) != std::ssize(program)) {
    throw_system_error("cannot read a seccomp filter");
  }
  return program;
}

}  // namespace

const std::string& wine_filter() {
  static const std::string program = compiled();
  return program;
}

}  // namespace pb
