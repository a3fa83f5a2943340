#include "referee/crash_report.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <utility>

namespace pb::referee {
namespace {

RefereeStatus own_status;
RefereeStatus* noted = &own_status;
std::vector<std::string>* package_libraries = nullptr;

// The handler needs a stack of its own to report that the referee's has run out.
alignas(64) std::array<std::byte, 128 << 10> handler_stack;

template <std::size_t Size>
void note_text(std::string_view text, std::array<char, Size>& to) {
  to[text.copy(to.data(), Size - 1)] = '\0';
}

void note_place(const void* address, bool is_return_address) {
  Dl_info info;
  if (package_libraries == nullptr || dladdr(address, &info) == 0) return;
  const auto offset = static_cast<std::uint64_t>(static_cast<const char*>(address) -
                                                 static_cast<const char*>(info.dli_fbase));
  for (std::size_t part = 0; part < package_libraries->size(); ++part) {
    if ((*package_libraries)[part] == info.dli_fname && noted->depth < noted->stack.size())
      noted->stack[noted->depth++] = {part, offset - (is_return_address ? 1 : 0)};
  }
}

void note_stack(const void* interrupted_at) {
  noted->last_error = errno;
  std::array<void*, 64> frames{};
  const int count = backtrace(frames.data(), frames.size());
  for (int i = 0; i < count; ++i) note_place(frames[i], frames[i] != interrupted_at);
}

const void* place_in(const ucontext_t& context) {
#if defined(__x86_64__)
  const auto address = context.uc_mcontext.gregs[REG_RIP];
#else
  const auto address = context.uc_mcontext.pc;
#endif
  return reinterpret_cast<const void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

void report_signal(int signal, siginfo_t* info, void* context) {
  if (signal == SIGSYS) noted->forbidden_call = info->si_syscall;
  note_stack(place_in(*static_cast<ucontext_t*>(context)));
  raise(signal);
}

}  // namespace

void install_crash_report(RefereeStatus& status) {
  noted = &status;
  // Its first call loads a library, which a handler should not.
  note_stack(nullptr);
  const stack_t stack{
      .ss_sp = handler_stack.data(), .ss_flags = 0, .ss_size = handler_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = report_signal;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS, SIGALRM})
    sigaction(signal, &action, nullptr);
  // What would run after this, such as a sanitizer's search for leaks, could hide the cause.
  const auto report_exit = [](int exit_status, void* /*unused*/) {
    note_stack(nullptr);
    _exit(exit_status);
  };
  on_exit(report_exit, nullptr);
}

void note_libraries(const std::vector<std::string>& paths) {
  // The handlers need it for as long as the process lives.
  package_libraries = new std::vector(paths);
}

void start_task(const char* name) {
  static const char* last = nullptr;
  if (std::exchange(last, name) != name) note_text(name, noted->task);
  errno = 0;
  count_step();
}

void count_step() { noted->steps = noted->steps + 1; }

void mistake(std::string_view what, const void* place) {
  note_text(what, noted->mistake);
  if (place != nullptr) note_place(place, true);
  std::abort();
}

}  // namespace pb::referee
