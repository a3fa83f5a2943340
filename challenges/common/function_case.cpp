#include "challenges/common/function_case.hpp"

#include <fmt/format.h>

namespace pb {

std::string written_word(std::uint32_t word) {
  return word == PB_UNWRITTEN * 0x01010101U ? "nothing" : std::to_string(word);
}

std::optional<Fault> FunctionCase::check(const Returned& returned, PbReport* /*report*/) const {
  const std::int64_t value = returned.value;
  if (value == PB_UNSUPPORTED) return Fault{Verdict::unsupported, "returned PB_UNSUPPORTED"};
  if (illegal_) {
    if (value == PB_ILLEGAL) return std::nullopt;
    return Fault{Verdict::missed_illegal, "did not refuse " + illegal_->rule,
                 fmt::format("It returned {}.", value), "PB_ILLEGAL: " + illegal_->reason};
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
  return referee(returned);
}

}  // namespace pb
