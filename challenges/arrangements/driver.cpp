// Calls an arrangements entry, and is its visitor.

#include <puzzlebench/arrangements.h>
#include <puzzlebench/driver.h>

#include <algorithm>
#include <cstring>

#include "challenges/arrangements/messages.hpp"

namespace pb::arrangements {
namespace {

struct Watch {
  Tally tally;
  Arguments arguments;
  const std::uint8_t* wanted;
  std::byte* records;
};

// One aligned copy serves every timed case, so that its place in memory treats all entries alike.
[[gnu::aligned(64)]] int add_up(void* context, const std::uint8_t* word, std::uint32_t length) {
  Watch& watch = *static_cast<Watch*>(context);
  ++watch.tally.visits;
  watch.tally.hash += hash_of(word, length, watch.arguments.key);
  return 0;
}

int look_closely(void* context, const std::uint8_t* word, std::uint32_t length) {
  auto& [tally, a, wanted, records] = *static_cast<Watch*>(context);
  if (tally.visits < a.recorded) {
    std::byte* record = records + tally.visits * a.word_room;
    std::memcpy(record, &length, sizeof length);
    std::copy_n(word, std::min<std::size_t>(length, a.word_room - sizeof length),
                reinterpret_cast<std::uint8_t*>(record + sizeof length));
  }
  add_up(context, word, length);
  if (tally.stopped_at != 0) return 1;
  tally.found = length == a.wanted_length && std::equal(word, word + length, wanted) ? 1 : 0;
  if (tally.found == 0 && tally.visits != a.limit) return 0;
  tally.stopped_at = tally.visits;
  // Any nonzero value means stop.
  return tally.found != 0 ? -1 : 256;
}

}  // namespace
}  // namespace pb::arrangements

PB_DRIVER(ListArrangements, call) {
  using namespace pb::arrangements;
  const auto bytes = [&](int input) {
    return static_cast<const std::uint8_t*>(PbInput(call, input));
  };
  const Arguments a = *static_cast<const Arguments*>(PbInput(call, 0));
  auto* const output = static_cast<std::byte*>(PbOutput(call, 4));
  const Arrangements problem{sizeof problem, a.min_length, a.max_length, a.reuse,
                             a.symbol_count, a.last_count, bytes(1),     bytes(2)};
  Watch watch{{}, a, bytes(3), output + sizeof(Tally)};
  const bool is_plain = a.limit == 0 && a.recorded == 0 && a.wanted_length == no_word;
  const std::int64_t result = entry(&problem, is_plain ? add_up : look_closely, &watch);
  std::memcpy(output, &watch.tally, sizeof watch.tally);
  return result;
}
