// Calls an exact-cover entry, in the runner.

#include <puzzlebench/exact_cover.h>

#include "challenges/exact-cover/arguments.hpp"
#include "wire/function_calls.hpp"

namespace pb::exact_cover {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto solve = host.required<decltype(SolveExactCover)>("SolveExactCover");
  return wire::function_calls(
      host, "the solutions buffer", [solve](wire::Unpacker in, std::span<std::byte> output) {
        const auto a = in.scalars<Arguments>();
        const auto* starts = in.array<std::uint32_t>(std::size_t{a.options} + 1);
        const auto* items = in.array<std::uint32_t>(starts[a.options]);
        const auto* colours =
            a.has_colours != 0 ? in.array<std::uint32_t>(starts[a.options]) : nullptr;
        const ExactCover problem{sizeof problem, a.primary, a.secondary, a.options,
                                 starts,         items,     colours};
        return solve(&problem, a.limit, wire::buffer_of<std::uint32_t>(output), a.keep);
      });
}

}  // namespace pb::exact_cover
