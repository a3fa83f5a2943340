// Calls a cube entry, in the runner.

#include "wire/calls.hpp"

#include <puzzlebench/cube.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "challenges/cube/messages.hpp"
#include "wire/ticks.hpp"

namespace pb::cube {
namespace {

using ConvertIn = void(MikeCube*, void*);
using ConvertOut = void(void*, MikeCube*);
using Solve = int(void*);

constexpr std::size_t default_storage = 1 << 20;
constexpr std::uint8_t poison = 0x55;

constexpr Stickers solved_stickers = [] {
  Stickers stickers{};
  for (std::size_t i = 0; i < stickers.size(); ++i) stickers[i] = static_cast<std::uint8_t>(i / 9);
  return stickers;
}();

std::size_t storage_size(wire::Host& host) {
  const auto size = host.optional<std::size_t()>("RubiksCubeSize");
  return size != nullptr ? size() : default_storage;
}

// A call of memcmp would be a noticeable part of the fastest solves.
bool same_stickers(const std::byte* a, const void* b) {
  std::uint64_t difference = 0;
#pragma GCC unroll 7
  for (const int at : {0, 8, 16, 24, 32, 40, 46}) {
    difference |= wire::load<std::uint64_t>(a + at) ^
                  wire::load<std::uint64_t>(static_cast<const std::byte*>(b) + at);
  }
  return difference == 0;
}

// Shares out the time of one solve. Each lap takes all the time since the one before.
class Stopwatch {
 public:
  Stopwatch() { lap(&Ticks::timer); }

  void lap(std::uint64_t Ticks::*part) {
    const std::uint64_t now = wire::ticks();
    ticks_.*part += now - std::exchange(last_, now);
  }

  void hand_in(std::byte*& to) const { wire::append(to, ticks_); }

 private:
  Ticks ticks_{};
  std::uint64_t last_ = wire::ticks();
};

struct NoStopwatch {
  static void lap(std::uint64_t Ticks::* /*part*/) {}
  static void hand_in(std::byte*& /*to*/) {}
};

class CubeCalls final : public wire::Calls {
 public:
  explicit CubeCalls(wire::Host& host)
      : convert_in_(host.required<ConvertIn>("MikeCubeToRubiksCube")),
        convert_out_(host.required<ConvertOut>("RubiksCubeToMikeCube")),
        solve_(host.required<Solve>("SolveRubiksCube")),
        cube_(host.guarded(storage_size(host), 64, "its RubiksCube (check RubiksCubeSize)").data()),
        input_(host.guarded(sizeof(MikeCube), 1, "the MikeCube to read").data()),
        output_(host.guarded(sizeof(MikeCube), 1, "the MikeCube to write").data()) {}

  // One aligned copy serves every timed call, so that its place in memory treats all entries alike.
  [[gnu::aligned(64)]] bool run(wire::Cursor& cursor, std::uint32_t count) override {
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto& question = *reinterpret_cast<const Question*>(cursor.cases);
      cursor.cases += sizeof question;
      std::byte* answer_at = cursor.answers;
      cursor.answers += sizeof(Answer);

      std::memcpy(input_, question.cube.data(), sizeof(MikeCube));
      Answer answer = answer_to(question, cursor.answers);
      answer.input_changed = same_stickers(input_, question.cube.data()) ? 0 : 1;
      wire::append(answer_at, answer);
      if (answer.result == 0) return false;
      cursor.finish_case();
    }
    return true;
  }

 private:
  Answer answer_to(const Question& question, std::byte*& more) {
    if (question.mode == Mode::timed) [[likely]]
      return commit<NoStopwatch>(question.move_limit, more);
    if (question.mode == Mode::clocked) return commit<Stopwatch>(question.move_limit, more);
    if (question.mode == Mode::watched) return watch(question.move_limit, more);
    return solve_blind(question.move_limit);
  }

  void convert_in() { convert_in_(reinterpret_cast<MikeCube*>(input_), cube_); }

  void look() {
    std::memset(output_, poison, sizeof(MikeCube));
    convert_out_(cube_, reinterpret_cast<MikeCube*>(output_));
  }

  // The loop of the 1994 article, with a look after every few calls.
  template <typename Timer>
  Answer commit(std::uint32_t move_limit, std::byte*& more) {
    Solve* const solve = solve_;
    void* const cube = cube_;
    const auto* const seen = reinterpret_cast<const std::uint8_t*>(output_);
    Digest digest;
    std::uint32_t calls = 0;
    int result = 0;

    Timer timer;
    convert_in();
    timer.lap(&Ticks::convert_in);
    while (true) {
      const std::uint32_t last_call = std::min(calls + calls_between_looks, move_limit);
      const bool has_looked = calls != 0;
#pragma GCC unroll 8
      for (std::uint32_t i = 0; i < calls_between_looks; ++i) {
        result = solve(cube);
        if (++calls == last_call || result != 0) break;
      }
      timer.lap(&Ticks::solve);
      // Not sooner, because reading stickers that have just been written stalls the processor.
      if (has_looked) digest.add(seen);
      if (result != 1 && (result != 0 || calls == move_limit)) break;
      look();
      timer.lap(&Ticks::convert_out);
      if (result == 1) break;
    }
    timer.hand_in(more);
    return {.calls = calls,
            .result = result,
            .ends_solved = same_stickers(output_, solved_stickers.data()),
            .digest = digest.value()};
  }

  [[gnu::noinline]] Answer watch(std::uint32_t move_limit, std::byte*& trace) {
    Answer answer{};
    convert_in();
    while (answer.result == 0 || answer.result == 1) {
      look();
      wire::append(trace, wire::load<Stickers>(output_));
      ++answer.states;
      if (answer.result == 1 || answer.calls == move_limit) break;
      answer.result = solve_(cube_);
      ++answer.calls;
    }
    return answer;
  }

  [[gnu::noinline]] Answer solve_blind(std::uint32_t move_limit) {
    Answer answer{};
    convert_in();
    for (; answer.result == 0 && answer.calls < move_limit; ++answer.calls)
      answer.result = solve_(cube_);
    return answer;
  }

  ConvertIn* convert_in_;
  ConvertOut* convert_out_;
  Solve* solve_;
  std::byte* cube_;
  std::byte* input_;
  std::byte* output_;
};

}  // namespace

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  return std::make_unique<CubeCalls>(host);
}

}  // namespace pb::cube
