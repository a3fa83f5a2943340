// By Burnside's lemma, the number is the mean over the symmetries of the solutions that each leaves
// as they are. Those are few, and are found by placing a piece and all its images at once.

#include "scramblers/exact-cover/distinct.hpp"

#include <algorithm>
#include <map>

namespace pb::exact_cover {
namespace {

// For each placement, its image. Nothing unless the motion takes every solution to a solution.
std::optional<std::vector<std::size_t>> images_under(const Packing& packing, int motion) {
  Squares board = packing.board();
  for (Square& square : board) square = moved(square, motion);
  if (normalised(board) != packing.board()) return std::nullopt;
  const int top = std::ranges::min(board).first;
  const int left = std::ranges::min(board, {}, &Square::second).second;

  const std::vector<Placement>& placements = packing.placements();
  std::map<std::vector<std::uint32_t>, std::size_t> numbers;
  for (const Placement& each : placements) numbers.emplace(each.squares, numbers.size());
  std::vector<std::size_t> images;
  for (const Placement& each : placements) {
    std::vector<std::uint32_t> squares = each.squares;
    for (std::uint32_t& square : squares)
      square =
          packing.place_of({board[square].first - top, board[square].second - left}).value_or(0);
    std::ranges::sort(squares);
    const auto image = numbers.find(squares);
    if (image == numbers.end() || packing.pieces()[placements[image->second].piece].copies !=
                                      packing.pieces()[each.piece].copies)
      return std::nullopt;
    images.push_back(image->second);
  }
  return images;
}

class SymmetricCount {
 public:
  SymmetricCount(const Packing& packing, const std::vector<std::size_t>& images,
                 std::uint64_t& steps)
      : packing_(packing),
        steps_(steps),
        starting_at_(packing.board().size()),
        is_covered_(packing.board().size()),
        used_(packing.pieces().size()) {
    std::vector<bool> is_seen(images.size());
    for (std::size_t first = 0; first < images.size(); ++first) {
      Orbit orbit;
      for (std::size_t at = first; !is_seen[at]; at = images[at]) {
        is_seen[at] = true;
        const Placement& placement = packing.placements()[at];
        orbit.pieces.push_back(placement.piece);
        orbit.squares.insert(orbit.squares.end(), placement.squares.begin(),
                             placement.squares.end());
      }
      std::ranges::sort(orbit.squares);
      if (!orbit.squares.empty() &&
          std::ranges::adjacent_find(orbit.squares) == orbit.squares.end())
        starting_at_[orbit.squares[0]].push_back(std::move(orbit));
    }
  }

  // The squares before this one are covered.
  std::int64_t from(std::size_t square) {
    while (square < is_covered_.size() && is_covered_[square] != 0) ++square;
    if (square == is_covered_.size()) return packing_.leaves_pieces() || uses_all() ? 1 : 0;
    std::int64_t count = 0;
    for (const Orbit& orbit : starting_at_[square]) {
      if (steps_ == 0) break;
      --steps_;
      if (std::ranges::any_of(orbit.squares, [&](auto at) { return is_covered_[at] != 0; }))
        continue;
      change(orbit, 1);
      const auto is_overused = [&](std::uint32_t piece) {
        return used_[piece] > packing_.pieces()[piece].copies.value_or(UINT32_MAX);
      };
      if (std::ranges::none_of(orbit.pieces, is_overused)) count += from(square);
      change(orbit, -1);
    }
    return count;
  }

 private:
  struct Orbit {
    std::vector<std::uint32_t> pieces;
    std::vector<std::uint32_t> squares;
  };

  void change(const Orbit& orbit, int by) {
    for (const std::uint32_t piece : orbit.pieces) used_[piece] += by;
    for (const std::uint32_t square : orbit.squares) is_covered_[square] += by;
  }

  [[nodiscard]] bool uses_all() const {
    return std::ranges::equal(used_, packing_.pieces(),
                              [](std::uint32_t used, const Polyomino& piece) {
                                return used == piece.copies.value_or(used);
                              });
  }

  const Packing& packing_;
  std::uint64_t& steps_;
  std::vector<std::vector<Orbit>> starting_at_;
  std::vector<int> is_covered_;
  std::vector<std::uint32_t> used_;
};

}  // namespace

std::optional<std::int64_t> distinct_solutions(const Packing& packing, std::int64_t all,
                                               std::uint64_t steps) {
  auto sum = static_cast<std::uint64_t>(all);
  std::uint64_t symmetries = 1;
  for (int motion = 1; motion < motion_count; ++motion) {
    const std::optional<std::vector<std::size_t>> images = images_under(packing, motion);
    if (!images) continue;
    ++symmetries;
    // A board of one row is its own mirror image, square by square.
    sum += std::ranges::is_sorted(*images) ? all : SymmetricCount(packing, *images, steps).from(0);
    if (steps == 0 || sum > INT64_MAX) return std::nullopt;
  }
  if (sum % symmetries != 0) return std::nullopt;
  return static_cast<std::int64_t>(sum / symmetries);
}

}  // namespace pb::exact_cover
