#include "tables.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "flood.hpp"

namespace two_phase {
namespace {

using Reader = std::uint16_t (*)(const Cube&);

// One coordinate of a phase, with a cube for each of its values.
class Examples {
 public:
  // `plain` takes from a cube whatever must not vary with the coordinate.
  Examples(Reader read, int values, TurnSet turns, Cube (*plain)(Cube))
      : read_(read), turns_(turns), cubes_(values) {
    std::vector<bool> is_known(values);
    is_known[read(Cube::solved())] = true;
    std::vector<Cube> found{Cube::solved()};
    for (std::size_t next = 0; next < found.size(); ++next) {
      const Cube cube = found[next];
      cubes_[read(cube)] = plain(cube);
      for (TurnSet left = turns; left != 0 && std::ssize(found) < values; left &= left - 1) {
        const Cube turned = cube.then(face_turn_cubes[std::countr_zero(left)]);
        if (auto known = is_known[read(turned)]; !known) {
          known = true;
          found.push_back(turned);
        }
      }
    }
  }

  void fill_moves(auto& table) const {
    for (std::size_t value = 0; value < cubes_.size(); ++value) {
      for (TurnSet left = turns_; left != 0; left &= left - 1) {
        const int turn = std::countr_zero(left);
        table[value][turn] = read_(cubes_[value].then(face_turn_cubes[turn]));
      }
    }
  }

  [[nodiscard]] Cube seen(std::size_t value, int symmetry) const {
    return symmetries[inverse_symmetry[symmetry]].then(cubes_[value]).then(symmetries[symmetry]);
  }

  template <std::size_t Values>
  void fill_images(std::array<std::array<std::uint16_t, symmetry_count>, Values>& table) const {
    for (std::size_t value = 0; value < Values; ++value) {
      for (int symmetry = 0; symmetry < symmetry_count; ++symmetry)
        table[value][symmetry] = read_(seen(value, symmetry));
    }
  }

  [[nodiscard]] std::uint16_t image(std::size_t value, int symmetry) const {
    return read_(seen(value, symmetry));
  }

 private:
  Reader read_;
  TurnSet turns_;
  std::vector<Cube> cubes_;
};

template <auto Function, auto... Arguments>
std::uint16_t reader(const Cube& cube) {
  return static_cast<std::uint16_t>(Function(cube, Arguments...));
}

Cube as_it_is(Cube cube) { return cube; }

Cube with_edges_at_home(Cube cube) {
  for (int at = 0; at < cubies::location_count; ++at)
    cube.edges[at] = static_cast<std::uint8_t>(at / 2 * 2 + cube.edges[at] % 2);
  return cube;
}

Cube with_no_flips(Cube cube) {
  for (int at = 0; at < cubies::location_count; ++at)
    cube.edges[at] = static_cast<std::uint8_t>(cube.edges[at] / 2 * 2 + at % 2);
  return cube;
}

template <std::size_t Values>
Rows sort_into_rows(const Examples& examples, std::array<std::uint16_t, Values>& row_of) {
  Rows rows;
  std::vector<bool> is_sorted(Values);
  for (std::size_t index = 0; index < Values; ++index) {
    if (is_sorted[index]) continue;
    const auto value = static_cast<std::uint16_t>(index);
    for (int symmetry = symmetry_count; symmetry-- > 0;) {
      const std::uint16_t member = examples.image(value, symmetry);
      is_sorted[member] = true;
      row_of[member] =
          static_cast<std::uint16_t>(rows.size() * symmetry_count + inverse_symmetry[symmetry]);
    }
    rows.push_back(value);
  }
  return rows;
}

void fill_hints(HintTable& table) {
  for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    const auto real = real_turns(symmetries[symmetry]);
    for (unsigned cell = 0; cell < table[symmetry].size(); ++cell) {
      for (TurnSet left = hint_in(static_cast<Cell>(cell)); left != 0; left &= left - 1)
        table[symmetry][cell] |= 1U << real[std::countr_zero(left)];
    }
  }
}

Rows fill_coordinates(Phase1& phase) {
  const Examples twists(reader<cubies::twist_of>, 2187, all_turns, as_it_is);
  const Examples flips(reader<cubies::flip_of>, 2048, all_turns, with_edges_at_home);
  const Examples slices(reader<cubies::e_slice_of>, 495, all_turns, with_no_flips);
  twists.fill_moves(phase.twist_after);
  flips.fill_moves(phase.flip_after);
  slices.fill_moves(phase.slice_after);
  flips.fill_images(phase.flip_seen);
  for (std::size_t slice = 0; slice < phase.slice_seen.size(); ++slice) {
    for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
      const Position seen = Phase1::position_of(slices.seen(slice, symmetry));
      phase.slice_seen[slice][symmetry] = Phase1::column_of(seen);
    }
  }
  return sort_into_rows(twists, phase.row_of);
}

Rows fill_coordinates(Phase2& phase) {
  const Examples corners(reader<cubies::corner_order, 0, 8>, 40320, subgroup_turns, as_it_is);
  const Examples edges(reader<cubies::edge_order, 0, 8>, 40320, subgroup_turns, as_it_is);
  const Examples slices(reader<cubies::edge_order, 8, 4>, 24, subgroup_turns, as_it_is);
  corners.fill_moves(phase.corners_after);
  edges.fill_moves(phase.edges_after);
  slices.fill_moves(phase.slice_after);
  edges.fill_images(phase.edges_seen);
  return sort_into_rows(corners, phase.row_of);
}

}  // namespace

void fill(Tables& tables, const std::function<void(double)>& progress) {
  progress(0);
  fill_hints(tables.hint_of);
  Flood(tables.phase1, fill_coordinates(tables.phase1)).run([&](double done) {
    progress(done / 2);
  });
  Flood(tables.phase2, fill_coordinates(tables.phase2)).run([&](double done) {
    progress((1 + done) / 2);
  });
}

}  // namespace two_phase
