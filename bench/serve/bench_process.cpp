#include "serve/bench_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Another thread may have held any lock at the fork, so this only makes system calls.
[[noreturn]] void become(const BenchProcess& process, char* const* words, pid_t parent,
                         int errors) {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  for (const int core : process.cores) CPU_SET(core, &cores);
  // On the server's own cores, the pages come first.
  const int is_placed =
      process.cores.empty() ? nice(5) : sched_setaffinity(0, sizeof cores, &cores);
  const int nowhere = open("/dev/null", O_RDWR);
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
      (is_placed == 0 || process.cores.empty()) && setpgid(0, 0) == 0 &&
      chdir(process.folder.c_str()) == 0 && dup2(nowhere, STDIN_FILENO) >= 0 &&
      dup2(nowhere, STDOUT_FILENO) >= 0 && dup2(errors, STDERR_FILENO) >= 0) {
    closefrom(STDERR_FILENO + 1);
    execv(words[0], words);
  }
  _exit(127);
}

}  // namespace

void BenchProcess::run(const std::function<bool()>& must_stop) const {
  constexpr std::size_t most_kept = 4000;
  static const std::string program = std::filesystem::read_symlink("/proc/self/exe");
  std::vector<char*> words{const_cast<char*>(program.c_str())};
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  Pipe errors;
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start the bench");
  if (child == 0) become(*this, words.data(), parent, errors.writer.get());
  errors.writer = {};

  std::string said;
  for (std::array<char, 4096> chunk{};;) {
    if (must_stop()) kill(child, SIGKILL);
    pollfd readable{errors.reader.get(), POLLIN, 0};
    if (poll(&readable, 1, 100) <= 0) continue;
    const ssize_t got = read(errors.reader.get(), chunk.data(), chunk.size());
    if (got == 0) break;
    if (got > 0) said.append(chunk.data(), got);
    said.erase(0, said.size() - std::min(said.size(), most_kept));
  }
  if (wait_for(child) == 0) return;
  const std::size_t last = said.rfind("bench: ");
  throw UsageError(last == std::string::npos ? "the bench ended without a message"
                                             : std::string(trimmed(said.substr(last + 7))));
}

std::filesystem::path fresh_folder(const std::filesystem::path& folder) {
  std::filesystem::remove_all(folder);
  std::filesystem::create_directories(folder);
  return folder;
}

FileTexts files_in(const std::filesystem::path& folder) {
  FileTexts files;
  for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
    if (file.is_regular_file())
      files[file.path().lexically_relative(folder)] = read_file(file, SIZE_MAX);
  }
  return files;
}

}  // namespace pb
