#include "judge/launching/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "judge/launching/machine.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/table_cells.hpp"

namespace pb {
namespace {

constexpr std::size_t output_kept = 16 << 10;  // enough for a sanitizer's report

}  // namespace

Child::Child(const Program& program, const Descriptor& channel) {
  Pipe commands;
  Pipe replies;
  Pipe output;
  commands_ = non_blocking(std::move(commands.writer));
  commands_reader_ = std::move(commands.reader);
  replies_ = non_blocking(std::move(replies.reader));
  output_pipe_ = non_blocking(std::move(output.reader));
  measured_pid_ = pid_ = spawn(program, {{output.writer.get(), STDOUT_FILENO},
                                         {output.writer.get(), STDERR_FILENO},
                                         {commands_reader_.get(), wire::command_fd},
                                         {replies.writer.get(), wire::reply_fd},
                                         {channel.get(), wire::memory_fd}});
  if (const int error = clock_getcpuclockid(pid_, &cpu_clock_); error != 0) {
    kill_and_reap();
    throw std::system_error(error, std::generic_category(), "cannot read a runner's CPU clock");
  }
}

Child::~Child() { kill_and_reap(); }

void Child::kill_and_reap() {
  // The child is never reaped before this, so its number cannot have passed to another process.
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  wait_for(pid_);
}

void Child::look_inside() {
  const std::string parent = fmt::format("\nPPid:\t{}\n", pid_);
  for (const auto& process : std::filesystem::directory_iterator("/proc")) {
    const auto pid = parse_number<pid_t>(process.path().filename().string());
    if (!pid || read_system_file(process.path() / "status").find(parent) == std::string::npos)
      continue;
    measured_pid_ = *pid;
    if (clock_getcpuclockid(*pid, &cpu_clock_) == 0) return;
  }
  throw std::runtime_error("cannot find a runner inside its sandbox");
}

// The kernel sends the signal within the child's own write. So no thread that spins can keep the
// judge from a core, and the child cannot leave it out.
void Child::stop_at_each_reply() {
  const int pipe = replies_.get();
  if (fcntl(pipe, F_SETOWN, pid_) != 0 || fcntl(pipe, F_SETSIG, SIGSTOP) != 0 ||
      fcntl(pipe, F_SETFL, O_NONBLOCK | O_ASYNC) != 0) {
    throw_system_error("cannot pause a runner between its slices");
  }
  stops_ = true;
  // The kernel wakes a pipe's reader before it sends that signal, so the child may still be within
  // the write of its first reply. Its signal would then come after the next SIGCONT, and stop it
  // for good. Once it has stopped, it has left that write.
  kill(pid_, SIGSTOP);
  siginfo_t info{};
  while (waitid(P_PID, pid_, &info, WSTOPPED | WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
}

// A thread could undo the signal with SIGCONT, so the reply counts only once all have stopped.
Child::Event Child::wait_until_stopped(std::chrono::milliseconds patience) {
  const auto has_stopped = [&] {
    siginfo_t info{};
    return waitid(P_PID, pid_, &info, WSTOPPED | WNOHANG) == 0 && info.si_pid != 0;
  };
  sigset_t news;
  sigset_t before;
  sigemptyset(&news);
  sigaddset(&news, SIGCHLD);
  sigprocmask(SIG_BLOCK, &news, &before);
  const timespec limit{0, std::chrono::nanoseconds(patience).count()};
  is_stopping_ = !has_stopped() && (sigtimedwait(&news, nullptr, &limit) < 0 || !has_stopped());
  sigprocmask(SIG_SETMASK, &before, nullptr);
  throw_if_interrupted();
  if (!is_stopping_) return Event::replied;
  return has_ended() ? Event::ended : Event::nothing;
}

void Child::send(const wire::Command& command) {
  ++commands_sent_;
  // The pipe is full only if the child has stopped reading, and then no true reply will come.
  [[maybe_unused]] const ssize_t written = write(commands_.get(), &command, sizeof command);
  if (stops_) kill(pid_, SIGCONT);
}

Child::Event Child::wait(std::chrono::milliseconds patience) {
  if (is_stopping_) return wait_until_stopped(patience);
  std::array<pollfd, 2> pipes{{{replies_.get(), POLLIN, 0}, {output_pipe_.get(), POLLIN, 0}}};
  // A child that has closed its end is most likely dying, which takes a moment.
  poll(pipes.data(), pipes.size(), replies_ ? static_cast<int>(patience.count()) : 1);
  throw_if_interrupted();

  if (pipes[0].revents != 0) {
    std::array<wire::CommandCount, 2> reply{};
    const ssize_t got = read(replies_.get(), reply.data(), sizeof reply);
    if (got == sizeof(wire::CommandCount) && reply[0] == commands_sent_)
      return stops_ ? wait_until_stopped(patience) : Event::replied;
    if (got > 0) return Event::garbled;
    if (got == 0) replies_ = {};
  }
  if (pipes[1].revents != 0) drain_output();
  return has_ended() ? Event::ended : Event::nothing;
}

bool Child::has_ended() {
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return false;
  exit_status_ =
      info.si_code == CLD_EXITED ? W_EXITCODE(info.si_status, 0) : W_EXITCODE(0, info.si_status);
  return true;
}

void Child::drain_output() {
  if (!output_pipe_) return;
  std::array<char, 65536> chunk;
  const ssize_t got = read(output_pipe_.get(), chunk.data(), chunk.size());
  if (got == 0) output_pipe_ = {};
  if (got <= 0) return;
  output_.append(chunk.data(), got);
  if (output_.size() > output_kept) output_.erase(0, output_.size() - output_kept);
}

LastWords Child::last_words() {
  drain_output();
  return LastWords(output_);
}

void Child::forget_output() {
  drain_output();
  output_.clear();
}

Nanoseconds Child::cpu_time() const {
  timespec time{};
  if (clock_gettime(cpu_clock_, &time) == 0) {
    cpu_time_ = std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
  } else if (measured_pid_ == pid_) {
    // A wrapper reaps its own child, and the next command finds that it has ended.
    throw_system_error("cannot read a runner's CPU clock");
  }
  return cpu_time_;
}

std::uint64_t Child::peak_memory() const {
  const std::string status = read_system_file(fmt::format("/proc/{}/status", measured_pid_));
  const std::uint64_t peak = kib_field(status, "VmHWM");
  return peak - std::min(peak, kib_field(status, "RssShmem"));
}

}  // namespace pb
