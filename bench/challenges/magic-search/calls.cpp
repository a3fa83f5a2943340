// Calls a magic-search entry, in the runner.

#include <puzzlebench/magic_search.h>

#include "challenges/magic-search/arguments.hpp"
#include "wire/function_calls.hpp"

namespace pb::magic_search {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto find = host.required<decltype(FindMagicSquares)>("FindMagicSquares");
  return wire::function_calls(host, "the squares buffer",
                              [find](wire::Unpacker in, std::span<std::byte> output) {
                                const auto a = in.scalars<Arguments>();
                                return find(a.order, in.array<std::uint32_t>(a.cells), a.limit,
                                            wire::buffer_of<std::uint32_t>(output), a.keep);
                              });
}

}  // namespace pb::magic_search
