#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <initializer_list>
#include <memory>

#include "runner/confine.hpp"
#include "runner/stand_ins.hpp"

namespace pb::runner {
namespace {

using Names = std::initializer_list<const char*>;

// clang-format off
const Names harmless{
    // Descriptors that it already has.
    "read", "readv", "pread64", "write", "writev", "lseek", "close", "close_range", "dup", "dup2",
    "dup3", "fstat", "fsync", "fdatasync",
    // The loader looks before it opens.
    "newfstatat", "statx", "stat", "lstat", "access", "faccessat", "faccessat2", "getcwd",
    // Memory.
    "mmap", "mprotect", "munmap", "mremap", "brk", "madvise", "msync", "mincore",
    // Clocks and waiting.
    "clock_gettime", "clock_getres", "gettimeofday", "time", "times", "getrusage", "nanosleep",
    "clock_nanosleep", "poll", "ppoll", "select", "pselect6", "pause", "sched_yield", "futex",
    "restart_syscall",
    // Facts about itself and the machine. qsort asks for sysinfo, and Rust for getrandom.
    "getpid", "getppid", "gettid", "getuid", "geteuid", "getgid", "getegid", "getrlimit", "getcpu",
    "sched_getaffinity", "sysinfo", "uname", "getrandom",
    // Signals to itself, and leaving.
    "rt_sigreturn", "sigaltstack", "exit", "exit_group"};

// These fail as they would on a read-only disk, so that an entry that tries a cache file goes on.
const Names file_changes{
    "creat", "mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "renameat2",
    "link", "linkat", "symlink", "symlinkat", "mknod", "mknodat", "truncate", "ftruncate", "chmod",
    "fchmod", "fchmodat", "chown", "fchown", "lchown", "fchownat", "utime", "utimes", "utimensat",
    "setxattr", "lsetxattr", "fsetxattr", "openat2", "readlink", "readlinkat", "chdir", "flock"};

const Names tuning{"setrlimit", "mlock", "mlockall", "munlock", "setpriority"};

const Names for_programs{
    // Starting. Landlock decides what can be started, and it is the same process afterwards.
    "execve", "arch_prctl", "set_tid_address", "set_robust_list", "rseq",
    // Quick ways to read and write.
    "preadv", "preadv2", "pwrite64", "fadvise64", "readahead", "sendfile", "splice", "vmsplice",
    "copy_file_range", "fstatfs",
    // Its own signals and timers.
    "rt_sigaction", "rt_sigprocmask", "alarm", "setitimer"};
// clang-format on

scmp_arg_cmp equal(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp unequal(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    require(context_ != nullptr, "seccomp_init");
    // Before Linux 5.16 a filter also stops loads from passing stores, which changes who is
    // fastest.
    check(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_SSB, 1), "SCMP_FLTATR_CTL_SSB");
  }

  // A call that this architecture does not have needs no rule.
  void add(std::uint32_t action, const char* name, std::initializer_list<scmp_arg_cmp> when = {}) {
    const int number = seccomp_syscall_resolve_name(name);
    if (number < 0) return;
    check(seccomp_rule_add_array(context_.get(), action, number, static_cast<unsigned>(when.size()),
                                 when.begin()),
          name);
  }

  [[nodiscard]] std::vector<sock_filter> instructions() const {
    const int file = memfd_create("filter", MFD_CLOEXEC);
    check(seccomp_export_bpf(context_.get(), file), "seccomp_export_bpf");
    std::vector<sock_filter> all(lseek(file, 0, SEEK_CUR) / sizeof(sock_filter));
    require(pread(file, all.data(), all.size() * sizeof(sock_filter), 0) > 0, "pread");
    close(file);
    return all;
  }

  void load() { check(seccomp_load(context_.get()), "seccomp_load"); }

 private:
  static void check(int result, const char* what) {
    errno = -result;
    require(result == 0, what);
  }

