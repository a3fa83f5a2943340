// Calls a cube entry, in the runner.

#include "wire/calls.hpp"

#include <puzzlebench/cube.h>

#include <algorithm>
#include <memory>

#include "challenges/cube/messages.hpp"
#include "wire/ticks.hpp"

namespace pb::cube {
namespace {

using wire::ticks;

using ConvertIn = void(MikeCube*, void*);
using ConvertOut = void(void*, MikeCube*);
using Solve = int(void*);

constexpr std::size_t default_storage = 1 << 20;
constexpr std::uint8_t poison = 0x55;

std::size_t storage_size(wire::Host& host) {
  const auto size = host.optional<std::size_t()>("RubiksCubeSize");
  return size != nullptr ? size() : default_storage;
}

float ticks_between(std::uint64_t start, std::uint64_t end) {
  return static_cast<float>(static_cast<std::int64_t>(end - start));
}

// The loop of the 1994 article. One aligned copy serves every timed call, so that its place in
// memory treats all entries alike.
[[gnu::noinline, gnu::aligned(64)]] void call_until(Solve* solve, void* cube,
                                                    std::uint32_t last_call, Answer& answer) {
  std::uint32_t calls_left = last_call - answer.calls;
  int result = 0;
  const std::uint64_t start = ticks();
  do {
    result = solve(cube);
  } while (--calls_left != 0 && result == 0);
  answer.solve_ticks += ticks_between(start, ticks());
  answer.calls = last_call - calls_left;
  answer.result = result;
}

class CubeCalls final : public wire::Calls {
 public:
  explicit CubeCalls(wire::Host& host)
      : convert_in_(host.required<ConvertIn>("MikeCubeToRubiksCube")),
        convert_out_(host.required<ConvertOut>("RubiksCubeToMikeCube")),
        solve_(host.required<Solve>("SolveRubiksCube")),
        cube_(host.guarded(storage_size(host), 64, "its RubiksCube (check RubiksCubeSize)").data()),
        input_(host.guarded(sizeof(MikeCube), 1, "the MikeCube to read").data()),
        output_(host.guarded(sizeof(MikeCube), 1, "the MikeCube to write").data()) {}

  bool run(wire::Cursor& cursor, std::uint32_t count) override {
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto question = wire::load<Question>(cursor.cases);
      cursor.cases += sizeof question;
      std::byte* answer_at = cursor.answers;
      cursor.answers += sizeof(Answer);

      Answer answer{};
      std::memcpy(input_, question.cube.data(), sizeof(MikeCube));
      switch (question.mode) {
        case Mode::timed:
          time<false>(question, answer);
          break;
        case Mode::probed:
          time<true>(question, answer);
          break;
        case Mode::watched:
          watch(question, answer, cursor.answers);
          break;
        case Mode::blind:
          convert_in();
          call_until(solve_, cube_, question.move_limit, answer);
          break;
      }
      answer.input_changed = std::memcmp(input_, question.cube.data(), sizeof(MikeCube)) ? 1 : 0;
      wire::append(answer_at, answer);
      if (answer.result == 0) return false;
      cursor.finish_case();
    }
    return true;
  }

 private:
  void convert_in() { convert_in_(reinterpret_cast<MikeCube*>(input_), cube_); }

  Stickers look() {
    std::memset(output_, poison, sizeof(MikeCube));
    convert_out_(cube_, reinterpret_cast<MikeCube*>(output_));
    return wire::load<Stickers>(output_);
  }

  // Anywhere up to a little past the length of the last solve. An entry can push the look out of
  // its solves only by making one long, and pays for that on the clock.
  [[nodiscard]] std::uint32_t look_call(const Question& question) const {
    const std::uint64_t span = last_calls_ + last_calls_ / 4;
    return std::min(1 + static_cast<std::uint32_t>(span * question.secret >> 16),
                    question.move_limit);
  }

  template <bool Probed>
  void time(const Question& question, Answer& answer) {
    if constexpr (Probed) {
      const std::uint64_t first = ticks();
      const std::uint64_t second = ticks();
      convert_in();
      answer.converter_ticks = ticks_between(second, ticks());
      answer.timer_ticks = ticks_between(first, second);
    } else {
      convert_in();
    }

    call_until(solve_, cube_, look_call(question), answer);
    if (answer.result == 0 && answer.calls < question.move_limit) {
      answer.look_call = answer.calls;
      answer.look_digest = digest(look());
      call_until(solve_, cube_, question.move_limit, answer);
    }
    last_calls_ = answer.calls;
    if (answer.result != 1) return;

    std::memset(output_, poison, sizeof(MikeCube));
    const std::uint64_t start = Probed ? ticks() : 0;
    convert_out_(cube_, reinterpret_cast<MikeCube*>(output_));
    if constexpr (Probed) answer.converter_ticks += ticks_between(start, ticks());
    answer.final_digest = digest(wire::load<Stickers>(output_));
  }

  void watch(const Question& question, Answer& answer, std::byte*& trace) {
    const std::uint32_t secret_call = look_call(question);
    convert_in();
    for (;;) {
      wire::append(trace, look());
      ++answer.states;
      if (answer.result != 0 || answer.calls == question.move_limit) break;
      if (answer.calls == secret_call) answer.look_call = secret_call;
      answer.result = solve_(cube_);
      ++answer.calls;
      if (answer.result != 0 && answer.result != 1) break;
    }
    last_calls_ = answer.calls;
  }

  ConvertIn* convert_in_;
  ConvertOut* convert_out_;
  Solve* solve_;
  std::byte* cube_;
  std::byte* input_;
  std::byte* output_;
  std::uint32_t last_calls_ = 0;
};

}  // namespace

std::unique_ptr<wire::Calls> make_calls(wire::Host& host) {
  return std::make_unique<CubeCalls>(host);
}

}  // namespace pb::cube
