#include "challenges/challenge.hpp"

#include "challenges/cube/cases.hpp"
#include "challenges/cube/reader.hpp"
#include "challenges/cube/workload.hpp"

namespace pb::cube {
namespace {

class CubeChallenge final : public Challenge {
 public:
  [[nodiscard]] const Facts& facts() const override { return facts_; }

  [[nodiscard]] std::unique_ptr<Workload> workload(const WorkloadOptions& options) const override {
    return make_workload(options);
  }

  [[nodiscard]] Puzzles read(const TextFile& file, const WorkloadOptions& options) const override {
    TypedCubes typed = read_cubes(file);
    return {make_cases(std::move(typed.cases), options.move_limit), std::move(typed.sources),
            std::move(typed.notes)};
  }

 private:
  Facts facts_{
      .name = "cube",
      .summary = "Solve Rubik's Cube, one quarter turn per call",
      .functions = {"SolveRubiksCube", "MikeCubeToRubiksCube", "RubiksCubeToMikeCube"},
      .suites = {{"random", "uniform over all solvable cubes"},
                 {"short", "scrambles of 12 quarter turns"}},
      .tuned_entry = "cube-chain",
      .has_solve_clock = true,
  };
};

}  // namespace

const Challenge& challenge() {
  static const CubeChallenge instance;
  return instance;
}

}  // namespace pb::cube
