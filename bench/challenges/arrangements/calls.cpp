// Calls an arrangements entry, in the runner, and is its visitor.

#include <puzzlebench/arrangements.h>

#include "challenges/arrangements/messages.hpp"
#include "wire/function_calls.hpp"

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
    wire::append(record, length);
    std::copy_n(word, std::min<std::size_t>(length, a.word_room - sizeof length),
                reinterpret_cast<std::uint8_t*>(record));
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

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto list = host.required<decltype(ListArrangements)>("ListArrangements");
  return wire::function_calls(
      host, "the visitor's memory", [list](wire::Unpacker in, std::span<std::byte> output) {
        const auto a = in.scalars<Arguments>();
        const auto* symbols = in.array<std::uint8_t>(a.symbol_count);
        const auto* last = in.array<std::uint8_t>(a.last_count);
        const Arrangements problem{sizeof problem, a.min_length, a.max_length, a.reuse,
                                   a.symbol_count, a.last_count, symbols,      last};
        Watch watch{{}, a, in.array<std::uint8_t>(0), output.data() + sizeof(Tally)};
        const bool is_plain = a.limit == 0 && a.recorded == 0 && a.wanted_length == no_word;
        const std::int64_t result = list(&problem, is_plain ? add_up : look_closely, &watch);
        std::memcpy(output.data(), &watch.tally, sizeof watch.tally);
        return result;
      });
}

}  // namespace pb::arrangements
