#pragma once

// Glyphs, squares and groups: all that a Sudoku-like puzzle is, before its givens.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pb::sudoku {

constexpr std::uint32_t most_glyphs = 64;

// For each square: 0 if it is empty, or else its glyph, counted from 1.
using Cells = std::vector<std::uint8_t>;

using Group = std::vector<std::uint32_t>;

struct Place {
  std::uint32_t row = 0;
  std::uint32_t column = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm
  auto operator<=>(const Place&) const = default;
};

struct Box {
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;

  bool operator==(const Box&) const = default;
};

class Layout {
 public:
  // The places are in reading order.
  Layout(std::uint32_t glyphs, std::vector<Place> places);

  // Grids with rows, columns and boxes, which have these top left corners and may overlap.
  static Layout of_grids(std::string name, Box box, const std::vector<Place>& corners);

  // At most `glyphs` distinct squares.
  void add(const Group& group);

  [[nodiscard]] std::uint32_t glyphs() const { return glyphs_; }
  [[nodiscard]] std::uint32_t squares() const { return static_cast<std::uint32_t>(places_.size()); }
  [[nodiscard]] std::uint32_t groups() const {
    return static_cast<std::uint32_t>(starts_.size() - 1);
  }
  [[nodiscard]] std::span<const std::uint32_t> group(std::uint32_t number) const {
    return {members_.data() + starts_[number], members_.data() + starts_[number + 1]};
  }
  [[nodiscard]] const Group& groups_of(std::uint32_t square) const { return groups_of_[square]; }

  // The ABI's group_start and group_squares.
  [[nodiscard]] const std::vector<std::uint32_t>& starts() const { return starts_; }
  [[nodiscard]] const std::vector<std::uint32_t>& members() const { return members_; }

  [[nodiscard]] std::uint32_t rows() const { return rows_; }
  [[nodiscard]] std::uint32_t columns() const { return columns_; }
  [[nodiscard]] const std::vector<Place>& places() const { return places_; }
  [[nodiscard]] std::optional<std::uint32_t> square_at(Place place) const;

  // "r1c2".
  [[nodiscard]] std::string square_name(std::uint32_t square) const;

  [[nodiscard]] const std::string& name() const { return name_; }

  // Nothing unless the groups are just those that `of_grids` makes.
  [[nodiscard]] const std::optional<Box>& box() const { return box_; }
  [[nodiscard]] bool is_one_grid() const { return box_ && rows_ == glyphs_; }

 private:
  std::uint32_t glyphs_;
  std::vector<Place> places_;
  std::uint32_t rows_ = 0;
  std::uint32_t columns_ = 0;
  std::vector<std::uint32_t> square_at_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<std::uint32_t> members_;
  std::vector<Group> groups_of_;
  std::string name_ = "own layout";
  std::optional<Box> box_;
};

using LayoutPtr = std::shared_ptr<const Layout>;

// As square as it can be, and never taller than it is wide. Nothing for a prime, or past 64.
std::optional<Box> usual_box(std::size_t side);

// Each of these is made once.
LayoutPtr boxes(Box box);
LayoutPtr samurai();
LayoutPtr hexamurai();
LayoutPtr diagonal();  // 9x9, and each diagonal is a group too
LayoutPtr jigsaw();    // 9x9, with crooked regions for boxes

std::vector<Place> rectangle(std::uint32_t rows, std::uint32_t columns);

// For each square, bit g - 1 is set if no square of its groups has glyph g.
std::vector<std::uint64_t> candidates(const Layout& layout, std::span<const std::uint8_t> cells);

// What makes cells illegal: a glyph that the layout does not have, or one twice in a group.
struct Defect {
  std::uint32_t square;
  std::optional<std::uint32_t> twin;  // an earlier square of `group` with the same glyph
  std::uint32_t group = 0;
};

std::optional<Defect> defect_of(const Layout& layout, std::span<const std::uint8_t> cells);

}  // namespace pb::sudoku
