#pragma once

// A case that is one call of a function which returns a count, PB_ILLEGAL or PB_UNSUPPORTED.

#include "challenges/common/referee_case.hpp"

namespace pb {

// Every byte of an output buffer starts as this.
constexpr std::byte poison{PB_UNWRITTEN};

// "7", or "nothing" for a word that the entry did not write.
std::string written_word(std::uint32_t word);

inline Fault wrong_answer(std::string detail, std::string happened, std::string expected) {
  return {Verdict::wrong_answer, std::move(detail), std::move(happened), std::move(expected)};
}

// For a function that has nothing to return but success.
inline Fault not_one(std::int64_t value) {
  return wrong_answer("did not return 1", "It returned " + std::to_string(value) + ".", "1");
}

class FunctionCase : public RefereeCase {
 public:
  [[nodiscard]] std::optional<Fault> check(const Returned& returned, PbReport* report) const final;

  // For a legal case, and a value that is not negative.
  [[nodiscard]] virtual std::optional<Fault> referee(const Returned& returned) const = 0;
};

}  // namespace pb
