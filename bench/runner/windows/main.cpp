// The process in which a DLL runs, under Wine; wire/protocol.hpp tells the whole story.
//
//   bench-runner.exe FUNCTIONS CASE_BYTES ANSWER_BYTES MEMORY_BYTES DRIVER ENTRY [FILTER]
//
// DRIVER and ENTRY are Windows paths in UTF-8, and FILTER a seccomp program, all in hexadecimal.
// To stand for
// a death by a signal, it exits with 128 more than the signal's number, as bubblewrap does.

#include <windows.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "runner/server.hpp"
#include "runner/windows/linux_calls.hpp"

namespace pb::runner {
namespace {

enum class Signal : std::uint8_t { illegal = 4, abort = 6, arithmetic = 8, kill = 9, access = 11 };

wire::Status* shared_status = nullptr;
const Server* running_server = nullptr;

std::int64_t required(std::int64_t result, const char* what) {
  if (result < 0)
    throw std::runtime_error(what + (" failed with errno " + std::to_string(-result)));
  return result;
}

std::string from_hex(const std::string& digits) {
  std::string bytes;
  for (std::size_t at = 0; at + 1 < digits.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  }
  return bytes;
}

[[gnu::sysv_abi]] int end_call_dispatch(void* /*arguments*/) {
  constexpr int set_syscall_user_dispatch = 59;
  constexpr int off = 0;
  call_linux(LinuxCall::prctl, set_syscall_user_dispatch, off);
  return 0;
}

// Since version 11.5, Wine has the kernel divert every system call that Windows code makes. It
// lifts that while it runs a function from a table for one of its Unix libraries, so it is given a
// table whose one function ends the diversion.
void allow_linux_calls() {
  using Dispatcher = int(WINAPI*)(const void* table, unsigned index, void* arguments);
  static constexpr std::array table{&end_call_dispatch};
  const FARPROC variable =
      GetProcAddress(GetModuleHandleA("ntdll.dll"), "__wine_unix_call_dispatcher");
  if (variable != nullptr) (*reinterpret_cast<Dispatcher*>(variable))(table.data(), 0, nullptr);
}

std::byte* map_shared_memory(wire::Extent capacity) {
  constexpr int readable = 1;
  constexpr int writable = 2;
  constexpr int shared = 1;
  const wire::MemoryLayout layout(capacity);
  const std::int64_t address = required(
      call_linux(LinuxCall::mmap, 0, layout.total, readable | writable, shared, wire::memory_fd, 0),
      "mmap");
  required(call_linux(LinuxCall::mprotect, address + layout.cases_at,
                      layout.total - layout.cases_at, readable),
           "mprotect");
  call_linux(LinuxCall::close, wire::memory_fd);
  return reinterpret_cast<std::byte*>(address);  // NOLINT(performance-no-int-to-ptr)
}

// Wine reserves gigabytes of addresses at its start, so the limit is on writable memory instead.
void limit_memory(std::uint64_t bytes) {
  constexpr int data_limit = 2;
  constexpr int core_limit = 4;
  std::array<char, 256> text{};
  const std::int64_t file = required(call_linux(LinuxCall::open, "/proc/self/statm", 0), "open");
  call_linux(LinuxCall::read, file, text.data(), text.size() - 1);
  call_linux(LinuxCall::close, file);
  char* field = text.data();
  std::uint64_t pages = 0;
  for (int i = 0; i < 6; ++i) pages = std::strtoull(field, &field, 10);
  for (const auto& [resource, value] :
       {std::pair(data_limit, pages * 4096 + bytes), {core_limit, 0}}) {
    const std::array limit{value, value};
    call_linux(LinuxCall::setrlimit, resource, limit.data());
  }
}

void install_filter(const std::string& instructions) {
  constexpr int set_no_new_privileges = 38;
  constexpr int set_filter = 1;
  constexpr int leave_speculation_alone = 4;  // as in the other runner
  const std::array program{as_word(instructions.size() / 8), as_word(instructions.data())};
  required(call_linux(LinuxCall::prctl, set_no_new_privileges, 1), "no_new_privs");
  required(call_linux(LinuxCall::seccomp, set_filter, leave_speculation_alone, program.data()),
           "seccomp");
}

void note_allocation_failure() {
  shared_status->allocation_failed =
      errno == ENOMEM || GetLastError() == ERROR_NOT_ENOUGH_MEMORY ? 1 : 0;
}

Signal note_exception(const EXCEPTION_RECORD& exception) {
  switch (exception.ExceptionCode) {
    case EXCEPTION_ACCESS_VIOLATION:
      running_server->note_bad_address(exception.ExceptionInformation[1]);
      return Signal::access;
    case EXCEPTION_STACK_OVERFLOW:
      report_error(*shared_status, wire::RunnerError::stack_overflow);
      return Signal::access;
    case EXCEPTION_ILLEGAL_INSTRUCTION:
      return Signal::illegal;
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
    case EXCEPTION_INT_OVERFLOW:
      return Signal::arithmetic;
    default:
      return Signal::abort;
  }
}

LONG WINAPI on_unhandled_exception(EXCEPTION_POINTERS* pointers) {
  note_allocation_failure();
  call_linux(LinuxCall::exit_group,
             128 + static_cast<int>(note_exception(*pointers->ExceptionRecord)));
  return EXCEPTION_EXECUTE_HANDLER;
}

// Wine's own guard is at the very end of the stack, which leaves no room to report an overflow.
void reserve_stack_for_the_handler() {
  ULONG room = 128 << 10;
  MEMORY_BASIC_INFORMATION stack{};
  VirtualQuery(&room, &stack, sizeof stack);
  DWORD before = 0;
  VirtualProtect(static_cast<char*>(stack.AllocationBase) + room, 1, PAGE_READWRITE | PAGE_GUARD,
                 &before);
  SetThreadStackGuarantee(&room);
}

bool reply_and_wait(wire::CommandCount reply, wire::Command& command) {
  constexpr std::int64_t interrupted = -4;
  if (call_linux(LinuxCall::write, wire::reply_fd, &reply, sizeof reply) != sizeof reply)
    return false;
  std::int64_t got = 0;
  do {
    got = call_linux(LinuxCall::read, wire::command_fd, &command, sizeof command);
  } while (got == interrupted);
  return got == sizeof command;
}

int start(const std::vector<std::string>& arguments) {
  constexpr int set_parent_death_signal = 1;
  allow_linux_calls();
  call_linux(LinuxCall::prctl, set_parent_death_signal, Signal::kill);
  const wire::Extent capacity{std::stoull(arguments[1]), std::stoull(arguments[2])};
  std::byte* memory = map_shared_memory(capacity);
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::setvbuf(stderr, nullptr, _IONBF, 0);

  // The handler may need it until the process ends.
  static Server server({from_hex(arguments[4]), from_hex(arguments[5]), arguments[0]}, memory,
                       capacity);
  shared_status = reinterpret_cast<wire::Status*>(memory);
  running_server = &server;
  reserve_stack_for_the_handler();
  SetUnhandledExceptionFilter(on_unhandled_exception);
  std::atexit(note_allocation_failure);
  limit_memory(std::stoull(arguments[3]));
  if (arguments.size() > 6) install_filter(from_hex(arguments[6]));

  wire::Command command;
  for (wire::CommandCount served = 0; reply_and_wait(served, command); ++served) {
    errno = 0;
    SetLastError(0);
    server.serve(command);
  }
  report_error(*shared_status, wire::RunnerError::descriptors_lost);
  return static_cast<int>(call_linux(LinuxCall::exit_group, 1));
}

}  // namespace
}  // namespace pb::runner

int main(int argc, char** argv) {
  if (argc < 7) {
    std::fputs("bench-runner.exe is started by bench; do not run it directly\n", stderr);
    return 2;
  }
  try {
    return pb::runner::start({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
}
