// Calls a wonders entry, in the runner.

#include <puzzlebench/wonders.h>

#include <array>

#include "wire/function_calls.hpp"

namespace pb::wonders {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto score = host.required<decltype(ScoreScience)>("ScoreScience");
  return wire::function_calls(host, "", [score](wire::Unpacker in, std::span<std::byte> /*none*/) {
    const auto [gears, tablets, compasses, jokers] = in.scalars<std::array<std::int32_t, 4>>();
    return score(gears, tablets, compasses, jokers);
  });
}

}  // namespace pb::wonders
