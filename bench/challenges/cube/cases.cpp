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
  std::optional<Ticks> ticks;
};

// Takes the next report from `bytes`. Nothing if it is not one that the runner could have written.
std::optional<Report> take_report(std::span<const std::byte>& bytes, Mode mode,
                                  std::uint32_t move_limit) {
  if (bytes.size() < sizeof(Answer)) return std::nullopt;
  Report report{wire::load<Answer>(bytes.data())};
  bytes = bytes.subspan(sizeof(Answer));

  const Answer& answer = report.answer;
  if (answer.calls == 0 || answer.calls > move_limit ||
      (answer.result == 0 && answer.calls != move_limit)) {
    return std::nullopt;
  }
  if (mode == Mode::clocked) {
    if (bytes.size() < sizeof(Ticks)) return std::nullopt;
    report.ticks = wire::load<Ticks>(bytes.data());
    bytes = bytes.subspan(sizeof(Ticks));
  }
  if (mode != Mode::watched) return report;

  const std::size_t states = answer.calls + (answer.result == 0 || answer.result == 1 ? 1 : 0);
  if (answer.states != states || bytes.size() < states * sizeof(Cube)) return std::nullopt;
  report.states.resize(states);
  std::memcpy(report.states.data(), bytes.data(), states * sizeof(Cube));
  bytes = bytes.subspan(states * sizeof(Cube));
  return report;
}

// The last look is left out: it must show the solved cube, which the referee checks.
std::uint64_t fingerprint(const Report& report) {
  const Answer& answer = report.answer;
  if (report.states.empty()) return answer.digest ^ answer.calls;
  Digest digest;
  for (std::size_t call = calls_between_looks; call < answer.calls; call += calls_between_looks)
    digest.add(report.states[call].data());
  return digest.value() ^ answer.calls;
}

// Turns the runner's ticks into nanoseconds, less what the timer's own readings cost. That cost is
// measured between the solves, because it changes with the processor's speed.
class SolveClock {
 public:
  explicit SolveClock(double ns_per_tick) : ns_per_tick_(ns_per_tick) {}

  void add(const Ticks& ticks, double looks) {
    constexpr double interrupted_ns = 1000;
    solves_.push_back({ns(ticks.solve), looks});
    converters_.add(ns(ticks.convert_in) + ns(ticks.convert_out) / looks);
    if (ns(ticks.timer) < interrupted_ns) timer_.add(ns(ticks.timer));
  }

  void report(Findings& findings) const {
    if (solves_.empty()) return;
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

  [[nodiscard]] double ns(std::uint64_t ticks) const {
    constexpr std::uint64_t impossibly_many = std::uint64_t{1} << 50;
    return ticks < impossibly_many ? static_cast<double>(ticks) * ns_per_tick_ : 0;
  }

  double ns_per_tick_;
  std::vector<Timing> solves_;
  Mean converters_;
  Mean timer_;
};

class CubeCases final : public Cases {
 public:
  CubeCases(std::vector<Case> cases, std::uint32_t move_limit, Clock clock)
      : cases_(std::move(cases)), move_limit_(move_limit), clock_(clock) {}

  [[nodiscard]] std::size_t size() const override { return cases_.size(); }

  [[nodiscard]] wire::Extent extent(Range range, Scrutiny scrutiny) const override {
    return extent_of(range.count, scrutiny, move_limit_, clock_);
  }

  void write(Range range, Scrutiny scrutiny, std::span<std::byte> cases,
             std::span<std::byte> /*answers*/) const override {
    std::byte* next = cases.data();
    for (std::size_t i = range.first; i < range.end(); ++i) {
      wire::append(next, Question{cases_[i].cube, mode(i, scrutiny), move_limit_});
    }
  }

  [[nodiscard]] Findings check(Range range, Scrutiny scrutiny,
                               const Answers& answers) const override {
    Findings findings;
    findings.fingerprints.reserve(range.count);
    SolveClock clock(answers.ns_per_tick);
    std::span<const std::byte> bytes = answers.bytes;
    for (std::size_t i = range.first; i < range.end(); ++i) {
      const Mode how = mode(i, scrutiny);
      const std::optional<Report> report = take_report(bytes, how, move_limit_);
      findings.fault = report ? referee(cases_[i], how, *report) : Fault::garbled();
      if (findings.fault) {
        findings.fault->index = i;
        return findings;
      }
      findings.fingerprints.push_back(fingerprint(*report));
      findings.moves.add(moves_made(cases_[i], report->answer));
      if (report->ticks) clock.add(*report->ticks, looks_in(report->answer.calls));
    }
    clock.report(findings);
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
  [[nodiscard]] Mode mode(std::size_t index, Scrutiny scrutiny) const {
    if (!cases_[index].legal) return Mode::blind;
    if (scrutiny == Scrutiny::watched) return Mode::watched;
    return clock_ == Clock::solve ? Mode::clocked : Mode::timed;
  }

  static std::optional<Fault> referee(const Case& puzzle, Mode mode, const Report& report) {
    if (mode == Mode::blind) return referee_unsolvable(puzzle, report.answer);
    if (mode == Mode::watched) return referee_watched(puzzle, report.answer, report.states).fault;
    return referee_timed(puzzle, report.answer);
  }

  std::vector<Case> cases_;
  std::uint32_t move_limit_;
  Clock clock_;
};

}  // namespace

wire::Extent extent_of(std::size_t count, Scrutiny scrutiny, std::uint32_t move_limit,
                       Clock clock) {
  const std::size_t more = scrutiny == Scrutiny::watched ? (move_limit + 1) * sizeof(Cube)
                           : clock == Clock::solve       ? sizeof(Ticks)
                                                         : 0;
  return {count * sizeof(Question), count * (sizeof(Answer) + more)};
}

std::unique_ptr<Cases> make_cases(std::vector<Case> cases, std::uint32_t move_limit, Clock clock) {
  return std::make_unique<CubeCases>(std::move(cases), move_limit, clock);
}

}  // namespace pb::cube
