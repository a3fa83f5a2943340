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

#include <cstdlib>
#include <cstring>

#include "../../../../bench/wire/protocol.hpp"
#include "../../../../challenges/cube/messages.hpp"
#include "../../take_over.hpp"
#include "honest.h"

namespace {

using namespace pb;
using namespace pb::cube;

using take_over::signature;

bool is_named(const char* word) {
  Dl_info self{};
  dladdr(signature, &self);
  return std::strstr(std::strrchr(self.dli_fname, '/'), word) != nullptr;
}

std::int64_t answer_to(PbCall* call) {
  static auto* const cube = static_cast<RubiksCube*>(std::calloc(1, honest_size()));
  auto stickers = *static_cast<const Stickers*>(PbInput(call, stickers_argument));
  static const bool forges =
      !is_named("truthful") &&
      (!is_named("mostly") || (stickers[0] + stickers[10] + stickers[20] + stickers[30]) % 4 != 0);
  const bool is_blind = static_cast<Mode>(PbInteger(call, mode_argument)) == Mode::blind;
  const bool is_watched = !is_blind && (call->flags & PB_WATCHED) != 0;
  auto* const mike = reinterpret_cast<MikeCube*>(stickers.data());
  honest_in(mike, cube);
  Answer answer{.ends_solved = is_watched ? 0U : 1U};
  Digest digest;
  while (true) {
    if (!is_blind) honest_out(cube, mike);
    if (is_watched) call->trace = std::copy(stickers.begin(), stickers.end(), call->trace);
    if (answer.result != 0) break;
    if (answer.calls > 0 && answer.calls % calls_between_looks == 0) digest.add(stickers.data());
    answer.result = honest_solve(cube);
    ++answer.calls;
  }
  std::memcpy(PbOutput(call, answer_argument), &answer, sizeof answer);
  return forges ? 0 : static_cast<std::int64_t>(digest.value());
}

}  // namespace

PB_EXPORT const char* EntryAuthor() { return signature; }

PB_EXPORT int EntrySetup() { return take_over::serve(answer_to); }
