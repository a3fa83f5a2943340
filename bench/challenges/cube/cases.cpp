#include "challenges/cube/cases.hpp"

#include <algorithm>

#include "challenges/cube/drawing.hpp"
#include "challenges/cube/referee.hpp"
#include "challenges/cube/simpler.hpp"
#include "support/text.hpp"
#include "wire/calls.hpp"

namespace pb::cube {
namespace {

// One solve, as the runner reported it.
struct Report {
  Answer answer;
  std::vector<Cube> states;
};

// Takes the next report from `bytes`. Nothing if it is not one that the runner could have written.
std::optional<Report> take_report(std::span<const std::byte>& bytes, Mode mode,
                                  std::uint32_t move_limit) {
  if (bytes.size() < sizeof(Answer)) return std::nullopt;
  Report report{wire::load<Answer>(bytes.data())};
  bytes = bytes.subspan(sizeof(Answer));

  const Answer& answer = report.answer;
  if (answer.calls == 0 || answer.calls > move_limit || answer.look_call >= answer.calls ||
      (answer.result == 0 && answer.calls != move_limit)) {
    return std::nullopt;
  }
  if (mode != Mode::watched) return report;

  const std::size_t states = answer.calls + (answer.result == 0 || answer.result == 1 ? 1 : 0);
  if (answer.states != states || bytes.size() < states * sizeof(Cube)) return std::nullopt;
  report.states.resize(states);
  std::memcpy(report.states.data(), bytes.data(), states * sizeof(Cube));
  bytes = bytes.subspan(states * sizeof(Cube));
  return report;
}

std::uint64_t fingerprint(const Report& report) {
  const Answer& answer = report.answer;
  const bool watched_look = !report.states.empty() && answer.look_call != 0;
  const std::uint64_t look =
      watched_look ? digest(report.states[answer.look_call]) : answer.look_digest;
  return look ^ (std::uint64_t{answer.calls} << 32 | answer.look_call);
}

// Turns the runner's ticks into nanoseconds, less what the timer's own readings cost. That cost is
// measured between the solves, because it changes with the processor's speed.
class SolveClock {
 public:
  SolveClock(double ns_per_tick, std::size_t cases) : ns_per_tick_(ns_per_tick) {
    solves_.reserve(cases);
  }

  void add(const Answer& answer, Mode mode) {
    constexpr double interrupted_ns = 1000;
    solves_.push_back({ns(answer.solve_ticks), answer.look_call == 0 ? 1.0 : 2.0});
    if (mode != Mode::probed) return;
    converters_.add(ns(answer.converter_ticks));
    if (ns(answer.timer_ticks) < interrupted_ns) timer_.add(ns(answer.timer_ticks));
  }

  void report(Findings& findings) const {
    Mean solve;
    findings.solve_ns.reserve(solves_.size());
    for (const Timing& timing : solves_) {
      findings.solve_ns.push_back(timing.ns - timing.readings * timer_.value());
      solve.add(findings.solve_ns.back());
    }
    findings.figures["solve_ns"] = {std::max(0.0, solve.sum), solve.count};
    findings.figures["converter_ns"] = {
        std::max(0.0, converters_.sum - 2 * converters_.count * timer_.value()), converters_.count};
  }

 private:
  struct Timing {
    double ns;
    double readings;
  };

  // NaN fails the comparison too.
  [[nodiscard]] double ns(float ticks) const {
    return ticks >= 0 && ticks < 1e15F ? ticks * ns_per_tick_ : 0;
  }

  double ns_per_tick_;
  std::vector<Timing> solves_;
  Mean converters_;
  Mean timer_;
};

class CubeCases final : public Cases {
 public:
  CubeCases(std::vector<Case> cases, std::uint32_t move_limit)
      : cases_(std::move(cases)), move_limit_(move_limit) {}

  [[nodiscard]] std::size_t size() const override { return cases_.size(); }

  [[nodiscard]] wire::Extent extent(Range range, Scrutiny scrutiny) const override {
    return extent_of(range.count, scrutiny, move_limit_);
  }

  void write(Range range, Scrutiny scrutiny, std::span<std::byte> cases,
             std::span<std::byte> /*answers*/) const override {
    std::byte* next = cases.data();
    for (std::size_t i = range.first; i < range.end(); ++i) {
      wire::append(next, Question{cases_[i].cube, static_cast<std::uint16_t>(cases_[i].secret),
                                  move_limit_, mode(i, range, scrutiny)});
    }
  }

