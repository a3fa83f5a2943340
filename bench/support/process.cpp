#include "support/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words) pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn_in(const char* folder, const Program& program,
               const std::vector<std::pair<int, int>>& descriptors) {
  // If whoever started the bench ignores this signal, no child could be waited for.
  std::signal(SIGCHLD, SIG_DFL);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  int highest = STDERR_FILENO;
  for (const auto& [from, to] : descriptors) highest = std::max(highest, to);
  // Copies, clear of the numbers that the child's will be given.
  std::vector<Descriptor> copies;
  for (const auto& [from, to] : descriptors) {
    copies.emplace_back(fcntl(from, F_DUPFD_CLOEXEC, highest + 1));
    posix_spawn_file_actions_adddup2(&actions, copies.back().get(), to);
  }
  // Whoever started the bench may have left it files, sockets or a CI job's secrets.
  posix_spawn_file_actions_addclosefrom_np(&actions, highest + 1);
  if (folder != nullptr) posix_spawn_file_actions_addchdir_np(&actions, folder);

  sigset_t all;
  sigset_t none;
  sigfillset(&all);
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  const std::string& path = program.arguments.front();
  pid_t pid = 0;
  const int error =
      posix_spawn(&pid, path.c_str(), &actions, &attributes, pointers_to(program.arguments).data(),
                  pointers_to(program.environment).data());
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + path);
  return pid;
}

}  // namespace

pid_t spawn(const Program& program, const std::vector<std::pair<int, int>>& descriptors) {
  return spawn_in(nullptr, program, descriptors);
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot make a pipe");
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
}

SocketPair::SocketPair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw_system_error("cannot make a socket pair");
  ours = Descriptor(ends[0]);
  theirs = Descriptor(ends[1]);
}

Descriptor non_blocking(Descriptor end) {
  if (fcntl(end.get(), F_SETFL, O_NONBLOCK) != 0) throw_system_error("cannot set up a pipe");
  return end;
}

std::string signal_name(int signal) {
  const char* name = sigabbrev_np(signal);
  if (name == nullptr) return fmt::format("signal {}", signal);
  return fmt::format("SIG{} ({})", name, sigdescr_np(signal));
}

int wait_for(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

std::optional<std::string> output_of(const Program& program) {
  Pipe pipe;
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));
  pid_t pid = 0;
  try {
    pid = spawn_in("/", program,
                   {{pipe.writer.get(), STDOUT_FILENO}, {nowhere.get(), STDERR_FILENO}});
  } catch (const std::system_error&) {
    return std::nullopt;
  }
  pipe.writer = {};

  std::string output;
  std::array<char, 4096> chunk{};
  for (ssize_t got = 0; (got = read(pipe.reader.get(), chunk.data(), chunk.size())) != 0;) {
    if (got < 0 && errno != EINTR) break;
    output.append(chunk.data(), std::max<ssize_t>(got, 0));
  }
  return wait_for(pid) == 0 ? std::optional(output) : std::nullopt;
}

std::vector<std::filesystem::path> find_programs(const std::string& name) {
  const std::string path = env_var("PATH").value_or("/usr/local/bin:/usr/bin:/bin");
  std::vector<std::filesystem::path> found;
  if (name.find('/') != std::string::npos) {
    found.push_back(std::filesystem::absolute(name));
  } else {
    // A relative folder could be a submission's.
    for (const std::string_view folder : split(path, ':')) {
      if (folder.starts_with('/')) found.push_back(std::filesystem::path(folder) / name);
    }
  }
  std::erase_if(found, [](const auto& file) { return access(file.c_str(), X_OK) != 0; });
  return found;
}

std::optional<std::string> env_var(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr && *value != '\0' ? std::optional<std::string>(value) : std::nullopt;
}

}  // namespace pb
