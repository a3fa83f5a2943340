#include "challenges/sudoku/referee/pencil_marks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "support/text.hpp"

namespace pb::sudoku {
namespace {

using Words = std::vector<std::string_view>;

Words words_in(const Line& line) { return words_of(line.text, " \t|!/"); }

std::size_t root_of(std::size_t number) {
  return static_cast<std::size_t>(std::sqrt(static_cast<double>(number)));
}

bool has_letter(std::string_view word) {
  return std::ranges::any_of(word, [](unsigned char c) { return std::isalpha(c) != 0; });
}

// Several different characters, which are among the usual ones for so many glyphs. From 10 glyphs
// on, it takes a letter to tell them from a number.
bool is_plainly_marks(std::string_view word, std::size_t glyphs) {
  constexpr std::string_view order = "0123456789abcdefghijklmnopqrstuvwxyz";
  if (word.size() < 2 || word.size() > glyphs || (glyphs > 9 && !has_letter(word))) return false;
  const std::string_view usual = glyphs > 9 ? order.substr(0, glyphs + 1) : order.substr(1, glyphs);
  const std::string lower = lower_case(word);
  return std::ranges::all_of(lower, [&](char c) {
    return usual.find(c) != std::string_view::npos && std::ranges::count(lower, c) == 1;
  });
}

// The characters of some rows, in which each square has a run of places or else a block of them.
class Places {
 public:
  Places(std::span<const Row> rows, const Style& style, bool in_blocks)
      : rows_(rows), style_(style), in_blocks_(in_blocks) {}

  // Throws UsageError if all but a few marks are in their places.
  [[nodiscard]] std::optional<PlacedMarks> read(const TextFile& file) const {
    const Layout& layout = *style_.layout;
    const std::size_t all = std::size_t{layout.squares()} * layout.glyphs();
    PlacedMarks placed{style_, 0, std::vector<std::uint64_t>(layout.squares())};
    std::size_t at = 0;
    std::size_t marks = 0;
    std::size_t strays = 0;
    std::pair<Line, std::string> complaint;
    for (; at < all; ++placed.rows) {
      if (placed.rows == rows_.size()) return std::nullopt;
      const Row& row = rows_[placed.rows];
      if (row.cells.size() != rows_[0].cells.size() || row.cells.size() > all - at)
        return std::nullopt;
      for (const std::string& cell : row.cells) {
        const auto [square, glyph] = meaning_of(at++);
        const std::optional<std::uint8_t> value = style_.alphabet->value_of(cell);
        if (value == glyph) {
          placed.marks[square] |= std::uint64_t{1} << (glyph - 1);
          ++marks;
        } else if (value != 0 && ++strays == 1) {
          complaint = {
              row.line,
              fmt::format("these look like pencil marks, but {} has {} in the place for {}",
                          layout.square_name(square), cited(cell),
                          style_.alphabet->name_of(glyph))};
        }
        if (strays > layout.glyphs() / 2) return std::nullopt;
      }
    }
    // So few could as well be the givens of one large grid, or of several small ones.
    if (marks <= (placed.rows == 1 ? root_of(all) : layout.squares())) return std::nullopt;
    if (strays > 0) file.refuse(complaint.first, complaint.second);
    return placed;
  }

 private:
  [[nodiscard]] std::pair<std::uint32_t, std::uint8_t> meaning_of(std::size_t at) const {
    const std::size_t glyphs = style_.layout->glyphs();
    std::size_t square = at / glyphs;
    std::size_t glyph = at % glyphs;
    if (in_blocks_) {
      const std::size_t side = root_of(glyphs);
      const std::size_t row = at / (side * glyphs);
      const std::size_t column = at % (side * glyphs);
      square = row / side * glyphs + column / side;
      glyph = row % side * side + column % side;
    }
    return {static_cast<std::uint32_t>(square), static_cast<std::uint8_t>(glyph + 1)};
  }

