// Calls a cube entry.

#include <puzzlebench/cube.h>
#include <puzzlebench/driver.h>

#include <algorithm>
#include <utility>

#include "challenges/cube/messages.hpp"

namespace pb::cube {
namespace {

using ConvertIn = void(MikeCube*, void*);
using ConvertOut = void(void*, MikeCube*);
using Solve = int(void*);
using SetBudget = void(double, int);

constexpr std::size_t default_storage = 1 << 20;
constexpr std::uint8_t poison = 0x55;

constexpr Stickers solved_stickers = [] {
  Stickers stickers{};
  for (std::size_t i = 0; i < stickers.size(); ++i) stickers[i] = static_cast<std::uint8_t>(i / 9);
  return stickers;
}();

std::uint64_t word_at(const void* bytes, int at) {
  std::uint64_t word = 0;
  std::memcpy(&word, static_cast<const std::byte*>(bytes) + at, sizeof word);
  return word;
}

// A call of memcmp would be a noticeable part of the fastest solves.
bool same_stickers(const void* a, const void* b) {
  std::uint64_t difference = 0;
#pragma GCC unroll 7
  for (const int at : {0, 8, 16, 24, 32, 40, 46}) {
    difference |= word_at(a, at) ^ word_at(b, at);
  }
  return difference == 0;
}

// Shares out the time of one solve. Each lap takes all the time since the one before.
class Stopwatch {
 public:
  Stopwatch() { lap(&Ticks::timer); }

  void lap(std::uint64_t Ticks::*part) {
    const std::uint64_t now = PbTicks();
    ticks_.*part += now - std::exchange(last_, now);
  }

  void hand_in(std::byte* to) const { std::memcpy(to, &ticks_, sizeof ticks_); }

 private:
  Ticks ticks_{};
  std::uint64_t last_ = PbTicks();
};

struct NoStopwatch {
  static void lap(std::uint64_t Ticks::* /*part*/) {}
  static void hand_in(std::byte* /*to*/) {}
};

class CubeDriver {
 public:
  void open(PbHost* host) {
    convert_in_ = reinterpret_cast<ConvertIn*>(host->find(host, "MikeCubeToRubiksCube"));
    convert_out_ = reinterpret_cast<ConvertOut*>(host->find(host, "RubiksCubeToMikeCube"));
    solve_ = reinterpret_cast<Solve*>(host->find(host, "SolveRubiksCube"));
    set_budget_ = reinterpret_cast<SetBudget*>(host->find(host, "RubiksCubeBudget"));
    const auto size = reinterpret_cast<std::size_t (*)()>(host->find(host, "RubiksCubeSize"));
    cube_ = host->guarded(host, size != nullptr ? size() : default_storage, 64,
                          "its RubiksCube (check RubiksCubeSize)");
    if (cube_ == nullptr) return;
    input_ = host->guarded(host, sizeof(MikeCube), 1, "the MikeCube to read");
    output_ = host->guarded(host, sizeof(MikeCube), 1, "the MikeCube to write");
  }

  std::int64_t answer(PbCall* call) {
    const void* const stickers = PbInput(call, stickers_argument);
    const auto move_limit = static_cast<std::uint32_t>(PbInteger(call, limit_argument));
    const auto mode = static_cast<Mode>(PbInteger(call, mode_argument));
    auto* const output = static_cast<std::byte*>(PbOutput(call, answer_argument));
    std::memcpy(input_, stickers, sizeof(MikeCube));
    Digest digest;
    Answer answer{};
    if (mode == Mode::timed && (call->flags & PB_WATCHED) == 0) [[likely]] {
      answer = commit<NoStopwatch>(move_limit, digest, nullptr);
    } else if (mode == Mode::blind) {
      answer = solve_blind(move_limit);
    } else if (mode == Mode::recorded) {
      if (set_budget_ != nullptr) {
        set_budget_(PbReal(call, budget_argument),
                    static_cast<int>(PbInteger(call, firmness_argument)));
      }
      watch(move_limit, reinterpret_cast<unsigned char*>(output + sizeof answer), answer);
    } else if ((call->flags & PB_WATCHED) == 0) {
      answer = commit<Stopwatch>(move_limit, digest, output + sizeof answer);
    } else {
      call->trace = watch(move_limit, call->trace, answer);
    }
    answer.input_changed = same_stickers(input_, stickers) ? 0 : 1;
    std::memcpy(output, &answer, sizeof answer);
    call->abandoned = answer.result == 0 ? 1 : 0;
    return static_cast<std::int64_t>(digest.value());
  }

 private:
  void convert_in() { convert_in_(static_cast<MikeCube*>(input_), cube_); }

  void look() {
    std::memset(output_, poison, sizeof(MikeCube));
    convert_out_(cube_, static_cast<MikeCube*>(output_));
  }

  // The loop of the 1994 article, with a look after every few calls.
  template <typename Timer>
  Answer commit(std::uint32_t move_limit, Digest& digest, std::byte* ticks) {
    Solve* const solve = solve_;
    void* const cube = cube_;
    const auto* const seen = static_cast<const std::uint8_t*>(output_);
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
    timer.hand_in(ticks);
    return {.calls = calls,
            .result = result,
            .ends_solved = same_stickers(output_, solved_stickers.data()) ? 1U : 0U};
  }

  // Returns the end of the trace.
  [[gnu::noinline]] unsigned char* watch(std::uint32_t move_limit, unsigned char* trace,
                                         Answer& answer) {
    convert_in();
    while (answer.result == 0 || answer.result == 1) {
      look();
      std::memcpy(std::exchange(trace, trace + sizeof(Stickers)), output_, sizeof(Stickers));
      if (answer.result == 1 || answer.calls == move_limit) break;
      answer.result = solve_(cube_);
      ++answer.calls;
    }
    return trace;
  }

  [[gnu::noinline]] Answer solve_blind(std::uint32_t move_limit) {
    Answer answer{};
    convert_in();
    for (; answer.result == 0 && answer.calls < move_limit; ++answer.calls)
      answer.result = solve_(cube_);
    return answer;
  }

  ConvertIn* convert_in_ = nullptr;
  ConvertOut* convert_out_ = nullptr;
  Solve* solve_ = nullptr;
  SetBudget* set_budget_ = nullptr;
  void* cube_ = nullptr;
  void* input_ = nullptr;
  void* output_ = nullptr;
};

CubeDriver driver;

}  // namespace
}  // namespace pb::cube

void DriverOpen(PbHost* host) { pb::cube::driver.open(host); }

PB_DRIVER_LOOP(call) { return pb::cube::driver.answer(call); }
