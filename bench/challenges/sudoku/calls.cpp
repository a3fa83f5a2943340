// Calls a sudoku entry, in the runner.

#include <puzzlebench/sudoku.h>

#include "challenges/sudoku/arguments.hpp"
#include "wire/function_calls.hpp"

namespace pb::sudoku {

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  const auto solve = host.required<decltype(SolveSudoku)>("SolveSudoku");
  return wire::function_calls(
      host, "the solutions buffer", [solve](wire::Unpacker in, std::span<std::byte> output) {
        const auto a = in.scalars<Arguments>();
        const auto* givens = in.array<std::uint8_t>(a.squares);
        const auto* starts = in.array<std::uint32_t>(std::size_t{a.groups} + 1);
        // Nothing follows, so the length does not matter, and `starts` stays out of the cache.
        const auto* members = in.array<std::uint32_t>(0);
        const SudokuLayout layout{sizeof layout, a.glyphs, a.squares,  a.groups,
                                  starts,        members,  a.box_rows, a.box_cols};
        return solve(&layout, givens, a.limit, wire::buffer_of<std::uint8_t>(output), a.keep);
      });
}

}  // namespace pb::sudoku
