// bench-trace.so. A whole program that has crashed is run once more with this preloaded, so that it
// says where.

#include <array>
#include <csignal>
#include <cstddef>

#include "runner/stack_trace.hpp"

namespace pb::runner {
namespace {

alignas(64) std::array<std::byte, 128 << 10> signal_stack;

[[gnu::constructor]] void trace_crashes() {
  const stack_t stack{.ss_sp = signal_stack.data(), .ss_flags = 0, .ss_size = signal_stack.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action {};
  action.sa_handler = [](int signal) {
    write_stack("");
    raise(signal);
  };
  action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
}

}  // namespace
}  // namespace pb::runner
