// Backtracking. It fills the fullest lines first, and tries in each cell only the numbers that
// leave all its lines able to reach the magic sum. The last cell of a line thus has one choice at
// most.
#include <puzzlebench/magic_search.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace {

// Each further empty cell multiplies the work by about ten.
constexpr std::size_t max_empty = 17;
constexpr int max_order = 8;

// A row, a column or a diagonal.
struct Line {
  int missing;  // the magic sum, less the numbers so far
  int empty;
};

struct Cell {
  int index;
  std::vector<Line*> lines;

  void put(int number) const {
    for (Line* line : lines) *line = {line->missing - number, line->empty - 1};
  }

  void take_back(int number) const {
    for (Line* line : lines) *line = {line->missing + number, line->empty + 1};
  }

  // The weights are steep, so that the cell's fullest line counts most.
  int urgency() const {
    int sum = 0;
    for (const Line* line : lines) sum += 1 << 2 * (max_order - line->empty);
    return sum;
  }
};

class Search {
 public:
  Search(int order, int64_t limit, uint32_t* kept, int64_t keep)
      : order_(order),
        cells_(order * order),
        lines_(2 * order + 2, Line{order * (cells_ + 1) / 2, order}),
        limit_(limit == 0 ? INT64_MAX : limit),
        keep_(keep),
        kept_(kept) {}

  int64_t run(const uint32_t* givens) {
    square_.assign(givens, givens + cells_);
    for (int i = 0; i < cells_; ++i) {
      const uint32_t given = givens[i];
      if (given == 0) {
        to_fill_.push_back(cell_at(i));
        continue;
      }
      if (given > square_.size() || used_[given]) return PB_ILLEGAL;
      used_[given] = true;
      cell_at(i).put(static_cast<int>(given));
    }
    // The search never looks at a line that the givens fill.
    const auto is_wrong = [](Line line) { return line.empty == 0 && line.missing != 0; };
    if (std::ranges::any_of(lines_, is_wrong)) return 0;
    if (to_fill_.size() > max_empty) return PB_UNSUPPORTED;

    choose_order();
    fill(to_fill_);
    return found_;
  }

 private:
  Cell cell_at(int index) {
    const int row = index / order_, col = index % order_;
    Cell cell{index, {&lines_[row], &lines_[order_ + col]}};
    if (row == col) cell.lines.push_back(&lines_[2 * order_]);
    if (row + col == order_ - 1) cell.lines.push_back(&lines_[2 * order_ + 1]);
    return cell;
  }

  // The order depends only on which cells are full, so it is chosen once, by filling them with 0.
  void choose_order() {
    for (auto next = to_fill_.begin(); next != to_fill_.end(); ++next) {
      std::iter_swap(next, std::ranges::max_element(next, to_fill_.end(), {}, &Cell::urgency));
      next->put(0);
    }
    for (const Cell& cell : to_fill_) cell.take_back(0);
  }

  void fill(std::span<const Cell> rest) {
    if (rest.empty()) {
      if (found_ < keep_) std::ranges::copy(square_, kept_ + found_ * cells_);
      ++found_;
      return;
    }
    const Cell& cell = rest.front();
    int low = 1, high = cells_;
    for (const Line* line : cell.lines) {
      // Each of the line's other empty cells will add from 1 to cells_.
      const int others = line->empty - 1;
      low = std::max(low, line->missing - others * cells_);
      high = std::min(high, line->missing - others);
    }
    for (int number = low; number <= high && found_ < limit_; ++number) {
      if (used_[number]) continue;
      square_[cell.index] = number;
      used_[number] = true;
      cell.put(number);
      fill(rest.subspan(1));
      cell.take_back(number);
      used_[number] = false;
    }
  }

  int order_, cells_;
  std::vector<Line> lines_;  // the rows, the columns, then the diagonals
  std::vector<Cell> to_fill_;
  std::vector<uint32_t> square_;
  std::array<bool, max_order * max_order + 1> used_{};
  int64_t found_ = 0, limit_, keep_;
  uint32_t* kept_;
};

}  // namespace

PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep) {
  if (order < 1) return PB_ILLEGAL;
  if (order > max_order) return PB_UNSUPPORTED;
  return Search(order, limit, squares, keep).run(givens);
}
