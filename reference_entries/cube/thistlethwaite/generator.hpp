// The tools that make the tables. This runs at build time, and no entry links it.
#pragma once

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <map>
#include <stdexcept>
#include <vector>

#include "../common/coordinates.hpp"
#include "../common/moves.hpp"

namespace cubies {

// One cube for each value of the coordinate that the moves can reach.
inline std::map<int, Cube> examples(Coordinate coordinate, Moves moves) {
  std::map<int, Cube> found = {{coordinate.of(Cube::solved()), Cube::solved()}};
  std::vector<Cube> unexplored = {Cube::solved()};
  while (!unexplored.empty()) {
    const Cube cube = unexplored.back();
    unexplored.pop_back();
    for (const Move move : moves) {
      const Cube next = after(cube, move);
      if (found.try_emplace(coordinate.of(next), next).second) unexplored.push_back(next);
    }
  }
  return found;
}

// What each value of a coordinate becomes.
using Mapping = std::vector<std::uint16_t>;

// One mapping for each move. A value that the moves cannot reach maps to itself.
inline std::vector<Mapping> move_mappings(Coordinate coordinate, Moves moves) {
  Mapping identity(coordinate.size);
  for (int value = 0; value < coordinate.size; ++value)
    identity[value] = static_cast<std::uint16_t>(value);
  std::vector<Mapping> mappings(moves.size(), identity);
  for (const auto& [value, cube] : examples(coordinate, moves))
    for (std::size_t m = 0; m < moves.size(); ++m)
      mappings[m][value] = static_cast<std::uint16_t>(coordinate.of(after(cube, moves[m])));
  return mappings;
}

// Quarter turns to the goal, by row and column.
using Distances = std::vector<std::uint8_t>;
inline constexpr std::uint8_t unreached = 255;

// Where a move takes a whole row of distances.
struct RowImage {
  int row;
  const Mapping& columns;
};

// Spreads distances out from the zeros by Bellman and Ford's method. Unlike a breadth-first search,
// it lets moves differ in cost, and it works on two rows at a time, which stay in the cache.
template <class ImageOf>
void spread(Distances& distances, int columns, Moves moves, ImageOf image_of) {
  const int rows = static_cast<int>(distances.size()) / columns;
  for (Distances before; before != distances;) {
    before = distances;
    for (int row = 0; row < rows; ++row) {
      for (std::size_t m = 0; m < moves.size(); ++m) {
        const RowImage image = image_of(row, m);
        const std::span here(&distances[row * columns], columns);
        const std::span there(&distances[image.row * columns], columns);
        const std::span column_after(image.columns);
        const int cost = moves[m].quarters;
        for (int c = 0; c < columns; ++c)
          here[c] =
              static_cast<std::uint8_t>(std::min<int>(here[c], there[column_after[c]] + cost));
      }
    }
  }
}

// Distances over two coordinates, to the values that they have in the group of `goal_moves`.
inline Distances pair_distances(Coordinate rows, Coordinate columns, Moves moves,
                                Moves goal_moves) {
  Distances distances(rows.size * columns.size, unreached);
  for (const auto& row : examples(rows, goal_moves))
    for (const auto& column : examples(columns, goal_moves))
      distances[row.first * columns.size + column.first] = 0;
  const auto row_after = move_mappings(rows, moves);
  const auto columns_after = move_mappings(columns, moves);
  spread(distances, columns.size, moves, [&](int row, std::size_t m) {
    return RowImage{row_after[m][row], columns_after[m]};
  });
  return distances;
}

inline void require(bool condition, const char* complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

// A generator's main(): writes the bytes that `generate` returns to the file named by the argument.
inline int run_generator(int argc, char** argv, std::vector<std::uint8_t> (*generate)()) {
  try {
    require(argc == 2, "expected one argument, the file to write");
    const std::vector<std::uint8_t> bytes = generate();
    std::ofstream file(argv[1], std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    require(file.good(), "cannot write the file");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 1;
  }
}

}  // namespace cubies
