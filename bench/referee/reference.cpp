#include "referee/reference.hpp"

#include <fmt/format.h>

#include <cmath>

#include "referee/board.hpp"
#include "referee/crash_report.hpp"
#include "referee/pointers.hpp"
#include "referee/printed.hpp"
#include "runner/server.hpp"

namespace pb::referee {
namespace {

bool was_asked = false;

// What a runner is to an entry.
class ReferenceRunner {
 public:
  explicit ReferenceRunner(const RefereeSetup& setup)
      : capacity_{setup.buffer_bytes, setup.buffer_bytes},
        layout_(capacity_),
        memory_(new_memory(layout_.total)),
        server_({setup.libraries[driver_part], setup.libraries[reference_part],
                 setup.reference_functions},
                memory_, capacity_) {
    serve({.order = wire::Order::load});
  }

  void answer(const PbCase& c) {
    wire::Extent room = c.size.extent;
    room.answer_bytes += c.size.trace_bytes;
    if (!capacity_.holds(room)) mistake(wire::too_large(room));
    std::byte* const answer = memory_ + wire::MemoryLayout::answers_at;
    const std::uint64_t address = status().address;
    c.write(memory_ + layout_.cases_at, answer,
            {address + layout_.cases_at, address + wire::MemoryLayout::answers_at});
    serve({.cases = 1, .extent = room, .handling = {PB_WATCHED, c.guarded_bytes()}});
    auto kept = std::make_unique<PbCase::KeptAnswer>();
    kept->bytes.assign(answer, answer + status().answer_bytes);
    const std::span bytes(kept->bytes);
    const std::size_t fixed = c.size.extent.answer_bytes;
    if (bytes.size() < fixed) mistake("the driver gave too short an answer");
    std::optional<Fault> fault = c.broken_fence(bytes.first(fixed));
    if (!fault && c.pointers) fault = bring_pointers_back(c, bytes);
    if (fault) mistake(fmt::format("it {}. {}", fault->detail, fault->happened));
    kept->answer = {&c, bytes.first(fixed), bytes.subspan(fixed), true, status().ns_per_tick};
    c.reference = std::move(kept);
  }

 private:
  static std::byte* new_memory(std::size_t bytes) {
    constexpr std::size_t guard = wire::MemoryLayout::granule;
    std::byte* const memory = runner::map_with_guard(bytes + guard, guard);
    if (memory == nullptr)
      mistake("there is not enough memory for `buffers` under [limits] in challenge.toml");
    return memory;
  }

  [[nodiscard]] wire::Status& status() const { return *reinterpret_cast<wire::Status*>(memory_); }

  void serve(const wire::Command& command) {
    start_task("the reference");
    status().cases_done = 0;
    server_.serve(command);
    const char* const subject = status().message.data();
    if (status().error == wire::RunnerError::missing_symbol)
      mistake(fmt::format("it does not export {}", subject));
    if (status().error != wire::RunnerError::none)
      mistake(fmt::format("it failed to start, or overran a buffer: {}", subject));
  }

  wire::Extent capacity_;
  wire::MemoryLayout layout_;
  std::byte* memory_;
  runner::Server server_;
};

template <typename T>
bool are_alike(T given, T right, const Tolerance& tolerance) {
  if constexpr (std::is_floating_point_v<T>) {
    return tolerance.allows(given, right);
  } else {
    return given == right;
  }
}

Fault wrong_item(const Argument& part, std::size_t index, const std::string& given,
                 const std::string& right, const Tolerance& tolerance) {
  const bool is_result = part.kind == Argument::Kind::result;
  std::string expected = right + " (the reference's answer)";
  if (part.is_real()) {
    expected += fmt::format(", within the package's tolerance of {} absolute and {} relative",
                            tolerance.absolute, tolerance.relative);
  }
  return {
      Verdict::wrong_answer,
      is_result ? "returned a wrong result" : fmt::format("wrote a wrong value in {}", part.name),
      is_result ? fmt::format("It returned {}.", given)
                : fmt::format("{}[{}] is {}.", part.name, index, given),
      expected};
}

template <typename T>
std::optional<Fault> first_difference(const Argument& part, const std::byte* answer,
                                      const std::byte* reference) {
  const Tolerance& tolerance = board().setup.tolerance;
  const std::size_t count = part.written_in(reference);
  for (std::size_t i = 0; i < count; ++i) {
    const auto given = load<T>(answer + part.word + i * sizeof(T));
    const auto right = load<T>(reference + part.word + i * sizeof(T));
    if (are_alike(given, right, tolerance) || part.is_unwritten(reference, i)) continue;
    if (std::isnan(static_cast<double>(right))) {
      start_task("the reference");
      mistake(fmt::format("it gave NaN in '{}', which no answer can equal", part.name));
    }
    return wrong_item(part, i,
                      i < part.written_in(answer) && !part.is_unwritten(answer, i)
                          ? fmt::to_string(+given)
                          : "not written",
                      fmt::to_string(+right), tolerance);
  }
  return std::nullopt;
}

}  // namespace

bool has_reference() { return !board().setup.libraries[reference_part].empty(); }

const PbAnswer& reference_answer(const PbCase& c) {
  if (!has_reference()) mistake("the package has no reference to compare with");
  if (!c.reference) {
    static auto* const reference = new ReferenceRunner(board().setup);
    reference->answer(c);
  }
  return c.reference->answer;
}

void keep_reference_output(const PbCase& c, std::span<const std::byte> answer) {
  c.reference = std::make_unique<PbCase::KeptAnswer>();
  const std::span bytes(c.reference->bytes = {answer.begin(), answer.end()});
  c.reference->answer = {&c, bytes.first(answer_header_bytes), bytes.subspan(answer_header_bytes)};
}

bool is_reference_needed() { return was_asked; }

std::optional<Fault> difference_from_reference(const PbCase& c, const PbAnswer& answer) {
  if (c.file) return difference_in_output(printed_in(answer), printed_in(reference_answer(c)));
  const std::byte* const reference = PbGetReferenceAnswer(&c)->bytes.data();
  for (const Argument& part : c.answer_parts()) {
    std::optional<Fault> fault = with_type(part.type, [&](auto zero) {
      return first_difference<decltype(zero)>(part, answer.bytes.data(), reference);
    });
    if (fault) return fault;
  }
  return std::nullopt;
}

}  // namespace pb::referee

const PbAnswer* PbGetReferenceAnswer(const PbCase* c) {
  pb::referee::was_asked = true;
  const PbAnswer& answer = pb::referee::reference_answer(*c);
  pb::referee::start_task("RefereeCheck");
  return &answer;
}