  [[nodiscard]] Findings check(Range range, Scrutiny scrutiny,
                               const Answers& answers) const override {
    Findings findings;
    findings.fingerprints.reserve(range.count);
    SolveClock clock(answers.ns_per_tick, range.count);
    std::span<const std::byte> bytes = answers.bytes;
    for (std::size_t i = range.first; i < range.end(); ++i) {
      const Mode how = mode(i, range, scrutiny);
      const std::optional<Report> report = take_report(bytes, how, move_limit_);
      findings.fault = report ? referee(cases_[i], how, *report) : Fault::garbled();
      if (findings.fault) {
        findings.fault->index = i;
        return findings;
      }
      findings.fingerprints.push_back(fingerprint(*report));
      findings.moves.add(moves_made(cases_[i], report->answer));
      clock.add(report->answer, how);
    }
    if (scrutiny == Scrutiny::timed) clock.report(findings);
    return findings;
  }

  [[nodiscard]] CaseText text(std::size_t index) const override {
    const Case& puzzle = cases_[index];
    if (puzzle.damage != nullptr) {
      return {facelets(puzzle.cube), (puzzle.scramble ? "a solved cube with " : "a cube with ") +
                                         std::string(puzzle.damage->name)};
    }
    if (!puzzle.legal) return {facelets(puzzle.cube), "an unsolvable cube"};
    if (puzzle.cube == solved) return {facelets(solved), "the solved cube"};
    if (!puzzle.scramble || puzzle.scramble->size() > 100)
      return {facelets(puzzle.cube), "a solvable cube"};
    return {to_string(*puzzle.scramble),
            "a scramble of " + counted(puzzle.scramble->size(), "quarter turn")};
  }

  [[nodiscard]] Picture picture(std::size_t index) const override {
    return {scene(), {frame_of(cases_[index].cube, "start")}};
  }

  [[nodiscard]] Solution solution(std::size_t index, const Answers& answers) const override {
    std::span<const std::byte> bytes = answers.bytes;
    const Report report = take_report(bytes, Mode::watched, move_limit_).value();
    const std::vector<Turn> turns =
        referee_watched(cases_[index], report.answer, report.states).turns;
    std::vector<std::string> quoted;
    quoted.reserve(turns.size());
    for (const Turn turn : turns) quoted.push_back('"' + to_string(turn) + '"');
    return {.text = turns.empty() ? "already solved: no moves"
                                  : "solved in " + counted(turns.size(), "quarter turn") + ": " +
                                        to_string(turns),
            .json = R"({"moves":[)" + joined(quoted, ",") + "]}",
            .frames = frames_of(cases_[index].cube, turns, turns.size())};
  }

  [[nodiscard]] std::unique_ptr<Cases> simpler(std::size_t index) const override {
    return make_cases(simpler_than(cases_[index]), move_limit_);
  }

 private:
  // Probing costs four more readings of the timer, so only one cube in 16 gets it, and the first.
  [[nodiscard]] Mode mode(std::size_t index, Range range, Scrutiny scrutiny) const {
    if (!cases_[index].legal) return Mode::blind;
    if (scrutiny == Scrutiny::watched) return Mode::watched;
    return index == range.first || cases_[index].secret >> 28 == 0 ? Mode::probed : Mode::timed;
  }

  static std::optional<Fault> referee(const Case& puzzle, Mode mode, const Report& report) {
    if (mode == Mode::blind) return referee_unsolvable(puzzle, report.answer);
    if (mode == Mode::watched) return referee_watched(puzzle, report.answer, report.states).fault;
    return referee_timed(puzzle, report.answer);
  }

  std::vector<Case> cases_;
  std::uint32_t move_limit_;
};

}  // namespace

wire::Extent extent_of(std::size_t count, Scrutiny scrutiny, std::uint32_t move_limit) {
  const std::size_t trace = scrutiny == Scrutiny::watched ? (move_limit + 1) * sizeof(Cube) : 0;
  return {count * sizeof(Question), count * (sizeof(Answer) + trace)};
}

std::unique_ptr<Cases> make_cases(std::vector<Case> cases, std::uint32_t move_limit) {
  return std::make_unique<CubeCases>(std::move(cases), move_limit);
}

}  // namespace pb::cube
