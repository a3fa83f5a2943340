#pragma once

// What a referee tells the judge about cases and answers, as plain data.

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "record/picture.hpp"
#include "record/verdict.hpp"
#include "support/statistics.hpp"

namespace pb {

struct Range {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] std::size_t end() const { return first + count; }
};

enum class CheckMode : std::uint8_t {
  timed,    // check only what costs the entry no time
  watched,  // check everything, one case at a time
};

struct Fault {
  Verdict verdict = Verdict::crash;
  std::string detail;    // one line, which --redact keeps: it must not show the case
  std::string happened;  // more about what the entry did; may be empty
  std::string expected;
  std::size_t index = 0;      // of the case
  std::vector<Frame> frames;  // what led up to it, if that shows more than the case itself

  // For answers that the driver cannot have written.
  static Fault garbled() {
    return {Verdict::crash, "overwrote memory or a file descriptor that belongs to the bench", "",
            "writes to the entry's own memory and output buffers only"};
  }
};

using Figures = std::map<std::string, Mean>;

inline void add_figures(Figures& sum, const Figures& more) {
  for (const auto& [key, figure] : more) sum[key] += figure;
}

// What a score is worked out from.
struct Performance {
  Figures figures;
  double ns_per_case = 0;
};

struct CheckResult {
  // The first, if any. Nothing else here means anything then.
  std::optional<Fault> fault;

  // For each timed case, if the board is on the package's own clock: its time on that clock.
  std::vector<double> own_clock_ns;

  // For each case, if the workload is replayed: a digest of how it was solved, which is the same
  // in either mode.
  std::vector<std::uint64_t> fingerprints;

  // If the workload has families of cases: the time of a case of each, on the runner's word.
  Figures family_ns;

  // The package's own measurements. The record keeps each one's median over the rounds.
  Figures figures;

  // If the board has a score: the same for the last 1, 2, 4... cycles. The final one is for all.
  std::vector<Figures> figure_marks;
};

struct CaseText {
  std::string puzzle;    // in a form that the challenge reads
  std::string about;     // "a scramble of 3 quarter turns"
  std::string one_line;  // another form that it reads, if `puzzle` has several lines
  std::string options;   // what else `bench solve` must be told, each with a blank before it
  bool can_be_read = true;

  [[nodiscard]] const std::string& compact() const { return one_line.empty() ? puzzle : one_line; }
};

// A right answer, for people and for programs.
struct Solution {
  bool exists = true;
  std::string text;
  std::string json;  // an object with the challenge's own keys
  std::vector<Frame> frames;
};

// Where a case that someone typed came from.
struct CaseSource {
  std::size_t line = 0;
  std::optional<std::string> illegal;  // why, if it is
  bool fits_abi = true;                // some illegal puzzles cannot even be put to an entry
};

}  // namespace pb
