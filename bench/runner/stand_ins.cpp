#include "runner/stand_ins.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <string_view>

#include "runner/server.hpp"

namespace pb::runner {
namespace {

// Nothing may be opened for writing once the guards are set, so this is opened before.
int null_device = -1;

struct Registers {
  std::array<long, 3> arguments;
  long* result;
};

Registers registers_of(ucontext_t& context) {
#if defined(__x86_64__)
  auto* const all = reinterpret_cast<long*>(context.uc_mcontext.gregs);
  return {{all[REG_RDI], all[REG_RSI], all[REG_RDX]}, &all[REG_RAX]};
#elif defined(__aarch64__)
  auto* const all = reinterpret_cast<long*>(context.uc_mcontext.regs);
  return {{all[0], all[1], all[2]}, &all[0]};
#else
#error "The runner supports x86-64 and aarch64."
#endif
}

template <typename T>
T* pointer(long argument) {
  return reinterpret_cast<T*>(argument);  // NOLINT(performance-no-int-to-ptr)
}

// The libraries look in these by themselves, and do without.
bool is_count_of_cores(std::string_view path) {
  return path.starts_with("/sys/devices/system/cpu") || path == "/proc/stat" ||
         path == "/proc/self/cgroup";
}

// Notes a refusal, which the judge shows if the entry then fails.
long open_file(long folder, const char* path, long flags, wire::Status& status) {
  long file = syscall(SYS_openat, folder, path, flags, 0, stand_in_mark);
  if (file < 0 && errno == EACCES && path != nullptr) {
    if (std::string_view(path) == "/dev/null") {
      file = fcntl(null_device, F_DUPFD, 0);
    } else if (!is_count_of_cores(path)) {
      report_refused_file(status, path);
    }
  }
  return file < 0 ? -errno : file;
}

// The signals that tell why an entry died stay unblocked. glibc blocks them all before it starts a
// thread, which is just when the SIGSYS handler is needed.
long block_signals(const std::uint64_t* wanted, std::uint64_t* before, ucontext_t& context) {
  std::uint64_t mask = 0;
  std::memcpy(&mask, &context.uc_sigmask, sizeof mask);
  std::uint64_t more = *wanted;
  if (before != nullptr) *before = mask;
  for (const int signal : {SIGSYS, SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP})
    more &= ~(std::uint64_t{1} << (signal - 1));
  mask |= more;
  std::memcpy(&context.uc_sigmask, &mask, sizeof mask);
  return 0;
}

}  // namespace

void prepare_stand_ins() { null_device = open("/dev/null", O_RDWR); }

bool stand_in(const siginfo_t& info, void* context, wire::Status& status) {
  auto& interrupted = *static_cast<ucontext_t*>(context);
  const auto [arguments, result] = registers_of(interrupted);
  const int entrys_errno = errno;
  switch (info.si_syscall) {
#ifdef SYS_open
    case SYS_open:
      *result = open_file(AT_FDCWD, pointer<char>(arguments[0]), arguments[1], status);
      break;
#endif
    case SYS_openat:
      *result = open_file(arguments[0], pointer<char>(arguments[1]), arguments[2], status);
      break;
    case SYS_rt_sigprocmask:
      *result = block_signals(pointer<std::uint64_t>(arguments[1]),
                              pointer<std::uint64_t>(arguments[2]), interrupted);
      break;
    default:
      return false;
  }
  errno = entrys_errno;
  return true;
}

}  // namespace pb::runner
