#pragma once

#include <sys/types.h>

#include <ctime>
#include <optional>
#include <string>
#include <vector>

#include "judge/launching/last_words.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/units.hpp"
#include "wire/protocol.hpp"

namespace pb {

// A runner process and the pipes to it. Destroying this kills it.
class Child {
 public:
  enum class Event : std::uint8_t { nothing, replied, garbled, ended };

  // `channel` is the memory that it shares, or the socket of a program's runner.
  Child(const Program& program, const Descriptor& channel);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // The process that was started is only a wrapper: time and memory are now its child's.
  void look_inside();

  // Stops it. From now on all its threads go on with each command, and are stopped as it replies.
  // Call this before it has loaded an entry.
  void stop_at_each_reply();

  [[nodiscard]] pid_t pid() const { return pid_; }

  void send(const wire::Command& command);

  // Waits for the reply to the last command, for at most `patience`. May return `nothing` early.
  Event wait(std::chrono::milliseconds patience);

  // As waitpid gives it, once `wait` has said `ended`.
  [[nodiscard]] int exit_status() const { return exit_status_.value_or(0); }

  // Exact only while the child is off the processor, as it is when it shares the judge's core or is
  // stopped.
  [[nodiscard]] Nanoseconds cpu_time() const;

  // Its highest resident size, less the memory that it shares with the judge.
  [[nodiscard]] std::uint64_t peak_memory() const;

  // The end of what it wrote to stdout and stderr.
  LastWords last_words();
  void forget_output();

 private:
  Event wait_until_stopped(std::chrono::milliseconds patience);
  void drain_output();
  bool has_ended();
  void kill_and_reap();

  pid_t pid_ = 0;
  pid_t measured_pid_ = 0;
  clockid_t cpu_clock_ = 0;
  mutable Nanoseconds cpu_time_{};
  Descriptor commands_;
  Descriptor commands_reader_;  // held so that writing to a dead child raises no SIGPIPE
  Descriptor replies_;
  Descriptor output_pipe_;
  wire::CommandCount commands_sent_ = 0;
  bool stops_ = false;
  bool is_stopping_ = false;
  std::string output_;
  std::optional<int> exit_status_;
};

}  // namespace pb
