// cube-two-phase: Kociemba's algorithm. It tries ever longer ways into G2 until one leaves a phase
// 2 short enough, and stops at that first solution.
#include <algorithm>

#include "../common/entry.hpp"
#include "phase1.hpp"
#include "phase2.hpp"

namespace two_phase {
namespace {

using namespace cubies;

// A cube's solutions are all even or all odd, so for half of all cubes this means 29.
constexpr int target_length = 30;

// Each time the search has visited this many nodes, it settles for one more turn. That bounds the
// effort, and does so alike on every machine.
constexpr std::int64_t patience = 40'000;

constexpr int length_limit(std::int64_t nodes) {
  return static_cast<int>(std::min<std::int64_t>(target_length + nodes / patience, Plan::capacity));
}

// A rotation that lets another axis play the part of UD.
struct Axis {
  Cube rotation;
  std::array<Turn, turn_count> real_turn{};  // For each turn of the rotated cube.

  constexpr explicit Axis(std::string_view images) : rotation(carry(images)) {
    for (Turn real = 0; real < turn_count; ++real) {
      const Cube rotated = turn_cubes[real].seen_through(rotation);
      for (Turn seen = 0; seen < turn_count; ++seen)
        if (turn_cubes[seen] == rotated) real_turn[seen] = real;
    }
  }
};

constexpr std::array axes = {Axis("UDRLFB"), Axis("RLFBUD"), Axis("FBUDRL")};

// The cube or its inverse, on one axis. Solving any of the six solves the cube, and six views have
// six times as many short ways into G2.
class View {
 public:
  View(const Cube& cube, const Axis& axis, bool inverted)
      : cube_((inverted ? cube.inverse() : cube).seen_through(axis.rotation)),
        axis_(axis),
        inverted_(inverted) {}

  const Cube& cube() const { return cube_; }

  Cube after(const Plan& plan) const {
    Cube cube = cube_;
    for (int i = 0; i < plan.size(); ++i) cube = cube.then(turn_cubes[plan[i]]);
    return cube;
  }

  // What solves the inverse makes the cube, so it is played backwards.
  Plan for_real_cube(const Plan& plan) const {
    Plan real;
    for (int i = 0; i < plan.size(); ++i) {
      const Turn seen = inverted_ ? reverse(plan[plan.size() - 1 - i]) : plan[i];
      real.add({axis_.real_turn[seen], 1});
    }
    return real;
  }

 private:
  Cube cube_;
  const Axis& axis_;
  bool inverted_;
};

Plan search(const Cube& cube) {
  const View views[] = {{cube, axes[0], false}, {cube, axes[1], false}, {cube, axes[2], false},
                        {cube, axes[0], true},  {cube, axes[1], true},  {cube, axes[2], true}};
  std::int64_t nodes = 0;
  for (int phase1_length = 0;; ++phase1_length) {
    for (const View& view : views) {
      Plan plan;
      const auto finish = [&](const Plan& phase1) {
        plan = phase1;
        return search_phase2(view.after(phase1), length_limit(nodes), nodes, plan);
      };
      if (search_phase1(view.cube(), phase1_length, nodes, std::cref(finish)))
        return view.for_real_cube(plan);
    }
  }
}

}  // namespace
}  // namespace two_phase

cubies::Plan cubies::solve(const Cube& cube) { return two_phase::search(cube); }
