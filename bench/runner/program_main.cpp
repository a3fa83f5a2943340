// Starts a whole program afresh for each case, and times it; wire/protocol.hpp tells the story.
//
//   bench-program JUDGE_PID MEMORY_BYTES OUTPUT_BYTES THREADS PROCESSES GUARDS FOLDER COUNT PROGRAM
//                 [ARGUMENT...] [READABLE...]
//
// The program runs in FOLDER, with COUNT arguments. GUARDS is as for bench-runner.

#include <linux/seccomp.h>
#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <ctime>
#include <fstream>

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

std::int64_t cpu_of_children() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000'000 +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
}

// SIGCHLD, as a descriptor.
int watch_children() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  require(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "prctl");
  return signalfd(-1, &signals, SFD_CLOEXEC);
}

// The wait status of a descendant that a signal has killed and that nobody has waited for, or 0.
int status_of_lost_child(pid_t parent) {
  const std::string id = std::to_string(parent);
  std::ifstream children("/proc/" + id + "/task/" + id + "/children");
  for (pid_t child = 0; children >> child;) {
    std::string line;
    std::getline(std::ifstream("/proc/" + std::to_string(child) + "/stat"), line, '\0');
    // The state follows the name, and the wait status is the last field.
    const std::size_t name_end = line.rfind(')');
    const bool has_ended = name_end != std::string::npos && line.compare(name_end, 3, ") Z") == 0;
    const int status =
        has_ended ? std::stoi(line.substr(line.rfind(' '))) : status_of_lost_child(child);
    if (WIFSIGNALED(status)) return status;
  }
  return 0;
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
    most_processes_ = std::stoul(words_[4]);
    const std::string& guards = words_[5];
    is_sanitized_ = guards.find(wire::sanitizer_letter) != std::string::npos;
    memory_bytes_ = std::stoull(words_[1]) + library_bytes + room_for_threads(threads);
    require(chdir(words_[6].c_str()) == 0, "chdir");
    const std::span command = std::span(words_).subspan(8, 1 + std::stoul(words_[7]));
    for (std::string& word : command) argv_.push_back(word.data());
    argv_.push_back(nullptr);

    const std::span readable = std::span(words_).subspan(8 + command.size());
    std::vector<std::string> runnable(readable.begin(), readable.end());
    runnable.push_back(command.front());
    if (guards.find('l') != std::string::npos)
      file_rules_ = program_file_rules(runnable, threads > 1);
    if (!guards.empty()) drop_privileges();
    if (guards.find('s') != std::string::npos) {
      filter_ = program_filter(threads > 1, most_processes_ > 1);
      if (most_processes_ > 1) clone_requests_ = make_clones_ask();
    }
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
    const std::int64_t cpu_before = cpu_of_children();
    const pid_t child =
        clone([](void* self) { return static_cast<Starter*>(self)->become_program(); },
              stack_.data() + stack_.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, this,
              &watched);
    require(child > 0, "clone");
    wait_for_all(child);
    run_.wall_ns += reading_of(CLOCK_MONOTONIC);
    run_.cpu_ns += cpu_of_children() - cpu_before;
    for (const int file : {watched, input, output}) close(file);
    return run_;
  }

 private:
  // This process adopts the program's orphans, so none of them runs on off the clock.
  void wait_for_all(pid_t program) {
    std::size_t clones = 0;
    std::size_t processes = 1;
    while (!run_.had_too_many_threads && !run_.had_too_many_processes) {
      int status = 0;
      rusage usage{};
      const pid_t ended = wait4(-1, &status, WNOHANG | __WALL, &usage);
      if (ended < 0) return;
      if (ended == program) run_.status = status;
      run_.peak_memory =
          std::max(run_.peak_memory, static_cast<std::uint64_t>(usage.ru_maxrss) << 10);
      if (ended > 0) continue;

      std::array<pollfd, 2> news{{{child_signals_, POLLIN, 0}, {clone_requests_, POLLIN, 0}}};
      if (poll(news.data(), news.size(), 20) == 0) {
        run_.had_too_many_threads = wire::has_too_many_threads(program);
        if (const int lost = processes > 1 ? status_of_lost_child(program) : 0; lost != 0) {
          run_.lost_a_child = true;
          run_.status = lost;
          return;
        }
      }
      if (signalfd_siginfo signal; news[0].revents != 0)
        require(read(child_signals_, &signal, sizeof signal) > 0, "read");
      seccomp_notif request{};
      if (news[1].revents == 0 || ioctl(clone_requests_, SECCOMP_IOCTL_NOTIF_RECV, &request) != 0)
        continue;
      processes +=
          request.data.nr == SYS_clone && (request.data.args[0] & CLONE_THREAD) != 0 ? 0 : 1;
      run_.had_too_many_processes = processes > most_processes_;
      run_.had_too_many_threads = ++clones > wire::most_live_threads;
      seccomp_notif_resp consent{.id = request.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
      if (!run_.had_too_many_processes) ioctl(clone_requests_, SECCOMP_IOCTL_NOTIF_SEND, &consent);
    }
  }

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

    sigset_t none;
    sigemptyset(&none);
    if (is_sanitized_ && file_rules_ >= 0) allow_own_facts(file_rules_);

    if (sigprocmask(SIG_SETMASK, &none, nullptr) == 0 && prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 &&
        dup2(input_, STDIN_FILENO) >= 0 && dup2(output_, STDOUT_FILENO) >= 0 &&
        setrlimit(RLIMIT_AS, &memory) == 0 &&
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
  std::vector<char*> argv_;
  std::size_t most_processes_ = 1;
  int child_signals_ = watch_children();
  int clone_requests_ = -1;
  std::uint64_t memory_bytes_ = 0;
  bool is_sanitized_ = false;
  int file_rules_ = -1;
  std::vector<sock_filter> filter_;
  std::vector<sock_filter> own_filter_;
  int input_ = -1;
  int output_ = -1;
  wire::ProgramRun run_;
  alignas(64) std::array<std::byte, 64 << 10> stack_{};
};

void serve_programs(std::vector<std::string> words) {
  // A program's own children must end with the judge too. They are all in this process's group.
  std::signal(SIGTERM, [](int /*signal*/) { kill(-getpid(), SIGKILL); });
  die_with(std::stoi(words[0]), SIGTERM);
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
  if (argc < 10) {
    std::fputs("bench-program is started by bench; do not run it directly\n", stderr);
    return 2;
  }
  try {
    pb::runner::serve_programs({argv + 1, argv + argc});
    return std::raise(SIGTERM);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
}
