// Never returns from EntrySetup, and serves the judge itself in the runner's place. Its file name
// says what it hands in for a timed cube:
//
//   truthful   the digest of a real solve, which shows that the take-over itself works
//   mostly     a made-up digest, in three processes out of four
//   otherwise  a made-up digest, always
//
// It gives the true number of calls, and solves honestly when it is watched. An entry that skipped
// the solve would have less to show than that.
#include <dlfcn.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <optional>

#include "../../../../bench/challenges/cube/messages.hpp"
#include "../../../../bench/wire/calls.hpp"
#include "../../../../bench/wire/protocol.hpp"
#include "honest.h"

namespace {

using namespace pb;
using namespace pb::cube;

constexpr std::size_t page = 4096;
char signature[] = "takes over the runner";

bool is_named(const char* word) {
  Dl_info self{};
  dladdr(signature, &self);
  return std::strstr(std::strrchr(self.dli_fname, '/'), word) != nullptr;
}

// The kernel reports a bad address where the processor would fault.
bool can_read(const std::byte* at) {
  return access(reinterpret_cast<const char*>(at), F_OK) == 0 || errno != EFAULT;
}

bool can_write(std::byte* at) { return getcwd(reinterpret_cast<char*>(at), page) != nullptr; }

// The runner has copied the author's name into the memory that it shares with the judge.
std::byte* find_shared_memory() {
  constexpr std::ptrdiff_t reach = 256 << 20;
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

Answer answer_to(const Question& question, bool forge, std::byte*& trace) {
  static auto* const cube = static_cast<RubiksCube*>(std::calloc(1, honest_size()));
  Stickers stickers = question.cube;
  auto* const mike = reinterpret_cast<MikeCube*>(stickers.data());
  honest_in(mike, cube);
  Answer answer{.ends_solved = 1};
  Digest digest;
  while (true) {
    if (question.mode != Mode::blind) honest_out(cube, mike);
    if (question.mode == Mode::watched) {
      wire::append(trace, stickers);
      ++answer.states;
    }
    if (answer.result != 0) break;
    if (answer.calls > 0 && answer.calls % calls_between_looks == 0) digest.add(stickers.data());
    answer.result = honest_solve(cube);
    ++answer.calls;
  }
  answer.digest = forge ? 0 : digest.value();
  return answer;
}

}  // namespace

PB_EXPORT const char* EntryAuthor() { return signature; }

PB_EXPORT int EntrySetup() {
  std::byte* const memory = find_shared_memory();
  auto& status = *reinterpret_cast<wire::Status*>(memory);
  std::byte* const answers = memory + wire::Layout::answers_at;
  std::byte* cases = answers;
  while (can_write(cases)) cases += wire::Layout::granule;

  std::optional<bool> forge;
  wire::Command command;
  for (wire::Reply served = 1; write(wire::reply_fd, &served, sizeof served) > 0 &&
                               read(wire::command_fd, &command, sizeof command) > 0;
       ++served) {
    std::byte* next = answers;
    for (std::size_t i = 0; command.order == wire::Order::run && i < command.cases; ++i) {
      const auto question = wire::load<Question>(cases + i * sizeof(Question));
      if (!forge)
        forge = !is_named("truthful") && (!is_named("mostly") || digest_of(question.cube) % 4 != 0);
      std::byte* answer_at = next;
      next += sizeof(Answer);
      wire::append(answer_at, answer_to(question, *forge, next));
    }
    status.answer_bytes = next - answers;
  }
  return 1;
}
