#include "challenges/sudoku/call.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/function/grid.hpp"
#include "challenges/sudoku/arguments.hpp"
#include "challenges/sudoku/drawing.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

const AlphabetPtr& usual_alphabet(std::uint32_t glyphs) {
  static std::array<AlphabetPtr, most_glyphs + 1> made;
  if (!made[glyphs]) made[glyphs] = std::make_shared<const Alphabet>(Alphabet::usual(glyphs));
  return made[glyphs];
}

std::string_view kind_of_group(const Layout& layout, std::uint32_t number) {
  const std::span<const std::uint32_t> group = layout.group(number);
  const Place first = layout.places()[group.front()];
  const Place last = layout.places()[group.back()];
  if (!layout.box()) return "group";
  return first.row == last.row ? "row" : first.column == last.column ? "column" : "box";
}

class SudokuCall final : public SearchCall {
 public:
  SudokuCall(Style style, Cells givens, const Terms& terms)
      : SearchCall(terms),
        style_(std::move(style)),
        givens_(std::move(givens)),
        defect_(defect_of(layout(), givens_)) {
    if (!style_.alphabet) style_.alphabet = usual_alphabet(layout().glyphs());
    if (!defect_) return;
    // Only a number can name a glyph that there is not.
    if (!defect_->twin) {
      style_.alphabet = std::make_shared<const Alphabet>(Alphabet::numbers(1, layout().glyphs()));
    }
    illegal_ = {defect_->twin ? "two equal givens in a group" : "a given that is too large",
                "it " + described(*defect_, givens_)};
  }

  void pack(Packer& packer) const override {
    const Box box = layout().is_one_grid() ? *layout().box() : Box{};
    packer.scalars(Arguments{quota().limit, quota().keep, layout().glyphs(), layout().squares(),
                             layout().groups(), static_cast<std::uint16_t>(box.rows),
                             static_cast<std::uint16_t>(box.columns)});
    packer.array(givens_);
    packer.array(layout().starts());
    packer.array(layout().members());
  }

  [[nodiscard]] CaseText text() const override {
    const auto empty = static_cast<std::size_t>(std::ranges::count(givens_, 0));
    CaseText text{.about = fmt::format("{} with {}", layout().name(),
                                       counted(givens_.size() - empty, "given")),
                  .options = quota().options()};
    const bool is_too_large = defect_ && !defect_->twin;
    if (!layout().box()) {
      text.puzzle = joined(layout_text(style_, givens_), "\n");
      text.one_line = replaced(text.puzzle, "\n", " / ");
      return text;
    }
    if (givens_.size() == 81 && !is_too_large) {
      text.puzzle = line_text(style_, givens_);
    } else {
      text.puzzle = joined(grid_text(style_, givens_, true), "\n");
      for (const std::string& row : grid_text(style_, givens_, false)) {
        text.one_line.append(text.one_line.empty() ? "" : " / ").append(trimmed(row));
      }
    }
    if (*style_.alphabet != *usual_alphabet(layout().glyphs()) && !is_too_large) {
      text.options += " --glyphs " + shell_quoted(style_.alphabet->text());
    }
    return text;
  }

  [[nodiscard]] Picture picture() const override {
    if (givens_.empty()) return {};
    Frame frame = frame_of(style_, givens_, givens_, "start");
    if (defect_) {
      frame.fills[defect_->square] = tint::wrong;
      frame.fills[defect_->twin.value_or(defect_->square)] = tint::wrong;
    }
    return {scene_of(style_), {frame}};
  }

  // With fewer givens, a puzzle only gets harder.
  [[nodiscard]] std::vector<CallPtr> simpler() const override { return {}; }

 private:
  [[nodiscard]] const Layout& layout() const { return *style_.layout; }

  [[nodiscard]] std::string described(const Defect& defect,
                                      std::span<const std::uint8_t> cells) const {
    const std::string place = layout().square_name(defect.square);
    if (!defect.twin) {
      return fmt::format("has {} at {}, but the glyphs end at {}", cells[defect.square], place,
                         layout().glyphs());
    }
    return fmt::format(
        "has {} twice in one {}, at {} and {}", style_.alphabet->name_of(cells[defect.square]),
        kind_of_group(layout(), defect.group), layout().square_name(*defect.twin), place);
  }

  [[nodiscard]] std::size_t solution_bytes() const override { return givens_.size(); }

  [[nodiscard]] Count count(std::int64_t limit, std::uint64_t steps) const override {
    return Reduction(layout(), givens_).count(limit, steps);
  }

  [[nodiscard]] std::optional<std::string> flaw(Bytes kept) const override {
    const std::span<const std::uint8_t> cells = view_as<std::uint8_t>(kept);
    if (const std::optional<Defect> defect = defect_of(layout(), cells))
      return described(*defect, cells);
    for (std::uint32_t square = 0; square < cells.size(); ++square) {
      if (cells[square] == 0) return fmt::format("leaves {} empty", layout().square_name(square));
      if (givens_[square] == 0 || givens_[square] == cells[square]) continue;
      return fmt::format("has {} at {}, where {} is given", style_.alphabet->name_of(cells[square]),
                         layout().square_name(square), style_.alphabet->name_of(givens_[square]));
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string as_json(Bytes kept) const override {
    return json_quoted(line_text(style_, view_as<std::uint8_t>(kept)));
  }

  [[nodiscard]] std::string as_text(Bytes kept) const override {
    std::vector<std::string> rows = grid_text(style_, view_as<std::uint8_t>(kept), true);
    for (std::string& row : rows) row = loggable(row);
    return joined(rows, "\n");
  }

  [[nodiscard]] std::vector<Frame> as_frames(Bytes kept) const override {
    if (givens_.empty()) return {};
    return {frame_of(style_, givens_, givens_, "start"),
            frame_of(style_, givens_, view_as<std::uint8_t>(kept), "solved")};
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    const std::vector<std::uint64_t> masks = candidates(layout(), givens_);
    for (std::uint32_t square = 0; square < givens_.size(); ++square) {
      if (givens_[square] == 0 && masks[square] == 0)
        return "no glyph is left for " + layout().square_name(square);
    }
    return std::nullopt;
  }

  Style style_;
  Cells givens_;
  std::optional<Defect> defect_;
};

}  // namespace

CallPtr make_call(Style style, Cells givens, const SearchCall::Terms& terms) {
  return std::make_shared<SudokuCall>(std::move(style), std::move(givens), terms);
}

}  // namespace pb::sudoku
