#include "challenges/magic-search/referee/case.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/common/number_grid.hpp"
#include "scramblers/magic/square.hpp"
#include "support/text.hpp"

namespace pb::magic_search {
namespace {

std::optional<FunctionCase::Illegality> illegality_of(std::size_t order, const Cells& givens) {
  if (order == 0) return {{"an order below 1", "the order must be 1 or more"}};
  std::vector<std::optional<std::size_t>> cell_with(givens.size() + 1);
  for (std::size_t cell = 0; cell < givens.size(); ++cell) {
    const std::uint32_t given = givens[cell];
    if (given > givens.size()) {
      return {{"a given that is too large",
               fmt::format("{} has {}, but the numbers end at {}", magic::cell_name(order, cell),
                           given, givens.size())}};
    }
    if (const auto first = std::exchange(cell_with[given], cell); first && given != 0) {
      return {{"a repeated given",
               fmt::format("{} is at both {} and {}", given, magic::cell_name(order, *first),
                           magic::cell_name(order, cell))}};
    }
  }
  return std::nullopt;
}

class SquaresCase final : public SearchCase {
 public:
  SquaresCase(std::int32_t order, Cells givens, const SearchLimits& limits)
      : SearchCase(limits), order_(order), side_(std::max(order, 0)), givens_(std::move(givens)) {
    illegal_ = illegality_of(side_, givens_);
  }

  void add_arguments(PbCase* c) const override {
    add_quota(c);
    PbAddInteger(c, "order", order_);
    puzzlebench::add_input(c, "givens", givens_);
  }

  [[nodiscard]] CaseText text() const override {
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(givens_, [](std::uint32_t given) { return given != 0; }));
    CaseText text{std::to_string(order_),
                  fmt::format("order {} with {}", order_, counted(count, "given")), "",
                  quota().options()};
    if (count == 0) return text;

    std::vector<std::string> rows(side_);
    for (std::size_t cell = 0; cell < givens_.size(); ++cell) {
      const std::string given = givens_[cell] == 0 ? "." : std::to_string(givens_[cell]);
      rows[cell / side_] += fmt::format("{}{:>2}", cell % side_ == 0 ? "" : " ", given);
    }
    // Without the bars, one number is an order.
    if (side_ == 1) rows[0] = "|" + rows[0] + " |";
    text.puzzle = joined(rows, "\n");
    text.one_line = trimmed(replaced(joined(rows, " / "), "  ", " "));
    return text;
  }

  [[nodiscard]] Picture picture() const override {
    return NumberGrid{side_, side_, givens_}.picture();
  }

  // An illegal grid is simpler with fewer givens. A legal one only gets harder.
  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    for (std::size_t cell = 0; illegal_ && side_ <= 3 && cell < givens_.size(); ++cell) {
      Cells fewer = givens_;
      if (std::exchange(fewer[cell], 0) == 0) continue;
      calls.push_back(make_case(order_, std::move(fewer), {quota(), effort::brief}));
    }
    return calls;
  }

 private:
  [[nodiscard]] NumberGrid square_in(Bytes kept) const {
    return {side_, side_, view_as<std::uint32_t>(kept)};
  }

  [[nodiscard]] std::size_t solution_bytes() const override {
    return givens_.size() * sizeof(std::uint32_t);
  }

  [[nodiscard]] Count count(std::int64_t limit, std::uint64_t steps) const override {
    return count_completions(side_, givens_, limit, steps);
  }

  [[nodiscard]] std::optional<std::string> flaw(Bytes kept) const override {
    const std::span<const std::uint32_t> cells = square_in(kept).cells;
    if (const auto flaw = magic::flaw_of(side_, cells)) return "is not magic: " + flaw->place;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (givens_[cell] == 0 || givens_[cell] == cells[cell]) continue;
      return fmt::format("has {} at {}, where {} is given", cells[cell],
                         magic::cell_name(side_, cell), givens_[cell]);
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string as_json(Bytes kept) const override { return square_in(kept).json(); }

  [[nodiscard]] std::string as_text(Bytes kept) const override {
    return fmt::format("{}\nmagic sum {}", square_in(kept).boxed(), magic::magic_sum(side_));
  }

  [[nodiscard]] std::vector<Frame> as_frames(Bytes kept) const override {
    return square_in(kept).frames(givens_);
  }

  [[nodiscard]] std::optional<std::string> obstacle() const override {
    if (side_ == 2) return "there is no magic square of order 2";
    return std::nullopt;
  }

  std::int32_t order_;
  std::size_t side_;
  Cells givens_;
};

}  // namespace

CasePtr make_case(std::int32_t order, Cells givens, const SearchCase::SearchLimits& limits) {
  return std::make_shared<SquaresCase>(order, std::move(givens), limits);
}

}  // namespace pb::magic_search
