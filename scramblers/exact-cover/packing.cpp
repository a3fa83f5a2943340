#include "scramblers/exact-cover/packing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string_view>

namespace pb::exact_cover {
namespace {

using Cell = std::array<int, 3>;  // layer, row, column
using Shape = std::vector<Cell>;  // sorted

// A piece in each of its orientations, with its first cell at the origin.
using Piece = std::vector<Shape>;

Cell operator+(const Cell& a, const Cell& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }

Shape at_origin(Shape shape) {
  std::ranges::sort(shape);
  const Cell back{-shape[0][0], -shape[0][1], -shape[0][2]};
  for (Cell& cell : shape) cell = cell + back;
  return shape;
}

// A slash starts a row and a bar a layer.
Piece piece_of(std::string_view drawing) {
  Shape first;
  Cell at{};
  for (const char c : drawing) {
    if (c == '#') first.push_back(at);
    at = c == '|'   ? Cell{at[0] + 1, 0, 0}
         : c == '/' ? Cell{at[0], at[1] + 1, 0}
                    : at + Cell{0, 0, 1};
  }
  // Quarter turns about two axes make every rotation. They also turn a flat piece over.
  Piece piece{at_origin(first)};
  for (std::size_t done = 0; done < piece.size(); ++done) {
    for (const int axis : {0, 1}) {
      Shape turned = piece[done];
      for (Cell& cell : turned) cell[2] = std::exchange(cell[axis], -cell[2]);
      turned = at_origin(turned);
      if (std::ranges::find(piece, turned) == piece.end()) piece.push_back(turned);
    }
  }
  return piece;
}

std::vector<Piece> pieces_of(std::initializer_list<std::string_view> drawings, bool flat) {
  std::vector<Piece> pieces;
  for (const std::string_view drawing : drawings) {
    Piece& piece = pieces.emplace_back(piece_of(drawing));
    if (flat) std::erase_if(piece, [](const Shape& shape) { return shape.back()[0] != 0; });
  }
  return pieces;
}

const std::vector<Piece>& pentominoes() {
  static const std::vector<Piece> pieces =
      pieces_of({".##/##/.#", "#####", "####/#", "###/..##", "###/##", "###/.#/.#", "###/#.#",
                 "###/#/#", "##/.##/..#", ".#/###/.#", "####/.#", "##/.#/.##"},
                true);
  return pieces;
}

const std::vector<Piece>& tetrominoes() {
  static const std::vector<Piece> pieces =
      pieces_of({"####", "###/#", "###/.#", "##/##", "##/.##"}, true);
  return pieces;
}

Shape box(int layers, int rows, int columns) {
  Shape cells;
  for (int i = 0; i < layers * rows * columns; ++i) {
    cells.push_back({i / (rows * columns), i / columns % rows, i % columns});
  }
  return cells;
}

Instance packing(const Shape& region, const std::vector<Piece>& pieces) {
  const auto cells = static_cast<std::uint32_t>(region.size());
  Instance instance{cells + static_cast<std::uint32_t>(pieces.size())};
  Option option;
  for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
    for (const Shape& shape : pieces[piece]) {
      for (const Cell& origin : region) {
        option = {{cells + piece}};
        for (const Cell& cell : shape) {
          const auto found = std::ranges::lower_bound(region, origin + cell);
          if (found == region.end() || *found != origin + cell) break;
          option.push_back({static_cast<std::uint32_t>(found - region.begin())});
        }
        if (option.size() == shape.size() + 1) instance.add(option);
      }
    }
  }
  return instance;
}

// Drops the pieces into a well, each at the first free cell that it can take.
Shape region_filled_by(const std::vector<Piece>& pieces, Random& random) {
  constexpr int width = 6;
  std::set<Cell> taken;
  const auto is_free = [&](const Cell& cell) {
    return cell[2] >= 0 && cell[2] < width && !taken.contains(cell);
  };
  for (Piece piece : pieces) {
    random.shuffle(std::span(piece));
    for (int place = 0;; ++place) {
      const Cell origin{0, place / width, place % width};
      const auto fitting = std::ranges::find_if(piece, [&](const Shape& shape) {
        return std::ranges::all_of(shape, [&](const Cell& cell) { return is_free(origin + cell); });
      });
      if (fitting == piece.end()) continue;
      for (const Cell& cell : *fitting) taken.insert(origin + cell);
      break;
    }
  }
  return {taken.begin(), taken.end()};
}

}  // namespace

Instance pentomino_rectangle(int rows, int columns) {
  return packing(box(1, rows, columns), pentominoes());
}

Instance soma_cube() {
  return packing(
      box(3, 3, 3),
      pieces_of({"##/#", "###/#", "###/.#", "##/.##", "##/#|#", "##/#|.#", "##/#|./#"}, false));
}

Instance planted_packing(Random& random, int pentomino_count, int tetromino_count) {
  std::vector<Piece> pieces;
  const auto pick = [&](const std::vector<Piece>& from, int count) {
    const std::vector<std::uint32_t> order =
        permutation(static_cast<std::uint32_t>(from.size()), random);
    for (int i = 0; i < count; ++i) pieces.push_back(from[order[i]]);
  };
  pick(pentominoes(), pentomino_count);
  pick(tetrominoes(), tetromino_count);
  return packing(region_filled_by(pieces, random), pieces);
}

void Board::punch(Random& random, int count, int colour) {
  while (count > 0) {
    const auto square = static_cast<int>(random.below(rows * columns));
    if (holes[square] || (square / columns + square % columns) % 2 != colour) continue;
    holes[square] = true;
    --count;
  }
}

Instance dominoes(const Board& board) {
  const auto squares = static_cast<std::uint32_t>(board.holes.size());
  const auto columns = static_cast<std::uint32_t>(board.columns);
  Instance whole{squares};
  const auto add = [&](std::uint32_t a, std::uint32_t b) {
    if (!board.holes[a] && !board.holes[b]) whole.add({{a}, {b}});
  };
  for (std::uint32_t square = 0; square < squares; ++square) {
    if ((square + 1) % columns != 0) add(square, square + 1);
    if (square + columns < squares) add(square, square + columns);
  }
  std::vector<bool> solid = board.holes;
  solid.flip();
  return with_items(whole, solid);
}

std::int64_t domino_tilings(const Board& board) {
  // Bit k of a key says that the k-th square from here is covered already.
  std::map<std::uint32_t, std::int64_t> ways{{0, 1}};
  const auto squares = static_cast<int>(board.holes.size());
  for (int square = 0; square < squares; ++square) {
    std::map<std::uint32_t, std::int64_t> next;
    for (const auto& [covered, count] : ways) {
      if (board.holes[square] || (covered & 1) != 0) {
        next[covered >> 1] += count;
        continue;
      }
      if ((square + 1) % board.columns != 0 && !board.holes[square + 1] && (covered & 2) == 0) {
        next[(covered | 2) >> 1] += count;
      }
      if (square + board.columns < squares && !board.holes[square + board.columns]) {
        next[(covered | 1U << board.columns) >> 1] += count;
      }
    }
    ways = std::move(next);
  }
  return ways[0];
}

}  // namespace pb::exact_cover
