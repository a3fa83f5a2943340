#pragma once

// The work on each of a million 9x9 puzzles, which must take less time than solving one.

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace pb::sudoku {

using Grid81 = std::array<std::uint8_t, 81>;

// Nothing unless the word is surely a puzzle: 81 digits and marks for empty squares.
std::optional<Grid81> listed_puzzle(std::string_view word);

// Each of these has 81 bytes.
bool completes(const std::uint8_t* solution, const std::uint8_t* givens);
void write_digits(const std::uint8_t* solution, char* text);

}  // namespace pb::sudoku
