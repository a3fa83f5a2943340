#include "challenges/function/call_cases.hpp"

#include <fmt/format.h>
#include <puzzlebench/entry.h>

#include <algorithm>

namespace pb {
namespace {

using wire::CallHeader;
using wire::CallResult;

constexpr std::byte paint{0x5c};
constexpr std::size_t shortest_fence = 32;

// The parts of an answer that has an output buffer.
template <typename Byte>
struct Fenced {
  Fenced(std::span<Byte> answer, std::size_t output_bytes)
      : before(answer.subspan(sizeof(CallResult), wire::output_at - sizeof(CallResult))),
        output(answer.subspan(wire::output_at, output_bytes)),
        after(answer.subspan(wire::output_at + output_bytes)) {}

  std::span<Byte> before;
  std::span<Byte> output;
  std::span<Byte> after;
};

bool is_intact(std::span<const std::byte> fence) {
  return std::ranges::all_of(fence, [](std::byte each) { return each == paint; });
}

std::optional<Fault> referee(const Call& call, const Returned& returned) {
  const std::int64_t value = returned.value;
  if (value == PB_UNSUPPORTED) return Fault{Verdict::unsupported, "answered PB_UNSUPPORTED"};
  if (call.illegal()) {
    if (value == PB_ILLEGAL) return std::nullopt;
    return Fault{Verdict::missed_illegal, "did not refuse " + call.illegal()->rule,
                 fmt::format("It returned {}.", value), "PB_ILLEGAL: " + call.illegal()->reason};
  }
  if (value == PB_ILLEGAL) {
    return Fault{Verdict::false_illegal, "returned PB_ILLEGAL on legal input", "",
                 "an answer, since this input breaks no rule"};
  }
  if (value < 0) {
    return wrong_answer("returned a negative value that the ABI does not have",
                        fmt::format("It returned {}.", value),
                        "a result, PB_ILLEGAL or PB_UNSUPPORTED");
  }
  return call.referee(returned);
}

class CallCases final : public Cases {
 public:
  CallCases(std::vector<CallPtr> calls, std::vector<std::string> families, std::size_t first_family)
      : calls_(std::move(calls)), families_(std::move(families)), first_family_(first_family) {
    extents_.reserve(calls_.size());
    for (const CallPtr& call : calls_) extents_.push_back(extent_of(*call));
  }

  [[nodiscard]] std::size_t size() const override { return calls_.size(); }

  [[nodiscard]] wire::Extent extent(Range range, Scrutiny /*scrutiny*/) const override {
    wire::Extent total;
    for (const wire::Extent& each : std::span(extents_).subspan(range.first, range.count)) {
      total.case_bytes += each.case_bytes;
      total.answer_bytes += each.answer_bytes;
    }
    return total;
  }

  void write(Range range, Scrutiny scrutiny, std::span<std::byte> cases,
             std::span<std::byte> answers) const override {
    for (std::size_t i = range.first; i < range.end(); ++i) {
      const wire::Extent& extent = extents_[i];
      const std::optional<std::size_t> output_bytes = calls_[i]->output_bytes();
      const CallHeader header{extent.case_bytes, extent.answer_bytes, output_bytes.value_or(0),
                              scrutiny == Scrutiny::watched ? 1U : 0U, families_.empty() ? 0U : 1U};
      std::memcpy(cases.data(), &header, sizeof header);
      Packer packer(cases.data());
      calls_[i]->pack(packer);
      if (output_bytes) {
        const Fenced answer(answers.first(extent.answer_bytes), *output_bytes);
        std::ranges::fill(answer.before, paint);
        std::memset(answer.output.data(), static_cast<int>(poison), answer.output.size());
        std::ranges::fill(answer.after, paint);
      }
      cases = cases.subspan(extent.case_bytes);
      answers = answers.subspan(extent.answer_bytes);
    }
  }

  [[nodiscard]] Findings check(Range range, Scrutiny /*scrutiny*/,
                               const Answers& answers) const override {
    Findings findings;
    std::span<const std::byte> left = answers.bytes;
    for (std::size_t i = range.first; i < range.end(); ++i) {
      const std::size_t bytes = extents_[i].answer_bytes;
      findings.fault = left.size() < bytes ? Fault::garbled() : check_one(i, left.first(bytes));
      if (findings.fault) {
        findings.fault->index = i;
        break;
      }
      if (!families_.empty()) {
        const auto ticks = static_cast<double>(wire::load<CallResult>(left.data()).ticks);
        findings.family_ns[families_[(first_family_ + i) % families_.size()]].add(
            ticks * answers.ns_per_tick);
      }
      left = left.subspan(bytes);
    }
    return findings;
  }

  [[nodiscard]] CaseText text(std::size_t index) const override { return calls_[index]->text(); }

  [[nodiscard]] Picture picture(std::size_t index) const override {
    return calls_[index]->picture();
  }

  [[nodiscard]] Solution solution(std::size_t index, const Answers& answers) const override {
    return calls_[index]->solution(returned_in(index, answers.bytes));
  }

  [[nodiscard]] std::unique_ptr<Cases> simpler(std::size_t index) const override {
    return make_cases(calls_[index]->simpler());
  }

 private:
  [[nodiscard]] Returned returned_in(std::size_t index, std::span<const std::byte> answer) const {
    const std::optional<std::size_t> bytes = calls_[index]->output_bytes();
    return {wire::load<CallResult>(answer.data()).value,
            bytes ? answer.subspan(wire::output_at, *bytes) : answer.first(0)};
  }

  [[nodiscard]] std::optional<Fault> check_one(std::size_t index,
                                               std::span<const std::byte> answer) const {
    if (const std::optional<std::size_t> bytes = calls_[index]->output_bytes()) {
      const Fenced fenced(answer, *bytes);
      if (const bool overran = !is_intact(fenced.after); overran || !is_intact(fenced.before)) {
        return Fault{Verdict::crash,
                     overran ? "went past the end of its output buffer"
                             : "wrote before the start of its output buffer",
                     "", "reads and writes inside the buffer"};
      }
    }
    return referee(*calls_[index], returned_in(index, answer));
  }

  std::vector<CallPtr> calls_;
  std::vector<wire::Extent> extents_;
  std::vector<std::string> families_;
  std::size_t first_family_;
};

}  // namespace

std::string written_word(std::uint32_t word) {
  return word == std::to_integer<std::uint32_t>(poison) * 0x01010101U ? "nothing"
                                                                      : std::to_string(word);
}

wire::Extent extent_of(const Call& call) {
  Packer packer;
  call.pack(packer);
  const std::optional<std::size_t> output = call.output_bytes();
  return {packer.size(), output ? wire::output_at + wire::whole_lines(*output + shortest_fence)
                                : sizeof(CallResult)};
}

std::unique_ptr<Cases> make_cases(std::vector<CallPtr> calls, std::vector<std::string> families,
                                  std::size_t first_family) {
  return std::make_unique<CallCases>(std::move(calls), std::move(families), first_family);
}

}  // namespace pb
