#include "challenges/challenge.hpp"

#include <algorithm>

#include "challenges/cube/cases.hpp"
#include "challenges/cube/gate.hpp"

namespace pb::cube {
namespace {

constexpr std::size_t largest_slice = 1 << 15;
constexpr std::size_t short_scramble = 12;

class CubeWorkload final : public Workload {
 public:
  explicit CubeWorkload(WorkloadOptions options) : options_(std::move(options)) {}

  [[nodiscard]] Traits traits() const override {
    wire::Extent capacity = extent_of(largest_slice, Scrutiny::timed, options_.move_limit);
    capacity.answer_bytes = std::max(
        capacity.answer_bytes, extent_of(1, Scrutiny::watched, options_.move_limit).answer_bytes);
    return {.id = "cube/" + options_.suite + "/1",
            .largest_slice = largest_slice,
            .capacity = capacity,
            .replayed = true};
  }

  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    return make_gate(seed, options_.move_limit, {});
  }

  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream,
                                            std::size_t count) const override {
    const bool is_short = options_.suite == "short";
    std::vector<Case> cases;
    cases.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
      Random random(stream, index);
      cases.push_back(is_short ? Case::scrambled(random_scramble(random, short_scramble), random)
                               : Case::uniform(random));
    }
    return make_cases(std::move(cases), options_.move_limit);
  }

  [[nodiscard]] std::map<std::string, std::string> notes(
      const std::map<std::string, double>& figures) const override {
    if (figures.at("converter_ns") <= figures.at("solve_ns")) return {};
    return {{"heavy-converter",
             "its converters cost more than its solve, and only the all-in clock counts them"}};
  }

 private:
  WorkloadOptions options_;
};

class CubeChallenge final : public Challenge {
 public:
  [[nodiscard]] const Facts& facts() const override { return facts_; }

  [[nodiscard]] std::unique_ptr<Workload> workload(const WorkloadOptions& options) const override {
    return std::make_unique<CubeWorkload>(options);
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
