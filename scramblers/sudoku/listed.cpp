#include "scramblers/sudoku/listed.hpp"

#include <cstring>

namespace pb::sudoku {
namespace {

using Sixteen = std::uint8_t __attribute__((vector_size(16)));

// The last overlaps the one before it.
constexpr std::array<int, 6> sixteens{0, 16, 32, 48, 64, 65};

Sixteen sixteen_at(const void* bytes, int at) {
  Sixteen values;
  std::memcpy(&values, static_cast<const char*>(bytes) + at, sizeof values);
  return values;
}

bool has_any(Sixteen values) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &values, sizeof values);
  return (halves[0] | halves[1]) != 0;
}

Sixteen where(auto comparison) { return reinterpret_cast<Sixteen>(comparison); }

}  // namespace

std::optional<Grid81> listed_puzzle(std::string_view word) {
  // Pencil marks can be written with a place for each glyph, 81 to a line.
  static constexpr Grid81 own_places = [] {
    Grid81 glyphs{};
    for (std::size_t i = 0; i < glyphs.size(); ++i)
      glyphs[i] = static_cast<std::uint8_t>(i % 9 + 1);
    return glyphs;
  }();
  Grid81 givens;
  if (word.size() != givens.size()) return std::nullopt;
  Sixteen strays{};
  Sixteen zeros{};
  Sixteen marks{};
  Sixteen misplaced{};
  for (const int at : sixteens) {
    const Sixteen text = sixteen_at(word.data(), at);
    const Sixteen is_digit = where(text - '0' <= 9);
    const Sixteen is_mark =
        where((text == '.') | (text == '_') | (text == '*') | (text == '?') | (text == '-'));
    const Sixteen values = (text - '0') & is_digit;
    strays |= ~(is_digit | is_mark);
    zeros |= where(text == '0');
    marks |= is_mark;
    misplaced |= values & where(values != sixteen_at(own_places.data(), at));
    std::memcpy(&givens[at], &values, sizeof values);
  }
  // Beside other marks for an empty square, 0 may be a glyph.
  if (has_any(strays) || (has_any(zeros) && has_any(marks)) || !has_any(misplaced))
    return std::nullopt;
  return givens;
}

bool completes(const std::uint8_t* solution, const std::uint8_t* givens) {
  Sixteen wrong{};
  for (const int at : sixteens) {
    const Sixteen glyphs = sixteen_at(solution, at);
    const Sixteen given = sixteen_at(givens, at);
    wrong |= where((glyphs - 1 > 8) | ((given != 0) & (given != glyphs)));
  }
  if (has_any(wrong)) return false;

  // Each word holds three sets of glyphs: those of one triad's three squares, or columns.
  constexpr std::uint32_t all = 0x3fe;
  constexpr std::uint32_t all_three = all | all << 10 | all << 20;
  const auto joined = [](std::uint32_t sets) { return (sets | sets >> 10 | sets >> 20) & all; };
  std::uint32_t everywhere = all;
  std::array<std::uint32_t, 3> columns{};
#pragma GCC unroll 3
  for (int band = 0; band < 3; ++band) {
    std::array<std::uint32_t, 3> boxes{};
#pragma GCC unroll 3
    for (int row = 0; row < 3; ++row) {
      std::uint32_t in_row = 0;
#pragma GCC unroll 3
      for (int stack = 0; stack < 3; ++stack, solution += 3) {
        const std::uint32_t triad =
            1U << solution[0] | 1U << 10 << solution[1] | 1U << 20 << solution[2];
        in_row |= triad;
        boxes[stack] |= triad;
      }
      everywhere &= joined(in_row);
    }
#pragma GCC unroll 3
    for (int stack = 0; stack < 3; ++stack) {
      everywhere &= joined(boxes[stack]);
      columns[stack] |= boxes[stack];
    }
  }
  return everywhere == all && (columns[0] & columns[1] & columns[2]) == all_three;
}

void write_digits(const std::uint8_t* solution, char* text) {
  for (const int at : sixteens) {
    const Sixteen digits = sixteen_at(solution, at) + '0';
    std::memcpy(text + at, &digits, sizeof digits);
  }
}

}  // namespace pb::sudoku
