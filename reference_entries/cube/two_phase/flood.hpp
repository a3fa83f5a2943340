// The breadth-first search that fills a phase's distances. All that one turn brings into a row
// comes from one other row, so it works on a row at a time, which stays in the cache.
#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "tables.hpp"

namespace two_phase {

// Each row's own value of the first coordinate.
using Rows = std::vector<std::uint16_t>;

template <class Phase>
class Flood {
 public:
  // The phase's other tables must be ready.
  Flood(Phase& phase, Rows rows) : phase_(phase), rows_(std::move(rows)) {}

  void run(const std::function<void(double)>& progress) {
    const std::uint32_t goal = place_of(phase_, Phase::position_of(Cube::solved())).index;
    near_[goal / Phase::columns] = {{goal % Phase::columns}, {cell_for(0, all_turns)}, {0, 1}};
    for (int distance = 1; distance < far; ++distance) {
      fill_lessons(distance);
      for (std::uint32_t row = 0; row < Phase::rows; ++row) {
        extend(row, distance);
        // The last step takes most of the time.
        if (distance + 1 == far) progress((row + 1.0) / Phase::rows);
      }
    }
    for_each_near([&](std::uint32_t index, Cell /*cell*/) { phase_.distances.add(index); });
    if (!phase_.distances.count()) throw std::logic_error("the near cases are miscounted");
    for_each_near([&](std::uint32_t index, Cell cell) { phase_.distances.set(index, cell); });
  }

 private:
  static constexpr int far = decltype(Phase::distances)::far;
  static constexpr Cell unseen = 255;

  // The cases of a row that have been reached, by distance.
  struct Reached {
    std::vector<std::uint32_t> columns;
    std::vector<Cell> cells;
    std::array<std::size_t, far + 1> first_at{};

    [[nodiscard]] std::span<const std::uint32_t> at(int distance) const {
      return {columns.data() + first_at[distance], columns.data() + first_at[distance + 1]};
    }
  };

  void fill_lessons(int distance) {
    for (int turn = 0; turn < face_turn_count; ++turn) {
      for (unsigned number = 0; number <= unseen; ++number) {
        const auto cell = static_cast<Cell>(number);
        const TurnSet closer = 1U << turn | (cell == unseen ? 0 : hint_in(cell));
        lessons_[turn][cell] = distance_in(cell) < distance ? cell : cell_for(distance, closer);
      }
    }
  }

  void extend(std::uint32_t row, int distance) {
    Reached& reached = near_[row];
    Cell* const cells = row_.data();
    for (const std::uint32_t column : reached.columns) cells[column] = 0;
    for (TurnSet left = Phase::turns; left != 0; left &= left - 1) {
      const auto turn = static_cast<FaceTurn>(std::countr_zero(left));
      find_columns(row, turn, distance - 1);
      std::uint32_t* new_end = found_.data();
      for (const std::uint32_t column : found_) {
        const Cell cell = cells[column];
        cells[column] = lessons_[turn][cell];
        *new_end = column;
        new_end += cell == unseen;
      }
      reached.columns.insert(reached.columns.end(), found_.data(), new_end);
    }
    reached.first_at[distance + 1] = reached.columns.size();
    for (const std::uint32_t column : reached.at(distance)) reached.cells.push_back(cells[column]);
    for (const std::uint32_t column : reached.columns) cells[column] = unseen;
  }

  // Those of a row that the turn takes to a case at that distance.
  void find_columns(std::uint32_t row, FaceTurn turn, int distance) {
    const Phase& phase = phase_;
    const FaceTurn back = undoing(turn);
    const unsigned source = phase.row_of[phase.after({rows_[row], 0, 0}, turn)[0]];
    const unsigned symmetry = inverse_symmetry[source % symmetry_count];
    const std::span closer = near_[source / symmetry_count].at(distance);
    found_.resize(closer.size());
    std::ranges::transform(closer, found_.begin(), [&](std::uint32_t there) {
      const Position turned = Phase::in_column(phase.column(Phase::in_column(there), symmetry));
      return Phase::column_of(phase.after(turned, back));
    });
  }

  void for_each_near(const auto& visit) const {
    for (std::uint32_t row = 0; row < Phase::rows; ++row) {
      const Reached& reached = near_[row];
      for (std::size_t i = 0; i < reached.columns.size(); ++i)
        visit(row * Phase::columns + reached.columns[i], reached.cells[i]);
    }
  }

  Phase& phase_;
  Rows rows_;
  std::vector<Reached> near_ = std::vector<Reached>(Phase::rows);
  std::vector<Cell> row_ = std::vector<Cell>(Phase::columns, unseen);
  std::vector<std::uint32_t> found_;

  // What a cell becomes once a turn is known to lead closer from it.
  std::array<std::array<Cell, 256>, face_turn_count> lessons_{};
};

}  // namespace two_phase
