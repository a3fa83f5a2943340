// The empty cells are filled in one fixed order, chosen so that lines end early. The unused numbers
// are the bits of a word, and each line through a cell narrows that word to what can still add up.

#include "scramblers/magic-search/completions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "scramblers/magic/square.hpp"

namespace pb::magic_search {
namespace {

using Numbers = std::uint64_t;

// Bits `low` to `high`, as far as those exist.
Numbers between(int low, int high) {
  if (high < 1 || low > 63 || low > high) return 0;
  return (~Numbers{0} << std::max(low, 0)) & (~Numbers{0} >> (63 - std::min(high, 63)));
}

class Search {
 public:
  Search(std::size_t order, const Cells& givens)
      : order_(order),
        square_(givens),
        lacking_(2 * order + 2, static_cast<int>(magic::magic_sum(order))) {
    std::vector<int> empty(lacking_.size());
    std::vector<std::size_t> cells;
    unused_ = between(1, static_cast<int>(givens.size()));
    for (std::size_t cell = 0; cell < givens.size(); ++cell) {
      unused_ &= ~(Numbers{1} << givens[cell]);
      if (givens[cell] == 0) cells.push_back(cell);
      for (const std::size_t line : lines_through(cell)) {
        lacking_[line] -= static_cast<int>(givens[cell]);
        empty[line] += givens[cell] == 0 ? 1 : 0;
      }
    }
    for (std::size_t line = 0; line < empty.size(); ++line) {
      if (empty[line] == 0 && lacking_[line] != 0) hopeless_ = true;
    }
    plan(std::move(cells), std::move(empty));
  }

  // With `random`, each cell starts at a random number.
  Count run(std::int64_t limit, std::uint64_t steps, Random* random = nullptr) {
    limit_ = limit;
    steps_left_ = steps;
    random_ = random;
    found_ = 0;
    Numbers mirrored = 0;
    for (int number = 0; number < 64; ++number)
      mirrored |= (unused_ >> number & 1) << (63 - number);
    if (!hopeless_) fill(0, unused_, mirrored);
    return {found_, steps_left_ > 0 || (limit_ > 0 && found_ == limit_)};
  }

  // The last square that was found, if the search stopped at its limit.
  [[nodiscard]] const Cells& square() const { return square_; }

 private:
  struct Crossing {
    std::size_t line;
    int empty_after;
  };

  struct Step {
    std::size_t cell;
    std::vector<Crossing> crossings;
  };

  [[nodiscard]] std::vector<std::size_t> lines_through(std::size_t cell) const {
    const std::size_t row = cell / order_;
    const std::size_t column = cell % order_;
    std::vector lines{row, order_ + column};
    if (row == column) lines.push_back(2 * order_);
    if (row + column + 1 == order_) lines.push_back(2 * order_ + 1);
    return lines;
  }

  // The next cell is the one whose lines are nearest to their end.
  void plan(std::vector<std::size_t> cells, std::vector<int> empty) {
    std::vector<std::vector<std::size_t>> lines(square_.size());
    for (const std::size_t cell : cells) lines[cell] = lines_through(cell);
    const auto urgency = [&](std::size_t cell) {
      int sum = 0;
      for (const std::size_t line : lines[cell]) sum += 1 << 2 * (8 - empty[line]);
      return sum;
    };
    while (!cells.empty()) {
      const auto next = std::ranges::max_element(cells, {}, urgency);
      Step& step = steps_.emplace_back(Step{*next});
      for (const std::size_t line : lines[*next]) step.crossings.push_back({line, --empty[line]});
      cells.erase(next);
    }
  }

  // `mirrored` has bit 63 - n for each unused number n.
  [[nodiscard]] Numbers candidates(const Step& step, Numbers unused, Numbers mirrored) const {
    const int least = std::countr_zero(unused);
    const int most = 63 - std::countl_zero(unused);
    Numbers fitting = unused;
    for (const auto [line, others] : step.crossings) {
      const int lacking = lacking_[line];
      const int spread = others * (others - 1) / 2;
      fitting &= between(lacking - others * most + spread, lacking - others * least - spread);
      if (others == 1 && fitting != 0) {
        fitting &= lacking <= 63 ? mirrored >> (63 - lacking) : mirrored << (lacking - 63);
      }
    }
    return fitting;
  }

  // Returns false once the search is over.
  bool fill(std::size_t depth, Numbers unused, Numbers mirrored) {
    if (depth == steps_.size()) return ++found_ != limit_;
    const Step& step = steps_[depth];
    const int turn = random_ != nullptr ? random_->between(1, static_cast<int>(square_.size())) : 0;
    for (Numbers left = std::rotr(candidates(step, unused, mirrored), turn); left != 0;
         left &= left - 1) {
      // A placing costs about as much as four of the steps that `effort` counts.
      if ((steps_left_ -= std::min<std::uint64_t>(steps_left_, 4)) == 0) return false;
      const int number = (std::countr_zero(left) + turn) % 64;
      square_[step.cell] = number;
      for (const Crossing& crossing : step.crossings) lacking_[crossing.line] -= number;
      const bool goes_on =
          fill(depth + 1, unused ^ Numbers{1} << number, mirrored ^ Numbers{1} << (63 - number));
      for (const Crossing& crossing : step.crossings) lacking_[crossing.line] += number;
      if (!goes_on) return false;
    }
    return true;
  }

  std::size_t order_;
  Cells square_;
  std::vector<int> lacking_;  // what each row, column and diagonal still needs
  std::vector<Step> steps_;
  Numbers unused_ = 0;
  bool hopeless_ = false;

  std::int64_t limit_ = 0;
  std::int64_t found_ = 0;
  std::uint64_t steps_left_ = 0;
  Random* random_ = nullptr;
};

}  // namespace

Count count_completions(std::size_t order, const Cells& givens, std::int64_t limit,
                        std::uint64_t steps) {
  if (order > largest_counted_order) return {0, false};
  return Search(order, givens).run(limit, steps);
}

Cells random_square(std::size_t order, Random& random) {
  // A bad start can cost very many steps, so it is cheaper to start again.
  const std::uint64_t patience = std::uint64_t{16} << 2 * order;
  Search search(order, Cells(order * order));
  while (search.run(1, patience, &random).found == 0) continue;
  return search.square();
}

Cells partly_erased(Cells square, std::size_t givens, Random& random) {
  std::vector<std::size_t> cells(square.size());
  std::iota(cells.begin(), cells.end(), std::size_t{0});
  random.shuffle(std::span(cells));
  for (const std::size_t cell : std::span(cells).subspan(givens)) square[cell] = 0;
  return square;
}

}  // namespace pb::magic_search
