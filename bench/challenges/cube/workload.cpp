#include "challenges/cube/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/cube/cases.hpp"
#include "challenges/cube/gate.hpp"
#include "challenges/cube/messages.hpp"
#include "challenges/cube/reader.hpp"
#include "challenges/own_list.hpp"

namespace pb::cube {
namespace {

constexpr std::size_t largest_slice = 1 << 15;
constexpr std::size_t short_scramble = 12;

class CubeWorkload final : public Workload {
 public:
  explicit CubeWorkload(const WorkloadOptions& options)
      : is_short_(options.suite == "short"),
        move_limit_(options.move_limit),
        clock_(options.clock) {
    traits_ = {.id = "cube/" + options.suite + "/2",
               .largest_slice = largest_slice,
               .capacity = extent_of(largest_slice, Scrutiny::timed, move_limit_, clock_),
               .replayed = true};
    traits_.capacity.answer_bytes =
        std::max(traits_.capacity.answer_bytes,
                 extent_of(1, Scrutiny::watched, move_limit_, clock_).answer_bytes);
    if (options.own) adopt(*options.own);
  }

  [[nodiscard]] Traits traits() const override { return traits_; }

  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    return make_gate(seed, move_limit_, own_);
  }

  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream, Range range) const override {
    std::vector<Case> cases;
    cases.reserve(range.count);
    if (!own_legal_.empty() && takes_own_cases(stream)) {
      for (const std::size_t place : own_places(traits_, own_legal_.size(), stream, range))
        cases.push_back(Case::solvable(own_legal_[place]));
    }
    for (std::size_t index = range.first; cases.size() < range.count; ++index) {
      Random random(stream, index);
      cases.push_back(is_short_ ? Case::scrambled(random_scramble(random, short_scramble))
                                : Case::uniform(random));
    }
    return make_cases(std::move(cases), move_limit_, clock_);
  }

  [[nodiscard]] std::map<std::string, std::string> notes(
      const std::map<std::string, double>& figures) const override {
    if (clock_ != Clock::solve || figures.at("converter_ns") <= figures.at("solve_ns")) return {};
    return {{"heavy-converter",
             "its converters cost more than its solve, and only the all-in clock counts them"}};
  }

 private:
  void adopt(const TextFile& file) {
    TypedCubes typed = read_cubes(file);
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < typed.cases.size(); ++i) {
      if (const Puzzles::Source& source = typed.sources[i]; !source.fits_abi) {
        file.refuse({source.line}, *source.illegal + ", so this cube cannot be put to an entry");
      }
      if (typed.cases[i].legal) own_legal_.push_back(typed.cases[i].cube);
      hash += digest_of(typed.cases[i].cube);
    }
    own_ = std::move(typed.cases);
    // The order of the file changes neither the workload nor its id.
    std::ranges::sort(own_legal_);
    own_legal_.erase(std::unique(own_legal_.begin(), own_legal_.end()), own_legal_.end());
    Random({}).shuffle(std::span(own_legal_));

    traits_.id = fmt::format("cube/cases/{:016x}", hash);
    traits_.can_be_timed = !own_legal_.empty();
    traits_.notes = std::move(typed.notes);
    fit_to_own_list(traits_, own_legal_.size(), largest_slice);
  }

  bool is_short_;
  std::uint32_t move_limit_;
  Clock clock_;
  Traits traits_;
  std::vector<Case> own_;
  std::vector<Cube> own_legal_;
};

}  // namespace

std::unique_ptr<Workload> make_workload(const WorkloadOptions& options) {
  return std::make_unique<CubeWorkload>(options);
}

}  // namespace pb::cube
