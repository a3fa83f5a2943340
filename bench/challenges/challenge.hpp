#pragma once

// All that the judge knows of a challenge.

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "challenges/cases.hpp"
#include "scramblers/random.hpp"
#include "support/text_file.hpp"

namespace pb {

// The cases that an entry must pass before it is timed, in the order in which it meets them.
struct Gate {
  struct Step {
    std::size_t group = 0;
    Scrutiny scrutiny = Scrutiny::watched;
  };

  // If several groups fail, the first of them gives the verdict.
  std::vector<std::string> groups;
  std::shared_ptr<const Cases> cases;
  std::vector<Step> steps;  // one for each case

  // A slow entry may be let off the steps after these.
  std::size_t required = 0;
};

// The timed streams of a round are numbered from 0 to this, less one.
constexpr std::uint32_t passes_in_a_round = 10;

// One suite of one challenge.
class Workload {
 public:
  struct Traits {
    // Changes whenever the same seed would give other cases.
    std::string id;

    // Each run of this many cases has the suite's whole mix, so slices are multiples of it.
    std::size_t mix = 1;
    std::vector<std::string> families;  // in the suite's order, if it has several

    // The most cases in one slice, which is the mix times a power of two, and room for that many or
    // for any one case.
    std::size_t largest_slice = 1;
    wire::Extent capacity;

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

    // Remarks on how the user's puzzles were read, and what to know before timing on them.
    std::vector<std::string> notes;
    std::vector<Warning> warnings;
  };

  virtual ~Workload() = default;

  [[nodiscard]] virtual Traits traits() const = 0;
  [[nodiscard]] virtual Gate gate(std::uint64_t seed) const = 0;

  // These cases of a stream. A case depends on the stream and its own index there alone.
  [[nodiscard]] virtual std::unique_ptr<Cases> draw(const Stream& stream, Range range) const = 0;

  // One case whose solve a report can show.
  [[nodiscard]] virtual std::unique_ptr<Cases> showcase(std::uint64_t seed) const {
    return draw({seed, Purpose::showcase}, {traits().largest_slice - 1, 1});
  }

  // The notes that these figures earn, each with its meaning.
  [[nodiscard]] virtual std::map<std::string, std::string> notes(
      const std::map<std::string, double>& /*figures*/) const {
    return {};
  }
};

constexpr std::uint32_t default_move_limit = 100'000;

// A watched solve keeps every position, and they must fit in memory.
constexpr std::uint32_t largest_move_limit = 2'000'000;

// The suite that a challenge's own settings describe.
constexpr std::string_view custom_suite_name = "custom";

struct WorkloadOptions {
  std::string suite;
  std::uint32_t move_limit = default_move_limit;
  std::optional<TextFile> own;  // the user's puzzles, in place of the suite's
  Clock clock = Clock::all_in;

  // For the user's puzzles, if the challenge is a search.
  std::optional<std::int64_t> limit;
  std::optional<std::int64_t> keep;
  std::optional<std::int64_t> default_limit;  // in place of the challenge's own

  // Someone is waiting for a built-in's answer, so a referee need not go to great lengths.
  bool trusted_entry = false;

  // Those of Challenge::Facts::settings that were given.
  std::map<std::string, std::string> settings;

  [[nodiscard]] std::optional<std::string> setting(const std::string& name) const {
    const auto found = settings.find(name);
    return found == settings.end() ? std::nullopt : std::optional(found->second);
  }
};

// What someone typed.
struct Puzzles {
  struct Source {
    std::size_t line = 0;
    std::optional<std::string> illegal;  // why, if it is
    bool fits_abi = true;                // some illegal puzzles cannot even be put to an entry
  };

  std::shared_ptr<const Cases> cases;
  std::vector<Source> sources;  // one for each case
  std::vector<std::string> notes;
};

class Challenge {
 public:
  struct Suite {
    std::string name;
    std::string summary;
  };

  // An option of the command line that only this challenge has. It says how to read the user's
  // puzzles, or else what puzzles to make.
  struct Setting {
    const char* name;
    const char* value;
    const char* help;
  };

  struct Facts {
    std::string name;
    std::string summary;
    std::vector<std::string> functions;  // an entry exports all of these
    std::vector<Suite> suites;           // the default first
    std::string tuned_entry;
    bool has_solve_clock = false;
    bool is_search = false;  // it counts solutions up to a limit, and keeps some
    std::vector<Setting> settings;
  };

  virtual ~Challenge() = default;

  [[nodiscard]] virtual const Facts& facts() const = 0;

  // Throws UsageError, with the file, line and cause.
  [[nodiscard]] virtual Puzzles read(const TextFile& file,
                                     const WorkloadOptions& options) const = 0;

  // Throws UsageError if the user's own puzzles will not do.
  [[nodiscard]] virtual std::unique_ptr<Workload> workload(
      const WorkloadOptions& options) const = 0;
};

}  // namespace pb
