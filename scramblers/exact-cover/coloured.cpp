#include <algorithm>
#include <array>
#include <set>

#include "scramblers/exact-cover/families.hpp"

namespace pb::exact_cover {

Instance word_squares(Random& random, std::uint32_t side, std::uint32_t letters,
                      std::uint32_t words) {
  std::set<std::vector<std::uint32_t>> dictionary;
  while (dictionary.size() < words) {
    std::vector<std::uint32_t> word(side);
    for (std::uint32_t& letter : word) letter = 1 + random.below(letters);
    dictionary.insert(word);
  }

  // The items: the rows and columns, then the squares, then the words.
  const std::uint32_t lines = 2 * side;
  Instance instance{lines, side * side + words};
  std::uint32_t word_item = lines + side * side;
  for (const std::vector<std::uint32_t>& word : dictionary) {
    for (std::uint32_t line = 0; line < lines; ++line) {
      Option option{{line}, {word_item}};
      for (std::uint32_t k = 0; k < side; ++k) {
        const std::uint32_t square = line < side ? line * side + k : k * side + line - side;
        option.push_back({lines + square, word[k]});
      }
      instance.add(option);
    }
    ++word_item;
  }
  return instance;
}

Instance matching_tiles(Random& random, std::uint32_t rows, std::uint32_t columns,
                        std::uint32_t colours) {
  // The items: the places, the tiles, the level edges, then the upright ones.
  const std::uint32_t places = rows * columns;
  const std::uint32_t level_edges = (rows + 1) * columns;
  Instance instance{2 * places, level_edges + rows * (columns + 1)};
  const auto edges_around = [&](std::uint32_t place) {
    const std::uint32_t left = level_edges + place + place / columns;
    return std::array{place, left + 1, place + columns, left};
  };

  // The tiles are cut from a finished picture.
  std::vector<std::uint32_t> painted(instance.secondary);
  for (std::uint32_t& colour : painted) colour = 1 + random.below(colours);
  for (std::uint32_t tile = 0; tile < places; ++tile) {
    const std::array cut = edges_around(tile);
    for (std::uint32_t place = 0; place < places; ++place) {
      const std::array edges = edges_around(place);
      for (std::size_t turn = 0; turn < edges.size(); ++turn) {
        Option option{{place}, {places + tile}};
        for (std::size_t k = 0; k < edges.size(); ++k) {
          option.push_back({instance.primary + edges[k], painted[cut[(k + turn) % cut.size()]]});
        }
        instance.add(option);
      }
    }
  }
  return instance;
}

Instance graph_colourings(Random& random, std::uint32_t vertices, std::uint32_t edges,
                          std::uint32_t colours) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> graph;
  while (graph.size() < edges) {
    const std::uint32_t a = random.below(vertices);
    const std::uint32_t b = random.below(vertices);
    // So the remainders are one colouring.
    if (a < b && a % colours != b % colours) graph.emplace(a, b);
  }

  Instance instance{edges, vertices};
  std::uint32_t edge = 0;
  for (const auto& [a, b] : graph) {
    for (std::uint32_t first = 1; first <= colours; ++first) {
      for (std::uint32_t second = 1; second <= colours; ++second) {
        if (first != second) instance.add({{edge}, {edges + a, first}, {edges + b, second}});
      }
    }
    ++edge;
  }
  return instance;
}

}  // namespace pb::exact_cover
