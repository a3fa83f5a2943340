#include "challenges/cube/referee/case.hpp"

#include "challenges/common/json.hpp"
#include "challenges/cube/referee/drawing.hpp"
#include "challenges/cube/referee/face_turns.hpp"
#include "challenges/cube/referee/faults.hpp"
#include "challenges/cube/referee/simpler.hpp"
#include "workload/argument.hpp"

namespace pb::cube {
namespace {

// The start, and the cube after each call that returned 0 or 1.
std::size_t state_count(const Answer& answer) {
  return std::size_t{answer.calls} + (answer.result == 0 || answer.result == 1 ? 1 : 0);
}

// The last look is left out: it must show the solved cube, which the referee checks.
std::uint64_t digest_of(std::span<const Cube> states, const Answer& answer) {
  Digest digest;
  for (std::size_t call = calls_between_looks; call < answer.calls; call += calls_between_looks)
    digest.add(states[call].data());
  return digest.value();
}

// Turns the driver's ticks into nanoseconds, less what the timer's own readings cost. That cost is
// measured before each solve, because it changes with the processor's speed.
void report_times(const Ticks& ticks, const Answer& answer, double ns_per_tick, PbReport* report) {
  const auto ns = [&](std::uint64_t count) {
    constexpr std::uint64_t impossibly_many = std::uint64_t{1} << 50;
    return count < impossibly_many ? static_cast<double>(count) * ns_per_tick : 0;
  };
  constexpr double interrupted_ns = 1000;
  static double reading = 0;
  if (ns(ticks.timer) < interrupted_ns) reading = ns(ticks.timer);
  const double looks = looks_in(answer.calls);
  const double solve = ns(ticks.solve) - looks * reading;
  PbSetTime(report, solve);
  PbSetFigure(report, "solve_ns", solve);
  PbSetFigure(report, "converter_ns",
              ns(ticks.convert_in) + ns(ticks.convert_out) / looks - 2 * reading);
}

class CubeCase final : public RefereeCase {
 public:
  CubeCase(Puzzle puzzle, const Rules& rules, std::optional<Illegality> illegal)
      : puzzle_(std::move(puzzle)), rules_(rules) {
    illegal_ = std::move(illegal);
    if (!illegal_ && !puzzle_.legal) illegal_ = {"", "it cannot be solved"};
  }

  void add_arguments(PbCase* c) const override {
    const Mode mode = !puzzle_.legal      ? Mode::blind
                      : is_recorded()     ? Mode::recorded
                      : rules_.is_clocked ? Mode::clocked
                                          : Mode::timed;
    puzzlebench::add_input(c, "stickers", puzzle_.cube);
    PbAddInteger(c, "move_limit", rules_.move_limit);
    PbAddInteger(c, "mode", static_cast<std::int64_t>(mode));
    PbAddReal(c, "budget", rules_.budget_s);
    PbAddInteger(c, "is_firm", rules_.is_budget_firm ? 1 : 0);
    if (!is_recorded()) PbAddTrace(c, trace_bytes(rules_));
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    if (is_recorded()) return sizeof(Answer) + trace_bytes(rules_);
    return sizeof(Answer) + (rules_.is_clocked ? sizeof(Ticks) : 0);
  }

  [[nodiscard]] std::optional<Fault> check(const Returned& returned,
                                           PbReport* report) const override {
    const auto answer = load<Answer>(returned.output.data());
    const bool is_watched = is_recorded() || (puzzle_.legal && PbIsWatched(returned.whole) != 0);
    const std::span<const Cube> states = states_in(returned);
    if (!could_be_the_drivers(answer, is_watched, states.size())) return Fault::garbled();
    Ruling ruling = !puzzle_.legal ? Ruling{referee_unsolvable(puzzle_, answer)}
                    : is_watched   ? referee_watched(puzzle_, answer, states)
                                   : Ruling{referee_timed(puzzle_, answer)};
    if (ruling.fault) return std::move(ruling.fault);
    PbSetFigure(report, "moves", moves_made(puzzle_, answer));
    if (is_recorded()) {
      PbSetFingerprint(report, 0);
      PbSetFigure(report, face_turns_figure, static_cast<double>(face_turns(ruling.turns).size()));
      return std::nullopt;
    }
    PbSetFingerprint(report,
                     answer.calls ^ (is_watched ? digest_of(states, answer)
                                                : static_cast<std::uint64_t>(returned.value)));
    if (rules_.is_clocked && PbIsWatched(returned.whole) == 0) {
      report_times(load<Ticks>(returned.output.data() + sizeof answer), answer,
                   PbNanosecondsPerTick(returned.whole), report);
    }
    return std::nullopt;
  }

