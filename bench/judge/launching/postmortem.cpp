#include "judge/launching/postmortem.hpp"

#include <fmt/format.h>
#include <puzzlebench/entry.h>
#include <seccomp.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <memory>

#include "submission/load_errors.hpp"
#include "support/process.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

using wire::RunnerError;

Fault overrun_fault(const wire::Status& status) {
  return {Verdict::crash, fmt::format("went past the end of {}", status.message.data()), "",
          "reads and writes inside the buffer"};
}

Fault forbidden_fault(const wire::Status& status) {
  std::string call = "a system call for threads, processes or similar";
  if (status.error == RunnerError::forbidden_call) {
    call = system_call_name(status.code);
  }
  return {Verdict::forbidden_call, fmt::format("made {}, which entries may not make", call), "",
          "no sockets, new processes or signals to other processes, and only one thread unless "
          "--threads allows more"};
}

Fault signal_fault(int signal, const wire::Status& status) {
  Fault fault{Verdict::crash, "died of " + signal_name(signal), "",
              "every call to return; --sanitize or `bench profile` may show why it crashed"};
  if (status.error == RunnerError::overrun) {
    fault.detail += ": " + overrun_fault(status).detail;
  } else if (status.error == RunnerError::wrote_input) {
    fault.detail += ": wrote to its input, which is read-only";
  } else if (status.error == RunnerError::stack_overflow) {
    fault.detail += fmt::format(": stack overflow, past {} MiB", wire::stack_bytes >> 20);
  } else if (status.error == RunnerError::bad_address) {
    fault.detail += status.code >= 0 && status.code < 4096 ? " on a null pointer" : "";
    fault.happened = fmt::format("address: {:#x}", static_cast<std::uint64_t>(status.code));
  } else if (signal == SIGILL) {
    fault.happened = "It may have been built with -march for a newer processor than this one.";
  } else if (signal == SIGKILL) {
    fault.happened = "The machine may have run out of memory.";
  }
  return fault;
}

}  // namespace

std::string system_call_name(std::int64_t number) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, static_cast<int>(number)), std::free);
  std::string call = name ? fmt::format("the system call {}", name.get())
                          : fmt::format("system call number {}", number);
  if (call.find("clone") != std::string::npos) call += " (a new thread or process)";
  return call;
}

Fault load_fault(const LoadProblem& problem) {
  if (problem.violations) {
    return {Verdict::rule_violation, problem.cause, *problem.violations, problem.remedy};
  }
  if (problem.compiler_output) {
    return {Verdict::compile_error,
            problem.cause + (problem.remedy.empty() ? "" : "; ") + problem.remedy,
            *problem.compiler_output, "code that compiles with the published flags"};
  }
  return {Verdict::load_error, problem.cause + "; " + problem.remedy, "",
          "a shared library that loads and exports the challenge's functions"};
}

Fault timeout_fault(Seconds limit, bool loading) {
  return {Verdict::timeout,
          fmt::format("{} took more than {:g} s", loading ? "set-up" : "a case", limit.count()), "",
          fmt::format("a return within the time limit, which you can change with {}",
                      loading ? "--setup-limit" : "--time-limit")};
}

Fault too_many_threads_fault() {
  return {Verdict::forbidden_call,
          fmt::format("had over {} threads at once", format_count(wire::most_live_threads)), "",
          "about one thread for each core"};
}

Fault memory_fault(std::string_view what, const Sandbox& sandbox) {
  const std::string limit = format_bytes(sandbox.memory_limit_bytes);
  return {
      Verdict::memory_limit, fmt::format("{} at the memory limit of {}", what, limit), "",
      fmt::format(
          "at most {} of memory allocated, even if it is unused; --memory-limit changes the limit",
          limit)};
}

Fault refusal_fault(const wire::Status& status, const Entrant& entrant, const Sandbox& sandbox) {
  switch (status.error) {
    case RunnerError::cannot_load:
      if (entrant.mapped_bytes > sandbox.memory_limit_bytes) {
        return memory_fault(format_bytes(entrant.mapped_bytes) + " of static data would not load",
                            sandbox);
      }
      return load_fault(loader_refused(status.message.data(), entrant.file));
    case RunnerError::missing_symbol:
      return load_fault(missing_function(status.message.data()));
    case RunnerError::newer_abi:
      return load_fault({fmt::format("it is for ABI version {}, and this bench has version {}",
                                     status.code, PB_ABI_VERSION),
                         "upgrade the bench, or build it against this bench's headers"});
    case RunnerError::setup_failed:
      if (status.allocation_failed != 0) return memory_fault("EntrySetup failed", sandbox);
      return load_fault(
          {fmt::format("EntrySetup returned {}", status.code),
           "it must return 0 when ready (note that an entry cannot open data files)"});
    case RunnerError::out_of_memory:
      return memory_fault(fmt::format("there was no room for {}", status.message.data()), sandbox);
    case RunnerError::overrun:
      return overrun_fault(status);
    default:
      return Fault::garbled();
  }
}

Fault death_fault(int exit_status, const wire::Status& status, const Sandbox& sandbox) {
  const int signal = WIFSIGNALED(exit_status) ? WTERMSIG(exit_status) : 0;
  if (signal == SIGSYS) return forbidden_fault(status);
  if (status.allocation_failed == 1)
    return memory_fault("died after an allocation failed", sandbox);
  if (signal != 0) return signal_fault(signal, status);
  if (status.error == RunnerError::descriptors_lost) {
    return {Verdict::crash, "closed or used a file descriptor that belongs to the bench", "",
            "no use of file descriptors 3 and 4"};
  }
  return {Verdict::crash, fmt::format("called exit({})", WEXITSTATUS(exit_status)), "",
          "every call to return"};
}

}  // namespace pb
