#include "scramblers/exact-cover/polyomino.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace pb::exact_cover {

Squares normalised(Squares squares) {
  if (squares.empty()) return squares;
  std::ranges::sort(squares);
  const int top = squares.front().first;
  const int left = std::ranges::min(squares, {}, &Square::second).second;
  for (Square& square : squares) square = {square.first - top, square.second - left};
  return squares;
}

Square moved(Square square, int motion) {
  if (motion >= 4) square.second = -square.second;
  for (int turn = 0; turn < motion % 4; ++turn) square = {square.second, -square.first};
  return square;
}

std::vector<Squares> orientations(const Squares& shape, bool can_flip) {
  std::set<Squares> all;
  for (int motion = 0; motion < (can_flip ? motion_count : 4); ++motion) {
    Squares image = shape;
    for (Square& square : image) square = moved(square, motion);
    all.insert(normalised(std::move(image)));
  }
  return {all.begin(), all.end()};
}

Squares NamedShape::squares() const {
  Squares found;
  Square at{};
  for (const char c : drawing) {
    if (c == '#') found.push_back(at);
    at = c == '/' ? Square{at.first + 1, 0} : Square{at.first, at.second + 1};
  }
  return found;
}

std::span<const NamedShape> named_shapes() {
  static constexpr auto all = std::to_array<NamedShape>(
      {{"F", ".##/##/.#"}, {"I", "#####"},     {"L", "#/#/#/##"},    {"N", ".#/.#/##/#"},
       {"P", "##/##/#"},   {"T", "###/.#/.#"}, {"U", "#.#/###"},     {"V", "#/#/###"},
       {"W", "#/##/.##"},  {"X", ".#/###/.#"}, {"Y", ".#/##/.#/.#"}, {"Z", "##/.#/.##"},
       {"I4", "####"},     {"O4", "##/##"},    {"T4", "###/.#"},     {"L4", "#/#/##"},
       {"S4", ".##/##"},   {"J4", ".#/.#/##"}, {"Z4", "##/.##"},     {"I3", "###"},
       {"L3", "#/##"},     {"I2", "##"},       {"O1", "#"}});
  return all;
}

Packing::Packing(const Squares& board, const std::vector<Polyomino>& pieces, bool can_flip)
    : board_(normalised(board)), can_flip_(can_flip) {
  std::map<Squares, std::size_t> known;
  for (const Polyomino& piece : pieces) {
    const auto [same, is_new] =
        known.try_emplace(orientations(piece.shape, can_flip).front(), pieces_.size());
    if (is_new) {
      pieces_.push_back(piece);
      continue;
    }
    std::optional<std::uint32_t>& copies = pieces_[same->second].copies;
    copies = copies && piece.copies ? std::optional(*copies + *piece.copies) : std::nullopt;
  }
}

std::optional<std::uint32_t> Packing::place_of(Square square) const {
  const auto found = std::ranges::lower_bound(board_, square);
  if (found == board_.end() || *found != square) return std::nullopt;
  return static_cast<std::uint32_t>(found - board_.begin());
}

std::size_t Packing::piece_squares() const {
  std::size_t squares = 0;
  for (const Polyomino& piece : pieces_) squares += piece.copies.value_or(0) * piece.shape.size();
  return squares;
}

bool Packing::has_endless_piece() const {
  return std::ranges::any_of(pieces_, [](const Polyomino& piece) { return !piece.copies; });
}

// The tries are limited too, since most of them may fail.
bool Packing::list_placements(std::size_t most_uses) {
  std::size_t tries = 0;
  for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    for (const Squares& shape : orientations(pieces_[piece].shape, can_flip_)) {
      for (const auto& [row, column] : board_) {
        Placement placement{piece};
        for (const Square& square : shape) {
          const auto place =
              place_of({row + square.first, column + square.second - shape[0].second});
          if (++tries > most_uses) return false;
          if (!place) break;
          placement.squares.push_back(*place);
        }
        if (placement.squares.size() == shape.size()) placements_.push_back(std::move(placement));
      }
    }
  }
  return true;
}

// Each copy of a piece has an item. So that swapping two makes no new solution, each must start
// after the one before it: a row of secondary items lies between the two, and the first takes them
// up to its first square, and the second from its own.
std::optional<Instance> Packing::pose(std::size_t most_uses) {
  if (!list_placements(most_uses)) return std::nullopt;
  // A search would take for ever to find that the pieces are too few.
  if (!has_endless_piece() && piece_squares() < board_.size()) return Instance{1};
  const auto squares = static_cast<std::uint32_t>(board_.size());
  std::vector<std::uint32_t> items_for;
  items_for.reserve(pieces_.size());
  for (const Polyomino& piece : pieces_) items_for.push_back(piece.copies.value_or(0));
  // If all must be used, the squares that are left say how many there are of the commonest.
  if (const auto commonest = std::ranges::max_element(items_for);
      !has_endless_piece() && piece_squares() == squares && *commonest > 1)
    *commonest = 0;

  Instance instance{squares};
  std::size_t rows = 0;
  for (const std::uint32_t items : items_for) {
    instance.primary += items;
    rows += std::max(items, 1U) - 1;
  }
  if (rows * squares > most_uses) return std::nullopt;
  instance.secondary = static_cast<std::uint32_t>(rows * squares);

  std::uint32_t next_item = squares;
  std::uint32_t next_row = instance.primary;
  std::size_t first = 0;
  for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece) {
    std::size_t end = first;
    while (end < placements_.size() && placements_[end].piece == piece) ++end;
    const std::uint32_t copies = items_for[piece];
    for (std::uint32_t copy = 0; copy < std::max(copies, 1U); ++copy) {
      const bool has_next = copy + 1 < copies;
      // One more stands for leaving the copy over, as if it lay past the last square.
      for (std::size_t number = first; number < end + (leaves_pieces() ? 1 : 0); ++number) {
        const std::uint32_t start = number < end ? placements_[number].squares[0] : squares;
        Option option;
        if (copies > 0) option.push_back({next_item});
        if (number < end) {
          for (const std::uint32_t square : placements_[number].squares) option.push_back({square});
        }
        for (std::uint32_t at = start; copy > 0 && at < squares; ++at)
          option.push_back({next_row - squares + at});
        for (std::uint32_t at = 0; has_next && at <= start && at < squares; ++at)
          option.push_back({next_row + at});
        instance.add(option);
        placement_of_.push_back(number < end ? std::optional(number) : std::nullopt);
        if (instance.items.size() > most_uses) return std::nullopt;
      }
      if (copies > 0) ++next_item;
      if (has_next) next_row += squares;
    }
    first = end;
  }
  return instance;
}

const Placement* Packing::placed_by(std::uint32_t option) const {
  const std::optional<std::size_t>& number = placement_of_[option];
  return number ? &placements_[*number] : nullptr;
}

}  // namespace pb::exact_cover
