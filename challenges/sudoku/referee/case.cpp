#include "challenges/sudoku/referee/case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/common/grid.hpp"
#include "challenges/sudoku/referee/drawing.hpp"
#include "record/json_text.hpp"
#include "scramblers/sudoku/counter.hpp"
#include "support/text.hpp"

namespace pb::sudoku {
namespace {

std::string_view kind_of_group(const Layout& layout, std::uint32_t number) {
  const std::span<const std::uint32_t> group = layout.group(number);
  const Place first = layout.places()[group.front()];
  const Place last = layout.places()[group.back()];
  if (!layout.box()) return "group";
  return first.row == last.row ? "row" : first.column == last.column ? "column" : "box";
}

class SudokuCase final : public SearchCase {
 public:
  SudokuCase(Style style, Cells givens, const SearchLimits& limits, Struck struck)
      : SearchCase(limits),
        style_(std::move(style)),
        givens_(std::move(givens)),
        struck_(std::move(struck)),
        defect_(defect_of(layout(), givens_)),
        posed_(defect_ ? Posed{style_.layout, givens_} : posed(style_.layout, givens_, struck_)) {
    if (!style_.alphabet) style_.alphabet = usual_alphabet(layout().glyphs());
    if (!defect_) return;
    // Only a number can name a glyph that there is not.
    if (!defect_->twin) {
      style_.alphabet = std::make_shared<const Alphabet>(Alphabet::numbers(1, layout().glyphs()));
    }
    illegal_ = {defect_->twin ? "two equal givens in a group" : "a given that is too large",
                "it " + described(*defect_, givens_)};
  }

  void add_arguments(PbCase* c) const override {
    add_quota(c);
    add_puzzles(c, *posed_.layout, posed_.givens, 0);
  }

  [[nodiscard]] CaseText text() const override {
    const auto empty = static_cast<std::size_t>(std::ranges::count(givens_, 0));
    CaseText text{.about = fmt::format("{} with {}", layout().name(),
                                       counted(givens_.size() - empty, "given")),
                  .options = quota().options()};
    const bool is_too_large = defect_ && !defect_->twin;
    const bool is_marked = posed_.layout != style_.layout;
    if (!style_.difficulty.empty()) text.about += fmt::format(", {}", style_.difficulty);
    if (is_marked) text.about += " and pencil marks";
    if (!layout().box() || (is_marked && style_.layout != boxes({3, 3}))) {
      text.puzzle = joined(layout_text({posed_.layout, style_.alphabet}, posed_.givens), "\n");
      text.one_line = replaced(text.puzzle, "\n", " / ");
      return text;
    }
    if (is_marked) {
      text.puzzle = marks_text(style_, givens_, struck_);
    } else if (givens_.size() == 81 && !is_too_large) {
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
  [[nodiscard]] std::vector<CasePtr> simpler() const override { return {}; }

 private:
  [[nodiscard]] const Layout& layout() const { return *style_.layout; }

  [[nodiscard]] std::string described(const Defect& defect,
                                      std::span<const std::uint8_t> cells) const {
    const std::string place = layout().square_name(defect.square);
    if (!defect.twin) {
      return fmt::format("has {} at {}, but the highest glyph is {}", cells[defect.square], place,
                         layout().glyphs());
    }
    return fmt::format(
        "has {} twice in one {}, at {} and {}", style_.alphabet->name_of(cells[defect.square]),
        kind_of_group(layout(), defect.group), layout().square_name(*defect.twin), place);
  }

  [[nodiscard]] std::size_t solution_bytes() const override { return posed_.givens.size(); }

  // The puzzle's own squares.
  [[nodiscard]] std::span<const std::uint8_t> cells_in(Bytes kept) const {
    return view_as<std::uint8_t>(kept).first(givens_.size());
  }

  [[nodiscard]] Count count(std::int64_t limit, std::uint64_t steps) const override {
    return Reduction(*posed_.layout, posed_.givens).count(limit, steps);
  }

  [[nodiscard]] std::optional<std::string> flaw(Bytes kept) const override {
    const std::span<const std::uint8_t> cells = cells_in(kept);
    if (const std::optional<Defect> defect = defect_of(layout(), cells))
      return described(*defect, cells);
    for (std::uint32_t square = 0; square < kept.size(); ++square) {
      const auto glyph = std::to_integer<std::uint8_t>(kept[square]);
      const std::uint8_t given = posed_.givens[square];
      const auto place = [&] { return posed_.layout->square_name(square); };
      if (glyph == 0) return fmt::format("leaves {} empty", place());
      if (given != 0 && given != glyph) {
        return fmt::format("has {} at {}, where {} is given", style_.alphabet->name_of(glyph),
                           place(), style_.alphabet->name_of(given));
      }
      if (square < struck_.size() && (struck_[square] >> (glyph - 1) & 1) != 0) {
        return fmt::format("has {} at {}, which that square's pencil marks do not allow",
                           style_.alphabet->name_of(glyph), place());
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string as_json(Bytes kept) const override {
    return json_quoted(line_text(style_, cells_in(kept)));
  }

  [[nodiscard]] bool is_listed() const override { return style_.is_listed; }

  [[nodiscard]] std::string as_text(Bytes kept) const override {
    if (is_listed()) return loggable(line_text(style_, cells_in(kept)));
    std::vector<std::string> rows = grid_text(style_, cells_in(kept), true);
    for (std::string& row : rows) row = loggable(row);
    return joined(rows, "\n");
  }

  [[nodiscard]] std::vector<Frame> as_frames(Bytes kept) const override {
    if (givens_.empty()) return {};
    return {frame_of(style_, givens_, givens_, "start"),
            frame_of(style_, givens_, cells_in(kept), "solved")};
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    const std::vector<std::uint64_t> masks = candidates(*posed_.layout, posed_.givens);
    for (std::uint32_t square = 0; square < givens_.size(); ++square) {
      if (givens_[square] == 0 && masks[square] == 0)
        return "no glyph is left for " + layout().square_name(square);
    }
    return std::nullopt;
  }

  Style style_;
  Cells givens_;
  Struck struck_;
  std::optional<Defect> defect_;
  Posed posed_;
};

}  // namespace

void add_puzzles(PbCase* c, const Layout& layout, const Cells& givens, std::uint32_t listed) {
  const Box box = layout.is_one_grid() ? *layout.box() : Box{};
  const std::array sizes{layout.glyphs(), layout.squares(), layout.groups(),
                         box.rows,        box.columns,      listed};
  puzzlebench::add_input(c, "sizes", sizes);
  puzzlebench::add_input(c, "givens", givens);
  puzzlebench::add_input(c, "starts", layout.starts());
  puzzlebench::add_input(c, "members", layout.members());
}

CasePtr make_case(Style style, Cells givens, const SearchCase::SearchLimits& limits,
                  Struck struck) {
  return std::make_shared<SudokuCase>(std::move(style), std::move(givens), limits,
                                      std::move(struck));
}

}  // namespace pb::sudoku
