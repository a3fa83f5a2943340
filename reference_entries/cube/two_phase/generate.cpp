// Writes the solver's tables at build time, and fails unless every entry has a distance that fits.
#include <memory>

#include "../common/generator.hpp"
#include "tables.hpp"

namespace two_phase {
namespace {

template <std::size_t Values, std::size_t Images>
void store(const std::vector<Mapping>& mappings, ImageTable<Values, Images>& table) {
  for (std::size_t value = 0; value < Values; ++value)
    for (std::size_t i = 0; i < Images; ++i) table[value][i] = mappings[i][value];
}

template <unsigned Rows, unsigned Columns>
void store(const Distances& distances, int divisor, NibbleTable<Rows, Columns>& table) {
  require(distances.size() == std::size_t{Rows} * Columns, "a table has the wrong size");
  for (std::size_t i = 0; i < distances.size(); ++i) {
    const int entry = distances[i] / divisor;
    require(entry < 16, "a distance is missing or does not fit");
    table.bytes[i / 2] |= static_cast<std::uint8_t>(entry << (i % 2 * 4));
  }
}

void fill_phase1(Phase1Tables& out) {
  store(move_mappings(twist, g0_moves), out.twist_after);
  store(move_mappings(flip, g0_moves), out.flip_after);
  store(move_mappings(cross_flip, g0_moves), out.cross_flip_after);
  store(move_mappings(e_slice, g0_moves), out.slice_after);
  store(pair_distances(twist, flip, g0_moves, {}), 1, out.twist_flip);
  store(pair_distances(twist, cross_flip, g0_moves, {}), 1, out.twist_cross_flip);
  store(pair_distances(e_slice, twist, g0_moves, {}), 1, out.slice_twist);
  store(pair_distances(e_slice, flip, g0_moves, {}), 1, out.slice_flip);
}

// One mapping for each symmetry that keeps the UD axis, the identity first.
std::vector<Mapping> symmetry_mappings(Coordinate coordinate) {
  const auto cubes = examples(coordinate, g2_moves);
  std::vector<Mapping> mappings;
  for (const char* top : {"UDRLFB", "DURLFB"}) {
    for (const char* sides :
         {"UDRLFB", "UDLRFB", "UDRLBF", "UDLRBF", "UDFBRL", "UDBFRL", "UDFBLR", "UDBFLR"}) {
      const Cube symmetry = carry(top).then(carry(sides));
      Mapping& mapping = mappings.emplace_back(coordinate.size);
      for (const auto& [value, cube] : cubes)
        mapping[value] = static_cast<std::uint16_t>(coordinate.of(cube.seen_through(symmetry)));
    }
  }
  return mappings;
}

// Sorts the permutations into classes, and returns the first of each.
std::vector<int> fold(Coordinate permutation, Phase2Tables& out) {
  const auto seen_through = symmetry_mappings(permutation);
  std::vector<int> firsts;
  for (int value = 0; value < permutation_count; ++value) {
    int best = 0;
    for (int s = 1; s < symmetry_count; ++s)
      if (seen_through[s][value] < seen_through[best][value]) best = s;
    if (best == 0) firsts.push_back(value);
    const auto first = std::lower_bound(firsts.begin(), firsts.end(), seen_through[best][value]);
    out.folded[value] =
        static_cast<std::uint16_t>((first - firsts.begin()) * symmetry_count + best);
  }
  require(firsts.size() == class_count, "the symmetries give the wrong number of classes");
  return firsts;
}

void fill_phase2(Coordinate permutation, Coordinate outline, Phase2Tables& out) {
  const auto outline_after = move_mappings(outline, g2_moves);
  const auto outline_seen_through = symmetry_mappings(outline);
  store(move_mappings(permutation, g2_moves), out.permutation_after);
  store(outline_after, out.outline_after);
  store(outline_seen_through, out.outline_seen_through);
  const std::vector<int> firsts = fold(permutation, out);

  // A move and then a symmetry, for every pair of them.
  std::vector<Mapping> columns_after;
  for (const Mapping& move : outline_after)
    for (const Mapping& symmetry : outline_seen_through)
      for (std::uint16_t& value : columns_after.emplace_back(move)) value = symmetry[value];

  Distances distances(class_count * outline_count, unreached);
  distances[outline.of(Cube::solved())] = 0;  // The solved permutation is class 0.
  spread(distances, outline_count, g2_moves, [&](int row, std::size_t m) {
    const int folded = out.folded[out.permutation_after[firsts[row]][m]];
    return RowImage{folded / symmetry_count,
                    columns_after[m * symmetry_count + folded % symmetry_count]};
  });
  store(distances, 2, out.half_distances);
}

std::vector<std::uint8_t> generate() {
  const auto out = std::make_unique<Tables>();
  fill_phase1(out->phase1);
  fill_phase2(corner_permutation, edge_outline, out->corners);
  fill_phase2(edge_permutation, corner_outline, out->edges);
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(out.get());
  return {bytes, bytes + sizeof(Tables)};
}

}  // namespace
}  // namespace two_phase

int main(int argc, char** argv) { return cubies::run_generator(argc, argv, two_phase::generate); }
