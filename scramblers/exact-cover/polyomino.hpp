#pragma once

// A flat board and the pieces to fill it with, as people pose them.

#include <optional>
#include <string>
#include <vector>

#include "scramblers/exact-cover/instance.hpp"

namespace pb::exact_cover {

using Square = std::pair<int, int>;  // its row and its column
using Squares = std::vector<Square>;

// Sorted, and moved so that its top row and its left column are 0.
Squares normalised(Squares squares);

// Motion 0 changes nothing, the first four are rotations, and the others reflections.
constexpr int motion_count = 8;
Square moved(Square square, int motion);

// Each is normalised, and they are sorted.
std::vector<Squares> orientations(const Squares& shape, bool can_flip);

// In a drawing, a slash starts a row.
struct NamedShape {
  std::string_view name;
  std::string_view drawing;

  [[nodiscard]] Squares squares() const;
};

// Up to five squares. A pentomino has its letter alone, and a smaller shape its size too.
std::span<const NamedShape> named_shapes();

struct Polyomino {
  std::string name;
  Squares shape;
  std::optional<std::uint32_t> copies = 1;  // nothing for as many as are needed
};

struct Placement {
  std::uint32_t piece = 0;
  std::vector<std::uint32_t> squares;  // their places in the board, rising
};

// Copies of a piece cannot be told apart. If the pieces have more squares than the board, any of
// them may be left over.
class Packing {
 public:
  // Pieces of one shape become copies of the first.
  Packing(const Squares& board, const std::vector<Polyomino>& pieces, bool can_flip);

  [[nodiscard]] const Squares& board() const { return board_; }
  [[nodiscard]] const std::vector<Polyomino>& pieces() const { return pieces_; }
  [[nodiscard]] std::optional<std::uint32_t> place_of(Square square) const;

  // Of those whose number is fixed.
  [[nodiscard]] std::size_t piece_squares() const;
  [[nodiscard]] bool has_endless_piece() const;
  [[nodiscard]] bool leaves_pieces() const {
    return !has_endless_piece() && piece_squares() > board_.size();
  }

  // Nothing if its options would have more than `most_uses` items in all. It must come before the
  // two below.
  std::optional<Instance> pose(std::size_t most_uses);

  [[nodiscard]] const std::vector<Placement>& placements() const { return placements_; }

  // Null for an option that leaves a piece over.
  [[nodiscard]] const Placement* placed_by(std::uint32_t option) const;

 private:
  bool list_placements(std::size_t most_uses);

  Squares board_;
  std::vector<Polyomino> pieces_;
  bool can_flip_;
  std::vector<Placement> placements_;
  std::vector<std::optional<std::size_t>> placement_of_;  // by option
};

}  // namespace pb::exact_cover
