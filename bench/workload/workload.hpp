#pragma once

// All that the judge knows of a challenge.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "record/record.hpp"
#include "scramblers/random.hpp"
#include "support/units.hpp"
#include "workload/cases.hpp"

namespace pb {

// The cases that an entry must pass before it is timed, in the order in which it meets them.
struct Gate {
  struct Step {
    std::size_t group = 0;
    CheckMode mode = CheckMode::watched;
  };

  // If several groups fail, the first of them gives the verdict.
  std::vector<std::string> groups;
  std::shared_ptr<const Cases> cases;
  std::vector<Step> steps;  // one for each case

  // A slow entry may be let off the steps after these.
  std::size_t required = 0;
};

// The text of a user's file, in UTF-8.
struct NamedText {
  std::string name;  // for messages
  std::string text;
  std::size_t first_line = 1;  // if it is only a part
};

// What someone typed.
struct Puzzles {
  std::shared_ptr<const Cases> cases;
  std::vector<CaseSource> sources;  // one for each case
  std::vector<std::string> notes;
  std::size_t bytes = 0;  // of the text that `read_many` took
};

// How a challenge's entries are run.
struct RunMode {
  bool is_program = false;
  std::uint32_t threads = 1;
  std::optional<double> budget_s;  // for each case

  // Whether the judge must time each case by itself.
  [[nodiscard]] bool runs_cases_singly() const { return is_program || budget_s; }
};

// One suite of one challenge.
class Workload {
 public:
  struct Traits {
    // Changes whenever the same seed would give other cases.
    std::string id;

    // A cycle has one case of each family, so slices are multiples of it.
    std::size_t cases_per_cycle = 1;
    std::vector<std::string> families;  // in the suite's order, if it has several

    // The most cases in one slice, which is a cycle times a power of two, and room for that many or
    // for any one case.
    std::size_t largest_slice = 1;
    wire::Extent capacity;

    // About how long the referee takes over one case, or 0 if its suite has allowed for that.
    double referee_ns = 0;

    // Set if the timed cases come from a list that one round may use up. The passes of a round, of
    // which there are at most `most_passes`, then share no case, but the next round repeats them.
    bool runs_out = false;
    std::uint32_t most_passes = passes_in_a_round;

    // False if that list leaves no other case to warm up on.
    bool can_warm_up = true;

    // Whether watching checks more than timing does, so that timed work should be replayed.
    bool replayed = false;

    // False if the user's puzzles are all illegal, and so can only be checked.
    bool can_be_timed = true;

    bool reads_many = false;

    // Remarks on how the user's puzzles were read, and what to know before timing on them.
    std::vector<std::string> notes;
    std::vector<Warning> warnings;

    // These two are the manifest's word, and not the referee's.
    RunMode mode;
    std::optional<Score> score;
  };

  virtual ~Workload() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  [[nodiscard]] virtual Gate gate(std::uint64_t seed) const = 0;

  // These cases of a stream. A case depends on the stream and its own index there alone.
  [[nodiscard]] virtual std::unique_ptr<Cases> draw(const Stream& stream, Range range) const = 0;

  // One case whose solve a report can show.
  [[nodiscard]] virtual std::unique_ptr<Cases> showcase(std::uint64_t seed) const {
    return draw({seed, Purpose::showcase}, {0, 1});
  }

  // Throws UsageError, with the file, line and cause. The workload is of no more use after that.
  [[nodiscard]] virtual Puzzles read(const NamedText& /*file*/) const { return {}; }

  // As RefereeReadMany: one case, or none.
  [[nodiscard]] virtual Puzzles read_many(const NamedText& /*lines*/) const { return {}; }

  // One for each, if the board has a score.
  [[nodiscard]] virtual std::vector<double> scores(const std::vector<Performance>& /*all*/) const {
    return {};
  }

  // What its referee has used so far.
  [[nodiscard]] virtual Seconds cpu_time() const { return {}; }

  // The notes that these figures earn, each with its meaning.
  [[nodiscard]] virtual std::map<std::string, std::string> notes(
      const std::map<std::string, double>& /*figures*/) const {
    return {};
  }
};

}  // namespace pb
