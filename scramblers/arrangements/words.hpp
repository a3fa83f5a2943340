#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pb::arrangements {

using Word = std::vector<std::uint8_t>;

// The ABI's Arrangements. It may be illegal.
struct Rules {
  Word symbols;
  std::uint32_t min_length = 0;
  std::uint32_t max_length = 0;
  std::uint32_t reuse = 0;
  Word last;

  [[nodiscard]] std::size_t longest() const;
};

// By formula, with no search. It saturates at INT64_MAX.
std::int64_t count_words(const Rules& rules);

// Which rule the word breaks: "is too long".
std::optional<std::string> flaw_of(const Rules& rules, std::span<const std::uint8_t> word);

// In no promised order.
void for_each_word(const Rules& rules,
                   const std::function<void(std::span<const std::uint8_t>)>& visit);

}  // namespace pb::arrangements