  std::span<const Row> rows_;
  const Style& style_;
  bool in_blocks_;
};

}  // namespace

bool has_words_of_marks(std::span<const Line> lines, const Style& known) {
  if (known.alphabet && known.alphabet->longest_name() > 1) return false;
  std::map<std::size_t, int> lines_with;
  for (const Line& line : lines) {
    const Words words = words_in(line);
    const bool is_whole = words.size() > most_glyphs;
    const std::size_t glyphs = known.layout ? known.layout->glyphs()
                               : is_whole   ? root_of(words.size())
                                            : words.size();
    if (words.size() < std::max<std::size_t>(glyphs, 4)) continue;
    // Words of one length may be the boxes of a wider grid.
    const auto is_like_first = [&](std::string_view word) {
      return word.size() == words[0].size();
    };
    if (!is_whole && std::ranges::all_of(words, is_like_first)) continue;
    const auto is_marks = [&](std::string_view word) {
      return known.alphabet ? word.size() > 1 && marks_in(std::string(word), *known.alphabet)
                            : is_plainly_marks(word, glyphs);
    };
    if (std::ranges::any_of(words, is_marks) && (is_whole || ++lines_with[words.size()] == 2))
      return true;
  }
  return false;
}

bool is_row_of_marks(const Line& line) {
  const Words words = words_in(line);
  const auto is_spelt = [](std::string_view word) {
    return std::ranges::any_of(word, [](char c) { return c > 'g' && c < 'x'; });
  };
  // A square's marks have no gaps, unless each glyph has a place.
  const auto has_gaps = [](std::string_view word) {
    return !marks_empty(word) && word.find_first_of("._") != std::string_view::npos;
  };
  return words.size() >= 4 && std::ranges::count_if(words, is_spelt) < 2 &&
         std::ranges::count_if(words, has_gaps) < 2;
}

bool are_marks(std::span<const std::string> cells, std::uint32_t glyphs, const AlphabetPtr& known) {
  if (known && known->longest_name() > 1) return false;
  // One alone is more likely a slip of the finger.
  return std::ranges::count_if(cells, [&](const std::string& cell) {
           return known ? to_utf32(cell).size() > 1 && marks_in(cell, *known)
                        : is_plainly_marks(cell, glyphs);
         }) > 1;
}

std::optional<std::uint64_t> marks_in(const std::string& cell, const Alphabet& alphabet) {
  std::uint64_t marks = 0;
  for (const char32_t c : to_utf32(cell)) {
    const std::uint8_t glyph = alphabet.value_of(to_utf8(c)).value_or(0);
    if (glyph == 0 || glyph > alphabet.size() || (marks >> (glyph - 1) & 1) != 0)
      return std::nullopt;
    marks |= std::uint64_t{1} << (glyph - 1);
  }
  return marks == 0 ? std::nullopt : std::optional(marks);
}

std::optional<PlacedMarks> take_placed_marks(const TextFile& file, std::span<const Row> rows,
                                             const Style& known) {
  Style style = known;
  if (!style.layout) style.layout = boxes({3, 3});
  const std::size_t glyphs = style.layout->glyphs();
  if (!style.alphabet) style.alphabet = usual_alphabet(style.layout->glyphs());
  const std::size_t width = rows[0].cells.size();
  if (glyphs < 2 || style.alphabet->size() != glyphs || width == 0 || width % glyphs != 0 ||
      width * rows.size() < glyphs * style.layout->squares()) {
    return std::nullopt;
  }
  const std::size_t side = root_of(glyphs);
  const bool may_be_blocks =
      style.layout->is_one_grid() && side * side == glyphs && width == side * glyphs;
  std::optional<PlacedMarks> placed = Places(rows, style, false).read(file);
  return placed || !may_be_blocks ? placed : Places(rows, style, true).read(file);
}

}  // namespace pb::sudoku
