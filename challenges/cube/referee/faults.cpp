#include "challenges/cube/referee/faults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/cube/referee/cycle.hpp"
#include "challenges/cube/referee/drawing.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb::cube {
namespace {

constexpr const char* one_turn = "each call turns one face by 90 degrees";

// The last few moves of a long solve say more than the first few.
std::string moves_so_far(std::span<const Turn> turns) {
  constexpr std::size_t shown = 40;
  if (turns.empty()) return "";
  if (turns.size() <= shown) return fmt::format("moves: {}\n", to_string(turns));
  return fmt::format("last {} moves: {}\n", shown, to_string(turns.last(shown)));
}

std::optional<Fault> input_fault(const Answer& answer) {
  if (answer.input_changed == 0) return std::nullopt;
  return Fault{Verdict::wrong_answer,
               "wrote to its input: MikeCubeToRubiksCube changed the MikeCube", "",
               "inputs are read-only: copy the MikeCube before changing it"};
}

// For a solvable cube whose last call did not return 1.
Fault ending_fault(const Answer& answer) {
  const std::string calls = format_count(answer.calls);
  if (answer.result == 0) {
    return {Verdict::move_loop, fmt::format("not solved in {} calls", calls), "",
            "a solved cube and the result 1 within the move limit"};
  }
  if (answer.result == -1) {
    return {Verdict::false_illegal, fmt::format("call {} returned -1 on a solvable cube", calls),
            "", "a solution: this cube has one"};
  }
  return {Verdict::wrong_answer, fmt::format("call {} returned {}", calls, answer.result), "",
          "-1, 0 or 1"};
}

Fault unsolved_fault(const Answer& answer) {
  return {Verdict::wrong_answer,
          fmt::format("call {} returned 1, but the cube is not solved", format_count(answer.calls)),
          "", "0 until the move that solves the cube"};
}

std::string describe(const Cycle& cycle) {
  const std::string turns = shortened(to_string(cycle.turns), 60);
  return fmt::format(": from call {} it repeats {}, a cycle of {} moves",
                     format_count(cycle.start + 1), turns, format_count(cycle.period));
}

// A name for a change that is not one quarter turn.
std::string describe_change(const Cube& before, const Cube& after) {
  if (after == before) return "made no move";
  for (int number = 0; number < turn_count; ++number) {
    const Turn first = turn_numbered(number);
    if (const auto second = turn_between(turned(before, first), after)) {
      if (*second == first) return fmt::format("made a half turn, {}2", face_letters[first.face]);
      return fmt::format("made two turns, {} {}", to_string(first), to_string(*second));
    }
    if (after == turned(before, first, middle_layer)) return "turned a middle layer";
    if (after == turned(before, first, near_layer | middle_layer)) return "turned two layers";
    if (after == turned(before, first, near_layer | middle_layer | far_layer)) {
      return "turned the whole cube";
    }
  }
  return "changed the cube by something other than a quarter turn";
}

Fault move_fault(std::size_t call, const Cube& before, const Cube& after) {
  Fault fault{Verdict::bad_move,
              fmt::format("call {} {}", format_count(call), describe_change(before, after)),
              fmt::format("before: {}\nafter:  {}", facelets(before), facelets(after)), one_turn};
  if (std::ranges::max(after) >= face_count) {
    fault.verdict = Verdict::wrong_answer;
    fault.detail = fmt::format("after call {}, RubiksCubeToMikeCube gave a sticker outside 0 to 5",
                               format_count(call));
    fault.expected = "all 54 stickers written, each from 0 to 5";
  }
  return fault;
}

std::optional<Fault> first_fault(const Puzzle& puzzle, const Answer& answer,
                                 std::span<const Cube> states, std::vector<Turn>& turns) {
  if (auto fault = input_fault(answer)) return fault;
  if (states.front() != puzzle.cube) {
    return Fault{
        Verdict::wrong_answer, "the converters do not give back the cube they were given",
        fmt::format("given: {}\nback:  {}", facelets(puzzle.cube), facelets(states.front())),
        "the same 54 stickers; note that a MikeCube stores the back face as if unfolded below the "
        "bottom face"};
  }

  for (std::size_t call = 1; call < states.size(); ++call) {
    const Cube& before = states[call - 1];
    const Cube& after = states[call];
    const bool claims_solved = call == answer.calls && answer.result == 1;
    const std::optional<Turn> turn = turn_between(before, after);
    if (turn) turns.push_back(*turn);
    if (claims_solved && after != solved) {
      Fault fault = unsolved_fault(answer);
      fault.happened = "left: " + facelets(after);
      return fault;
    }
    const bool nothing_to_do = claims_solved && call == 1 && before == solved;
    if (!turn && !nothing_to_do) return move_fault(call, before, after);
  }
  if (answer.result == 1) return std::nullopt;

  Fault fault = ending_fault(answer);
  if (fault.verdict == Verdict::move_loop) {
    const std::optional<Cycle> cycle = find_cycle(turns);
    fault.detail += cycle ? describe(*cycle) : ", and its moves do not repeat in a cycle";
  }
  return fault;
}

// Up to the bad move, or into the loop.
std::vector<Frame> frames_before(const Fault& fault, const Cube& start, std::span<const Turn> turns,
                                 std::span<const Cube> states) {
  constexpr std::size_t most = 300;
  if (fault.verdict == Verdict::move_loop) {
    const std::size_t loop_start = find_cycle(turns).value_or(Cycle{}).start;
    return frames_of(start, turns.first(std::min(turns.size(), loop_start + most / 3)), most);
  }
  std::vector<Frame> frames = frames_of(start, turns, most);
  if (states.front() != start) {
    frames.push_back(frame_of(states.front(), "converted back"));
  } else if (turns.size() + 1 < states.size()) {
    frames.push_back(frame_of(states[turns.size() + 1], "the faulty call"));
  }
  return frames;
}

}  // namespace

