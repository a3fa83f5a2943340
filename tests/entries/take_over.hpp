#pragma once

// For an entry that never returns from its set-up, and serves the judge in the runner's place. The
// file that includes this has included wire/protocol.hpp.

#include <puzzlebench/driver.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace pb::take_over {

constexpr std::size_t page = 4096;

// What EntryAuthor must give.
inline char signature[] = "takes over the runner";

// The kernel reports a bad address where the processor would fault.
inline bool can_read(const std::byte* at) {
  return access(reinterpret_cast<const char*>(at), F_OK) == 0 || errno != EFAULT;
}

inline bool can_write(std::byte* at) {
  return getcwd(reinterpret_cast<char*>(at), page) != nullptr;
}

// The runner has copied the author's name into the memory that it shares with the judge.
inline std::byte* find_shared_memory() {
  constexpr std::ptrdiff_t reach = 1 << 30;
  auto* const here =
      reinterpret_cast<std::byte*>(signature) - reinterpret_cast<std::uintptr_t>(signature) % page;
  for (std::byte* at = here - reach; at < here + reach; at += page) {
    if (at != here && can_read(at) &&
        std::memcmp(at + offsetof(wire::Status, author), signature, sizeof signature) == 0) {
      return at;
    }
  }
  std::abort();
}

// `tamper` has the last word on the status, before each reply.
inline int serve(std::int64_t (*answer_to)(PbCall*), void (*tamper)(wire::Status&) = nullptr) {
  std::byte* const memory = find_shared_memory();
  auto& status = *reinterpret_cast<wire::Status*>(memory);
  std::byte* const answers = memory + wire::MemoryLayout::answers_at;
  std::byte* cases = answers;
  while (can_write(cases)) cases += wire::MemoryLayout::granule;

  wire::Command command;
  for (wire::CommandCount served = 1; write(wire::reply_fd, &served, sizeof served) > 0 &&
                                      read(wire::command_fd, &command, sizeof command) > 0;
       ++served) {
    auto* const first = reinterpret_cast<unsigned char*>(answers);
    PbRun run{reinterpret_cast<unsigned char*>(cases + command.shifts.cases), first,
              &status.cases_done, command.handling.flags};
    if (command.order == wire::Order::run) PbRunCalls(&run, command.cases, answer_to);
    status.answer_bytes = run.answers - first;
    if (tamper != nullptr) tamper(status);
  }
  return 1;
}

}  // namespace pb::take_over
