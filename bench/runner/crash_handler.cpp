#include "runner/crash_handler.hpp"

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "runner/stack_trace.hpp"
#include "runner/stand_ins.hpp"

namespace pb::runner {
namespace {

wire::Status* shared_status = nullptr;
const Server* running_server = nullptr;
const char* entry_file = nullptr;
std::uintptr_t stack_top = 0;

// The handler needs a stack of its own to report that the entry's has run out.
alignas(64) std::array<std::byte, 128 << 10> signal_stack;

void note_allocation_failure() { shared_status->allocation_failed = errno == ENOMEM ? 1 : 0; }

void note_bad_access(const void* address) {
  // One large frame can step far past the end of the stack.
  constexpr std::uintptr_t reach = wire::stack_bytes * 8;
  const auto number = reinterpret_cast<std::uintptr_t>(address);
  running_server->note_bad_address(number);
  if (const std::uintptr_t depth = stack_top - number;
      shared_status->error == wire::RunnerError::bad_address &&
      depth > wire::stack_bytes - (1 << 20) && depth < reach) {
    report_error(*shared_status, wire::RunnerError::stack_overflow);
  }
}

bool is_from_kernel(const siginfo_t& info) { return info.si_code > 0 && info.si_code != SI_KERNEL; }

void on_fatal_signal(int signal, siginfo_t* info, void* /*context*/) {
  note_allocation_failure();
  if ((signal == SIGSEGV || signal == SIGBUS) && is_from_kernel(*info))
    note_bad_access(info->si_addr);
  write_stack(entry_file);
  raise(signal);
}

void on_trapped_call(int signal, siginfo_t* info, void* context) {
  if (is_from_kernel(*info)) {
    if (stand_in(*info, context, *shared_status)) return;
    report_error(*shared_status, wire::RunnerError::forbidden_call, info->si_syscall);
    write_stack(entry_file);
  }
  // The filter keeps this handler in place, but a call that is trapped inside it is fatal.
  constexpr long no_such_call = 4095;
  syscall(no_such_call);
  _exit(128 + signal);
}

}  // namespace

void install_crash_handler(wire::Status& status, const Server& server, const char* entry) {
  entry_file = entry;
  shared_status = &status;
  running_server = &server;
  stack_top = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));

  const stack_t stack{.ss_sp = signal_stack.data(), .ss_flags = 0, .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_sigaction = on_fatal_signal;
  action.sa_flags = static_cast<int>(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP}) {
    sigaction(signal, &action, nullptr);
  }
  action.sa_sigaction = on_trapped_call;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  sigaction(SIGSYS, &action, nullptr);
  std::atexit(note_allocation_failure);
}

}  // namespace pb::runner
