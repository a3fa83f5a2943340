#include <fmt/format.h>

#include "challenges/common/json.hpp"
#include "challenges/common/number_grid.hpp"
#include "challenges/common/number_lines.hpp"
#include "scramblers/spiral/spiral.hpp"

namespace pb::spiral {
namespace {

CasePtr make_case(std::int32_t rows, std::int32_t columns);

class SpiralCase final : public FunctionCase {
 public:
  SpiralCase(std::int32_t rows, std::int32_t columns) : rows_(rows), columns_(columns) {
    if (rows < 1 || columns < 1) illegal_ = {"a side below 1", "each side must be 1 or more"};
  }

  void add_arguments(PbCase* c) const override {
    PbAddInteger(c, "rows", rows_);
    PbAddInteger(c, "columns", columns_);
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return grid_in({}).rows * grid_in({}).columns * sizeof(std::uint32_t);
  }

  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const override {
    if (returned.value != 1) return not_one(returned.value);
    const NumberGrid grid = grid_in(returned);
    const std::optional<Mismatch> wrong = first_mismatch(grid.rows, grid.columns, grid.cells);
    if (!wrong) return std::nullopt;
    Fault fault = wrong_answer(
        "a cell has the wrong number",
        fmt::format("row {}, column {} has {}", wrong->cell / grid.columns + 1,
                    wrong->cell % grid.columns + 1, written_word(grid.cells[wrong->cell])),
        fmt::format("{} there", wrong->expected));
    fault.frames = grid.faulty(wrong->cell);
    return fault;
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    const NumberGrid grid = grid_in(returned);
    return {.text = fmt::format("{} by {}\n", rows_, columns_) + grid.boxed(),
            .json = json_object({{"cells", grid.json()}}),
            .frames = grid.frames()};
  }

  [[nodiscard]] CaseText text() const override {
    return {fmt::format("{}x{}", rows_, columns_), "rows by columns"};
  }

  [[nodiscard]] Picture picture() const override { return grid_in({}).picture(); }

  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    for (std::int32_t cut = std::max(rows_, columns_) / 2; cut > 0 && !illegal_; cut /= 2) {
      if (cut < rows_ && cut < columns_) calls.push_back(make_case(rows_ - cut, columns_ - cut));
      if (cut < rows_) calls.push_back(make_case(rows_ - cut, columns_));
      if (cut < columns_) calls.push_back(make_case(rows_, columns_ - cut));
    }
    return calls;
  }

 private:
  [[nodiscard]] NumberGrid grid_in(const Returned& returned) const {
    if (illegal_) return {};
    return {static_cast<std::size_t>(rows_), static_cast<std::size_t>(columns_),
            view_as<std::uint32_t>(returned.output)};
  }

  std::int32_t rows_;
  std::int32_t columns_;
};

CasePtr make_case(std::int32_t rows, std::int32_t columns) {
  return std::make_shared<SpiralCase>(rows, columns);
}

using Sides = std::pair<std::int32_t, std::int32_t>;

Maker between(Sides rows, Sides columns) {
  return [=](Random& random) {
    const std::int32_t height = random.between(rows.first, rows.second);
    return make_case(height, random.between(columns.first, columns.second));
  };
}

std::vector<CasePtr> checks(Random& /*random*/) {
  std::vector<CasePtr> calls;
  const auto add_both_ways = [&](std::initializer_list<Sides> shapes) {
    for (const auto& [a, b] : shapes) {
      calls.push_back(make_case(a, b));
      calls.push_back(make_case(b, a));
    }
  };
  for (std::int32_t rows = 1; rows <= 20; ++rows) {
    for (std::int32_t columns = 1; columns <= 20; ++columns)
      calls.push_back(make_case(rows, columns));
  }
  add_both_ways({{1, 70'000},
                 {2, 70'000},
                 {3, 1000},
                 {63, 65},
                 {64, 64},
                 {255, 257},
                 {301, 301},
                 {1000, 1001}});
  add_both_ways({{0, 0}, {0, 5}, {-1, 5}, {-3, -4}, {0, INT32_MAX}, {INT32_MIN, 2}, {-1, -1}});
  return calls;
}

TypedCases read(const TextFile& file, const RefereeOptions& /*options*/) {
  const auto make = [&](std::span<const std::int32_t> sides, const Line& line) {
    NumberGrid::require_size(sides.front(), sides.back(), file, line);
    return make_case(sides.front(), sides.back());
  };
  return read_number_lines(file,
                           {1, 2, "a side, or rows and columns such as 3x4", make, {"row", "col"}});
}

}  // namespace
}  // namespace pb::spiral

pb::Definition pb::definition() {
  using namespace spiral;
  return {.output = {"cells"},
          .suites = {{.name = "mixed",
                      .families = {{"square", between({200, 400}, {200, 400})},
                                   {"wide", between({30, 90}, {1000, 2000})},
                                   {"tall", between({1000, 2000}, {30, 90})}},
                      .slice_cycles = 2,
                      .gate_cycles = 4,
                      .checks = checks}},
          .small = between({4, 6}, {5, 8}),
          .checks = checks,
          .read = spiral::read};
}
