// The process in which a package's referee runs; workload/messages.hpp tells the whole story.
//
//   bench-referee JUDGE_PID MEMORY_BYTES GUARDS FOLDER [READABLE...]
//
// It works in FOLDER, which is the package's. GUARDS is as for bench-runner.

#include <malloc.h>
#include <unistd.h>

#include <cstdio>

#include "referee/board.hpp"
#include "referee/service.hpp"
#include "runner/confine.hpp"
#include "wire/descriptors.hpp"

namespace pb::referee {
namespace {

// The judge has gone if either of these two fails.
void send_whole(std::string_view bytes, int file) {
  while (!bytes.empty()) {
    const ssize_t sent = wire::send_with_file(referee_socket_fd, bytes, std::exchange(file, -1));
    if (sent <= 0) _exit(0);
    bytes.remove_prefix(sent);
  }
}

Descriptor receive_whole(void* buffer, std::size_t bytes) {
  int file = -1;
  if (wire::receive_with_file(referee_socket_fd, buffer, bytes, MSG_WAITALL, file) !=
      static_cast<ssize_t>(bytes))
    _exit(0);
  return Descriptor(file);
}

MessageWriter start_reply(const std::optional<std::string>& rejection) {
  MessageWriter reply;
  reply(std::uint64_t{}, rejection);
  return reply;
}

void send_reply(MessageWriter& reply, int file = -1) {
  store(reinterpret_cast<std::byte*>(reply.bytes.data()),
        std::uint64_t{reply.bytes.size() - sizeof(std::uint64_t)});
  send_whole(reply.bytes, file);
}

// Nothing is caught here, so an exception ends the process where it was thrown.
[[noreturn]] void serve() {
  board().reject = [](const std::string& why) {
    MessageWriter reply = start_reply(why);
    send_reply(reply);
    _exit(0);
  };
  Service service;
  for (;;) {
    std::uint64_t length = 0;
    Descriptor file = receive_whole(&length, sizeof length);
    std::string bytes(length, '\0');
    receive_whole(bytes.data(), bytes.size());
    MessageReader request(bytes);
    MessageWriter reply = start_reply(std::nullopt);
    const int result = service.answer(request, std::move(file), reply);
    send_reply(reply, result);
  }
}

void confine_self(const std::vector<std::string>& arguments) {
  // Cases come and go by the thousand, and giving their memory back each time costs more than they
  // do.
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  runner::die_with(std::stoi(arguments[0]));
  static const auto* const status =
      new std::shared_ptr(map_shared(Descriptor(referee_status_fd).get(), sizeof(RefereeStatus)));
  install_crash_report(*reinterpret_cast<RefereeStatus*>(status->get()));
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  runner::require(chdir(arguments[3].c_str()) == 0, "chdir");
  // AddressSanitizer cannot live under a limit.
  runner::limit_referee(PB_SANITIZED ? UINT64_MAX : std::stoull(arguments[1]));
  const std::string& guards = arguments[2];
  if (!guards.empty()) {
    runner::drop_privileges();
    runner::limit_files(8192, std::stoull(arguments[1]));
  }
  if (guards.find('l') != std::string::npos)
    runner::restrict_files(std::span(arguments).subspan(3), arguments[3]);
  if (guards.find('s') != std::string::npos) runner::restrict_referee_calls();
}

}  // namespace
}  // namespace pb::referee

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): see `serve`
  if (argc < 5) {
    std::fputs("bench-referee is started by bench; do not run it directly\n", stderr);
    return 2;
  }
  pb::referee::confine_self({argv + 1, argv + argc});
  pb::referee::serve();
}