  [[nodiscard]] CaseText text() const override {
    if (puzzle_.damage != nullptr) {
      return {facelets(puzzle_.cube), (puzzle_.scramble ? "a solved cube with " : "a cube with ") +
                                          std::string(puzzle_.damage->name)};
    }
    if (!puzzle_.legal) return {facelets(puzzle_.cube), "an unsolvable cube"};
    if (puzzle_.cube == solved) return {facelets(solved), "the solved cube"};
    if (!puzzle_.scramble || puzzle_.scramble->size() > 100)
      return {facelets(puzzle_.cube), "a solvable cube"};
    return {to_string(*puzzle_.scramble),
            "a scramble of " + counted(puzzle_.scramble->size(), "quarter turn")};
  }

  [[nodiscard]] Picture picture() const override {
    return {scene(), {frame_of(puzzle_.cube, "start")}};
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    const std::vector<Turn> turns =
        referee_watched(puzzle_, load<Answer>(returned.output.data()), states_in(returned)).turns;
    std::vector<std::string> quoted;
    quoted.reserve(turns.size());
    for (const Turn turn : turns) quoted.push_back(json_quoted(to_string(turn)));
    const std::vector<std::string> usual = face_turns(turns);
    const std::string solution = joined(usual, " ");
    const std::string hold = puzzle_.hold.empty() ? "as the scramble left it" : puzzle_.hold;
    return {.text = usual.empty() ? "already solved: no moves"
                                  : fmt::format("solved in {}, holding the cube {}: {}",
                                                counted(usual.size(), "turn"), hold, solution),
            .json = json_object({{"moves", json_list(quoted)},
                                 {"solution", json_quoted(solution)},
                                 {"face_turns", usual.size()},
                                 {"hold", json_quoted(hold)}}),
            .frames = frames_of(puzzle_.cube, turns, turns.size())};
  }

  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> cases;
    for (Puzzle& each : simpler_than(puzzle_)) cases.push_back(make_case(std::move(each), rules_));
    return cases;
  }

 private:
  [[nodiscard]] bool is_recorded() const { return puzzle_.legal && rules_.budget_s > 0; }

  // The positions of a watched or recorded solve.
  [[nodiscard]] std::span<const Cube> states_in(const Returned& returned) const {
    if (is_recorded()) {
      const std::span room = view_as<Cube>(returned.output.subspan(sizeof(Answer)));
      return room.first(std::min(room.size(), state_count(load<Answer>(returned.output.data()))));
    }
    std::size_t bytes = 0;
    const void* const trace = PbGetTrace(returned.whole, &bytes);
    return {static_cast<const Cube*>(trace), bytes / sizeof(Cube)};
  }

  [[nodiscard]] bool could_be_the_drivers(const Answer& answer, bool is_watched,
                                          std::size_t states) const {
    return answer.calls > 0 && answer.calls <= rules_.move_limit &&
           (answer.result != 0 || answer.calls == rules_.move_limit) &&
           (!is_watched || (answer.ends_solved == 0 && states == state_count(answer)));
  }

  Puzzle puzzle_;
  Rules rules_;
};

}  // namespace

std::shared_ptr<RefereeCase> make_case(Puzzle puzzle, const Rules& rules,
                                       std::optional<RefereeCase::Illegality> illegal) {
  return std::make_shared<CubeCase>(std::move(puzzle), rules, std::move(illegal));
}

}  // namespace pb::cube
