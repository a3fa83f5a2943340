// Runs a submission's compiler commands, confined, and outlives them to clear up.
//
//   bench-compile JUDGE_PID GUARDS SECONDS FOLDER TOOL... ; [WORD... ;]...
//
// The commands run in FOLDER/project. They may read each TOOL, which is a file or a folder, and may
// write in FOLDER alone. GUARDS is as for bench-runner.
// The exit status is 0 if all succeed, and 124 if the time runs out.

#include <sys/prctl.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <filesystem>
#include <string_view>
#include <vector>

#include "runner/confine.hpp"

namespace pb::runner {
namespace {

constexpr int overdue = 124;

struct Confinement {
  std::string guards;
  std::string folder;
  std::vector<std::string> tools;
};

[[noreturn]] void become(const Confinement& confinement, char** command) {
  try {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    require(chdir((confinement.folder + "/project").c_str()) == 0, "chdir");
    limit_compiler();
    if (confinement.guards.find('l') != std::string::npos)
      restrict_compiler_files(confinement.tools, confinement.folder);
    if (confinement.guards.find('s') != std::string::npos) restrict_tool_calls();
    execv(command[0], command);
    require(false, command[0]);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: cannot run the compiler: %s\n", error.what());
  }
  _exit(1);
}

int run(const Confinement& confinement, char** command, const sigset_t& events) {
  const pid_t child = fork();
  require(child >= 0, "fork");
  setpgid(child, 0);
  if (child == 0) become(confinement, command);

  int status = 0;
  int event = 0;
  while ((event = sigwaitinfo(&events, nullptr)) == SIGCHLD || event < 0) {
    if (waitpid(child, &status, WNOHANG) != child) continue;
    if (WIFSIGNALED(status))
      std::fprintf(stderr, "error: the compiler died of signal %d\n", WTERMSIG(status));
    return status == 0 ? 0 : 1;
  }
  // As their reaper, this process has the compiler's own children to wait for too.
  kill(-child, SIGKILL);
  while (wait(nullptr) > 0) continue;
  if (event == SIGALRM) return overdue;
  std::filesystem::remove_all(confinement.folder);
  return 1;
}

int start(int count, char** words) {
  sigset_t events;
  sigemptyset(&events);
  for (const int signal : {SIGCHLD, SIGALRM, SIGTERM}) sigaddset(&events, signal);
  sigprocmask(SIG_BLOCK, &events, nullptr);
  require(prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "prctl");
  if (getppid() != std::stoi(words[1])) raise(SIGTERM);

  const auto microseconds = static_cast<long>(std::stod(words[3]) * 1e6);
  const itimerval limit{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  require(setitimer(ITIMER_REAL, &limit, nullptr) == 0, "setitimer");

  Confinement confinement{words[2], words[4]};
  int first = 5;
  for (; first < count && std::string_view(words[first]) != ";"; ++first)
    confinement.tools.emplace_back(words[first]);
  for (int at = ++first; at < count; ++at) {
    if (std::string_view(words[at]) != ";") continue;
    words[at] = nullptr;
    if (const int status = run(confinement, words + first, events); status != 0) return status;
    first = at + 1;
  }
  return 0;
}

}  // namespace
}  // namespace pb::runner

int main(int argc, char** argv) {
  if (argc < 8) {
    std::fputs("bench-compile is started by bench; do not run it directly\n", stderr);
    return 2;
  }
  try {
    return pb::runner::start(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 3;
  }
}
