#pragma once

// Scrambles as cubers write them.

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "scramblers/cube/cube.hpp"

namespace pb::cube {

class NotationError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Scramble {
  Cube cube;  // as it is held afterwards, with the faces named by where they then are
  std::optional<std::vector<Turn>> turns;  // unless a wide, slice or whole-cube turn moved centres
  std::size_t length = 0;                  // in moves, with its brackets written out
};

// Throws NotationError.
Scramble parse_scramble(std::u32string_view text);

bool is_prime_mark(char32_t c);

// Whether a scramble can contain this letter.
bool is_notation_letter(char32_t c);

}  // namespace pb::cube
