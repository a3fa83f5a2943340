#pragma once

// Puzzles together with the referee that knows their answers.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/picture.hpp"
#include "record/record.hpp"
#include "wire/protocol.hpp"

namespace pb {

struct Range {
  std::size_t first = 0;
  std::size_t count = 0;

  [[nodiscard]] std::size_t end() const { return first + count; }
};

enum class Scrutiny : std::uint8_t {
  timed,    // check only what costs the entry no time
  watched,  // check everything, one case at a time
};

// What a runner sent back. Trust none of it.
struct Answers {
  std::span<const std::byte> bytes;
  double ns_per_tick = 1;
};

struct Fault {
  Verdict verdict = Verdict::crash;
  std::string detail;    // one line, which --redact keeps: it must not show the case
  std::string happened;  // more about what the entry did; may be empty
  std::string expected;
  std::size_t index = 0;      // of the case
  std::vector<Frame> frames;  // what led up to it, if that shows more than the case itself

  // For answers that the runner's own code cannot have written.
  static Fault garbled() {
    return {Verdict::crash, "overwrote memory or a descriptor that belongs to the bench", "",
            "writes to the entry's own memory and output buffers only"};
  }
};

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) { *this += {value, 1}; }
  void operator+=(const Mean& other) {
    sum += other.sum;
    count += other.count;
  }
  [[nodiscard]] double value() const { return count == 0 ? 0 : sum / count; }
};

struct Findings {
  // The first, if any. Nothing else here means anything then.
  std::optional<Fault> fault;

  // For each case, if the challenge has a solve clock: its time on that clock.
  std::vector<double> solve_ns;

  // For each case, if the workload is replayed: a digest of how it was solved, which is the same
  // under either scrutiny.
  std::vector<std::uint64_t> fingerprints;

  Mean moves;

  // If the workload has families of cases: the time of a case of each, on the runner's word.
  std::map<std::string, Mean> family_ns;

  // Anything else worth recording. The record keeps each one's median over the rounds.
  std::map<std::string, Mean> figures;
};

struct CaseText {
  std::string puzzle;    // in a form that the challenge can read back
  std::string about;     // "a scramble of 3 quarter turns"
  std::string one_line;  // another form that it can read, if `puzzle` has several lines
  std::string options;   // what else `bench solve` must be told, each with a blank before it

  [[nodiscard]] const std::string& compact() const { return one_line.empty() ? puzzle : one_line; }
};

// A right answer, for people and for programs.
struct Solution {
  bool exists = true;
  std::string text;
  std::string json;  // an object with the challenge's own keys
  std::vector<Frame> frames;
};

class Cases {
 public:
  virtual ~Cases() = default;

  [[nodiscard]] virtual std::size_t size() const = 0;

  // The most room that `write` and the runner's answers can take.
  [[nodiscard]] virtual wire::Extent extent(Range range, Scrutiny scrutiny) const = 0;

  // Packs cases for the challenge's wire::Calls, and poisons any output that the entry will write
  // straight into `answers`.
  virtual void write(Range range, Scrutiny scrutiny, std::span<std::byte> cases,
                     std::span<std::byte> answers) const = 0;

  [[nodiscard]] virtual Findings check(Range range, Scrutiny scrutiny,
                                       const Answers& answers) const = 0;

  [[nodiscard]] virtual CaseText text(std::size_t index) const = 0;

  // It has no frames if the case cannot be drawn.
  [[nodiscard]] virtual Picture picture(std::size_t index) const = 0;

  // `answers` are for this one legal case, watched, and have passed `check`.
  [[nodiscard]] virtual Solution solution(std::size_t index, const Answers& answers) const = 0;

  // Simpler cases that might fail as this one did, simplest first. Asking again for one of those
  // must at last give none.
  [[nodiscard]] virtual std::unique_ptr<Cases> simpler(std::size_t index) const = 0;
};

}  // namespace pb
