// Starts a whole program afresh for each case, and times it; wire/protocol.hpp tells the story.
//
//   bench-program JUDGE_PID MEMORY_BYTES OUTPUT_BYTES THREADS GUARDS FOLDER ARGUMENT PROGRAM
//                 [READABLE...]
//
// The program runs in FOLDER, and gets ARGUMENT unless that is empty. GUARDS is as for
// bench-runner.

#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>

#include "runner/confine.hpp"
#include "wire/descriptors.hpp"
#include "wire/threads.hpp"

namespace pb::runner {
namespace {

std::int64_t reading_of(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

int next_file() {
  char byte = 0;
  int file = -1;
  if (wire::receive_with_file(wire::program_socket_fd, &byte, 1, 0, file) != 1) _exit(0);
  return file;
}

class Starter {
 public:
  explicit Starter(std::vector<std::string> words) : words_(std::move(words)) {
    // The C library and the loader map about this much for any program.
    constexpr std::uint64_t library_bytes = 16 << 20;
    const auto threads = static_cast<unsigned>(std::stoul(words_[3]));
    const std::string& guards = words_[4];
    memory_bytes_ = std::stoull(words_[1]) + library_bytes + room_for_threads(threads);
    require(chdir(words_[5].c_str()) == 0, "chdir");
    argv_ = {words_[7].data(), words_[6].empty() ? nullptr : words_[6].data(), nullptr};
    if (guards.find('l') != std::string::npos)
      file_rules_ = program_file_rules(std::span(words_).subspan(7), threads > 1);
    if (guards.find('s') != std::string::npos) filter_ = program_filter(threads > 1);
    if (!guards.empty()) drop_privileges();
    limit_programs(std::stoull(words_[2]), threads > 1);
  }

  wire::ProgramRun run(int input, int output) {
    input_ = input;
    output_ = output;
    own_filter_ = filter_;
    run_ = {};
    // It shares this process's memory until the program starts, so there is none to tear down on
    // the program's clock.
    int watched = -1;
    const pid_t child =
        clone([](void* self) { return static_cast<Starter*>(self)->become_program(); },
              stack_.data() + stack_.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, this,
              &watched);
    require(child > 0, "clone");
    for (pollfd end{watched, POLLIN, 0}; poll(&end, 1, 20) != 1;) {
      if (!wire::has_too_many_threads(child)) continue;
      run_.had_too_many_threads = true;
      kill(child, SIGKILL);
    }
    run_.wall_ns += reading_of(CLOCK_MONOTONIC);

    clockid_t cpu_clock = 0;
    errno = clock_getcpuclockid(child, &cpu_clock);
    require(errno == 0, "clock_getcpuclockid");
    run_.cpu_ns += reading_of(cpu_clock);
    rusage usage{};
    require(wait4(child, &run_.status, 0, &usage) == child, "wait4");
    run_.peak_memory = static_cast<std::uint64_t>(usage.ru_maxrss) << 10;
    for (const int file : {watched, input, output}) close(file);
    return run_;
  }

 private:
  // In the child, where only system calls are safe.
  int become_program() {
    const auto self = static_cast<std::uint32_t>(syscall(SYS_getpid));
    for (sock_filter& instruction : own_filter_) {
      if (instruction.k == own_pid_mark) instruction.k = self;
    }
    const sock_fprog filter{static_cast<unsigned short>(own_filter_.size()), own_filter_.data()};
    // It may map its input besides.
    struct stat input {};
    fstat(input_, &input);
    rlimit memory{};
    getrlimit(RLIMIT_AS, &memory);
    memory.rlim_cur = memory.rlim_max =
        std::min<rlim_t>(memory.rlim_max, memory_bytes_ + input.st_size);

    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && dup2(input_, STDIN_FILENO) >= 0 &&
        dup2(output_, STDOUT_FILENO) >= 0 && setrlimit(RLIMIT_AS, &memory) == 0 &&
        (file_rules_ < 0 || syscall(SYS_landlock_restrict_self, file_rules_, 0) == 0) &&
        close(wire::command_fd) == 0 && close(wire::reply_fd) == 0 &&
        close(wire::program_socket_fd) == 0 &&
        (filter.len == 0 || syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                    SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter) == 0)) {
      run_.cpu_ns = -reading_of(CLOCK_PROCESS_CPUTIME_ID);
      run_.wall_ns = -reading_of(CLOCK_MONOTONIC);
      execv(argv_[0], argv_.data());
    }
    run_.start_error = errno;
    return 1;
  }

  std::vector<std::string> words_;
  std::array<char*, 3> argv_{};
  std::uint64_t memory_bytes_ = 0;
  int file_rules_ = -1;
  std::vector<sock_filter> filter_;
  std::vector<sock_filter> own_filter_;
  int input_ = -1;
  int output_ = -1;
  wire::ProgramRun run_;
  alignas(64) std::array<std::byte, 64 << 10> stack_{};
};

void serve_programs(std::vector<std::string> words) {
  die_with(std::stoi(words[0]));
  Starter starter(std::move(words));
  wire::Command command;
  for (wire::CommandCount served = 0;
       write(wire::reply_fd, &served, sizeof served) == sizeof served &&
       read(wire::command_fd, &command, sizeof command) == sizeof command;
       ++served) {
    const int input = next_file();
    const wire::ProgramRun run = starter.run(input, next_file());
    require(write(wire::program_socket_fd, &run, sizeof run) == sizeof run, "write");
  }
}

}  // namespace
}  // namespace pb::runner

int main(int argc, char** argv) {
  if (argc < 9) {
    std::fputs("bench-program is started by bench, and is of no use alone\n", stderr);
    return 2;
  }
  try {
    pb::runner::serve_programs({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
}
