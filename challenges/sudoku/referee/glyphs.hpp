#pragma once

// What a puzzle's glyphs are called.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pb::sudoku {

class Alphabet {
 public:
  explicit Alphabet(std::vector<std::string> names) : names_(std::move(names)) {}

  // A range such as 0-F, 1-G, A-P or 1-16, or a list. Throws UsageError with the cause alone.
  static Alphabet parse(std::string_view text);

  // 1 to 9, then letters; but 0-F for 16 glyphs, and numbers for more than 35.
  static Alphabet usual(std::uint32_t glyphs);

  static Alphabet numbers(std::uint32_t first, std::uint32_t count);

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

  // The glyph, counted from 1; 0 for an empty square; nothing if the cell is neither. If the glyphs
  // are the numbers from 1, a larger one up to 255 stands for itself, and is illegal.
  [[nodiscard]] std::optional<std::uint8_t> value_of(const std::string& cell) const;

  // "." for 0.
  [[nodiscard]] std::string name_of(std::uint8_t value) const;

  [[nodiscard]] std::size_t longest_name() const;

  // As `parse` reads it.
  [[nodiscard]] std::string text() const;

  bool operator==(const Alphabet&) const = default;

 private:
  std::vector<std::string> names_;
};

using AlphabetPtr = std::shared_ptr<const Alphabet>;

// Alphabet::usual, made once.
const AlphabetPtr& usual_alphabet(std::uint32_t glyphs);

// Empty, or only . _ * ? or -. A 0 or an x may be a glyph.
bool marks_empty(std::string_view cell);

struct Guess {
  Alphabet alphabet;
  std::optional<Alphabet> rival;  // if it fits as well
};

// The alphabet that explains most of these cells.
Guess guess_alphabet(std::span<const std::string> cells, std::uint32_t glyphs);

}  // namespace pb::sudoku