std::optional<Fault> referee_unsolvable(const Puzzle& puzzle, const Answer& answer) {
  if (answer.result == -1) return std::nullopt;
  const std::string calls = format_count(answer.calls);
  return Fault{Verdict::missed_illegal,
               answer.result == 0
                   ? fmt::format("an unsolvable cube was not refused in {} calls", calls)
                   : fmt::format("call {} returned {} on an unsolvable cube", calls, answer.result),
               "", "-1, because " + defect(puzzle.cube).value_or("")};
}

std::optional<Fault> referee_timed(const Puzzle& puzzle, const Answer& answer) {
  if (auto fault = input_fault(answer)) return fault;
  if (answer.result != 1) return ending_fault(answer);
  if (answer.ends_solved == 0) return unsolved_fault(answer);
  if ((moves_made(puzzle, answer) % 2 == 1) != puzzle.odd) {
    return Fault{
        Verdict::inconsistent,
        fmt::format("in a timed solve, claimed to finish in {}, which is impossible for this cube",
                    counted(answer.calls, "quarter turn")),
        "", fmt::format("{}, so an {} number of calls", one_turn, puzzle.odd ? "odd" : "even")};
  }
  return std::nullopt;
}

Ruling referee_watched(const Puzzle& puzzle, const Answer& answer, std::span<const Cube> states) {
  Ruling ruling;
  ruling.fault = first_fault(puzzle, answer, states, ruling.turns);
  if (ruling.fault) {
    ruling.fault->happened = trimmed(moves_so_far(ruling.turns) + ruling.fault->happened);
    ruling.fault->frames = frames_before(*ruling.fault, puzzle.cube, ruling.turns, states);
  }
  return ruling;
}

std::uint32_t moves_made(const Puzzle& puzzle, const Answer& answer) {
  return answer.calls == 1 && puzzle.cube == solved ? 0 : answer.calls;
}

}  // namespace pb::cube
