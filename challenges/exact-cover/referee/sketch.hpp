#pragma once

// A board or some pieces, drawn with characters or in a spreadsheet.

#include <map>

#include "scramblers/exact-cover/polyomino.hpp"
#include "support/text_file.hpp"

namespace pb::exact_cover {

class Sketch {
 public:
  // A gap in the lines' numbers is an empty row.
  explicit Sketch(std::span<const Line> lines);

  // Whether a blank stands between every two symbols, as in ". . .".
  [[nodiscard]] bool is_spaced() const;
  void close_up();

  [[nodiscard]] std::map<char32_t, Squares> by_symbol() const;

  // Each run of one symbol that hangs together, in reading order. Beside other symbols, dots are
  // the background.
  [[nodiscard]] std::vector<Polyomino> pieces() const;

 private:
  std::map<Square, char32_t> symbols_;
};

}  // namespace pb::exact_cover