  std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

// Landlock refuses writing too, but on older kernels it lets O_TRUNC through.
void allow_opening_to_read(Filter& filter, scmp_arg_cmp when) {
  filter.add(SCMP_ACT_ALLOW, "openat", {masked(2, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 0), when});
  for (const std::uint64_t flag : {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC}) {
    filter.add(SCMP_ACT_ERRNO(EACCES), "openat", {masked(2, flag, flag), when});
  }
}

// Threads, but no processes. The flags of clone3 lie in memory, where a filter cannot see them, so
// it fails as on an older kernel, and the C library then uses clone.
void allow_threads(Filter& filter) {
  filter.add(SCMP_ACT_ALLOW, "clone", {masked(0, CLONE_THREAD | CLONE_PIDFD, CLONE_THREAD)});
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
  for (const char* name :
       {"set_robust_list", "rseq", "rt_sigprocmask", "sched_getparam", "sched_getscheduler",
        "sched_get_priority_min", "sched_get_priority_max"})
    filter.add(SCMP_ACT_ALLOW, name);
  for (const char* name : {"sched_setscheduler", "sched_setparam", "membarrier"})
    filter.add(SCMP_ACT_ERRNO(EPERM), name);
  filter.add(SCMP_ACT_ALLOW, "prctl", {equal(0, PR_SET_NAME)});
}

// What entries and referees both may do.
void allow_plain_work(Filter& filter, std::uint64_t self = getpid()) {
  for (const char* name : harmless) filter.add(SCMP_ACT_ALLOW, name);
  for (const char* name : file_changes) filter.add(SCMP_ACT_ERRNO(EACCES), name);
  for (const char* name : tuning) filter.add(SCMP_ACT_ERRNO(EPERM), name);
  // Code that pins its threads often gives up if it cannot, so this succeeds and does nothing.
  filter.add(SCMP_ACT_ERRNO(0), "sched_setaffinity");
  for (const char* name : {"kill", "tkill", "tgkill"}) {
    filter.add(SCMP_ACT_ALLOW, name, {equal(0, self)});
  }
  // stdio asks whether its output is a terminal.
  filter.add(SCMP_ACT_ERRNO(ENOTTY), "ioctl");
  // Not F_SETOWN or F_SETFL, with which a pipe can be made to signal another process.
  for (const std::uint64_t command : {F_GETFD, F_SETFD, F_GETFL, F_DUPFD, F_DUPFD_CLOEXEC}) {
    filter.add(SCMP_ACT_ALLOW, "fcntl", {equal(1, command)});
  }
  filter.add(SCMP_ACT_ALLOW, "prlimit64", {equal(0, 0), equal(2, 0)});
  filter.add(SCMP_ACT_ERRNO(EPERM), "prlimit64", {equal(0, 0), unequal(2, 0)});
}

}  // namespace

void restrict_system_calls(bool threads) {
  Filter filter(SCMP_ACT_TRAP);
  allow_plain_work(filter);
  // An entry's own open is trapped, so that its stand-in can note a refusal.
  allow_opening_to_read(filter, equal(4, stand_in_mark));
  // The SIGSYS handler is what names a forbidden call, so it must stay in place and unblocked.
  // So a call that blocks signals goes to a stand-in, unless that would slow the start of threads.
  filter.add(SCMP_ACT_ALLOW, "rt_sigaction", {unequal(0, SIGSYS)});
  filter.add(SCMP_ACT_ERRNO(EINVAL), "rt_sigaction", {equal(0, SIGSYS)});
  if (threads) {
    allow_threads(filter);
  } else {
    filter.add(SCMP_ACT_ALLOW, "rt_sigprocmask", {unequal(0, SIG_BLOCK)});
    filter.add(SCMP_ACT_ALLOW, "rt_sigprocmask", {equal(0, SIG_BLOCK), equal(1, 0)});
  }
  filter.load();
}

std::vector<sock_filter> program_filter(bool threads, bool processes) {
  Filter filter(SCMP_ACT_TRAP);
  allow_plain_work(filter, own_pid_mark);
  allow_opening_to_read(filter, unequal(1, 0));
  filter.add(SCMP_ACT_ERRNO(EACCES), "open", {unequal(1, O_RDONLY)});
  filter.add(SCMP_ACT_ALLOW, "open", {equal(1, O_RDONLY)});
  for (const char* name : for_programs) filter.add(SCMP_ACT_ALLOW, name);
  for (const std::uint64_t command : {F_SETFL, F_SETPIPE_SZ, F_GETPIPE_SZ})
    filter.add(SCMP_ACT_ERRNO(EINVAL), "fcntl", {equal(1, command)});
  if (threads) allow_threads(filter);
  if (processes) {
    constexpr std::uint64_t of_a_fork = CSIGNAL | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID;
    filter.add(SCMP_ACT_ALLOW, "clone", {masked(0, ~of_a_fork, 0)});
    for (const char* name : {"fork", "wait4", "waitid", "pipe", "pipe2"})
      filter.add(SCMP_ACT_ALLOW, name);
  }
  return filter.instructions();
}

int make_clones_ask() {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_NOTIFY, "clone", {masked(0, CLONE_PIDFD, 0)});
  filter.add(SCMP_ACT_NOTIFY, "fork");
  std::vector<sock_filter> instructions = filter.instructions();
  const sock_fprog program{static_cast<unsigned short>(instructions.size()), instructions.data()};
  const long listener =
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
              SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
  require(listener >= 0, "seccomp");
  return static_cast<int>(listener);
}

void restrict_referee_calls() {
  Filter filter(SCMP_ACT_TRAP);
  allow_plain_work(filter);
  allow_opening_to_read(filter, unequal(1, 0));
  allow_threads(filter);
  for (const char* name : {"recvmsg", "sendmsg", "memfd_create", "getdents64", "rt_sigaction"})
    filter.add(SCMP_ACT_ALLOW, name);
  filter.add(SCMP_ACT_ALLOW, "fcntl", {equal(1, F_ADD_SEALS)});
  // The sanitizers find out with a pipe whether an address can be read.
  filter.add(SCMP_ACT_ALLOW, "pipe2");
  filter.load();
}

void restrict_tool_calls() {
  Filter filter(SCMP_ACT_ALLOW);
  for (const char* name :
       {"socket", "ptrace", "process_vm_readv", "process_vm_writev", "io_uring_setup"}) {
    filter.add(SCMP_ACT_ERRNO(EACCES), name);
  }
  // This would type into the user's terminal.
  filter.add(SCMP_ACT_ERRNO(EACCES), "ioctl", {masked(1, UINT32_MAX, TIOCSTI)});
  filter.load();
}

}  // namespace pb::runner
