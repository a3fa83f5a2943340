// The process in which an entry runs; wire/protocol.hpp tells the whole story.
//
//   bench-runner JUDGE_PID FUNCTIONS CASE_BYTES ANSWER_BYTES MEMORY_BYTES THREADS GUARDS DRIVER
//                ENTRY [READABLE...]
//
// GUARDS has an 'l' for Landlock and an 's' for seccomp.

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <vector>

#include "runner/confine.hpp"
#include "runner/crash_handler.hpp"
#include "runner/server.hpp"
#include "runner/stand_ins.hpp"

namespace pb::runner {
namespace {

std::byte* map_shared_memory(wire::Extent capacity) {
  const wire::MemoryLayout layout(capacity);
  void* mapped =
      mmap(nullptr, layout.total, PROT_READ | PROT_WRITE, MAP_SHARED, wire::memory_fd, 0);
  require(mapped != MAP_FAILED, "mmap");
  auto* memory = static_cast<std::byte*>(mapped);
  require(mprotect(memory + layout.cases_at, layout.total - layout.cases_at, PROT_READ) == 0,
          "mprotect");
  return memory;
}

// Left alone, the C library would spend the memory limit on stacks as large as the first.
void prepare_for_threads(unsigned threads) {
  pthread_attr_t usual;
  pthread_attr_init(&usual);
  pthread_attr_setstacksize(&usual, wire::thread_stack_bytes);
  pthread_setattr_default_np(&usual);
  mallopt(M_ARENA_MAX, static_cast<int>(threads));
}

void confine(const std::string& guards, std::span<const std::string> readable, bool threads) {
  if (guards.empty()) return;
  prepare_stand_ins();
  drop_privileges();
  limit_files(64, 0);
  if (guards.find('l') != std::string::npos) restrict_files(readable, "", threads);
  if (guards.find('s') != std::string::npos) restrict_system_calls(threads);
}

bool reply_and_wait(wire::CommandCount reply, wire::Command& command) {
  if (write(wire::reply_fd, &reply, sizeof reply) != sizeof reply) return false;
  ssize_t got = 0;
  do {
    got = read(wire::command_fd, &command, sizeof command);
  } while (got < 0 && errno == EINTR);
  return got == sizeof command;
}

// Nothing from here up may catch an entry's exception, or be noexcept. The stack is then still that
// of the throw when the process ends.
[[noreturn]] void serve(Server& server, wire::Status& status) {
  wire::Command command;
  for (wire::CommandCount served = 0; reply_and_wait(served, command); ++served) {
    errno = 0;
    server.serve(command);
  }
  report_error(status, wire::RunnerError::descriptors_lost);
  _exit(1);
}

wire::Status& start(const std::vector<std::string>& arguments, std::optional<Server>& server) {
  die_with(std::stoi(arguments[0]));
  const wire::Extent capacity{std::stoull(arguments[2]), std::stoull(arguments[3])};
  std::byte* memory = map_shared_memory(capacity);
  auto& status = *reinterpret_cast<wire::Status*>(memory);
  close(wire::memory_fd);
  // These were for the loader, which has read them.
  for (const char* name : {"LD_LIBRARY_PATH", "LD_PRELOAD", "GLIBC_TUNABLES"}) unsetenv(name);
  // What an entry printed just before it crashed is what its author most wants to see.
  std::setvbuf(stdout, nullptr, _IONBF, 0);

  server.emplace(Libraries{arguments[7], arguments[8], arguments[1]}, memory, capacity);
  install_crash_handler(status, *server, arguments[8].c_str());
  const auto threads = static_cast<unsigned>(std::stoul(arguments[5]));
  if (threads > 1) prepare_for_threads(threads);
  limit_memory(std::stoull(arguments[4]) + room_for_threads(threads));
  confine(arguments[6], std::span(arguments).subspan(7), threads > 1);
  return status;
}

}  // namespace
}  // namespace pb::runner

int main(int argc, char** argv) {
  if (argc < 10) {
    std::fputs("bench-runner is started by bench; do not run it directly\n", stderr);
    return 2;
  }
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  std::optional<pb::runner::Server> server;
  pb::wire::Status* status = nullptr;
  try {
    status = &pb::runner::start(arguments, server);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 3;
  }
  pb::runner::serve(*server, *status);
}
