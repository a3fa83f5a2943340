#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace pb::magic {

constexpr std::uint64_t magic_sum(std::uint64_t order) { return order * (order * order + 1) / 2; }

struct Flaw {
  std::string rule;   // "a row has the wrong sum"
  std::string place;  // "row 2 adds up to 33"
  std::optional<std::size_t> cell;
};

// Why these order * order cells are not a normal magic square. Rows and columns count from 1.
std::optional<Flaw> flaw_of(std::size_t order, std::span<const std::uint32_t> cells);

// "row 2, column 3".
std::string cell_name(std::size_t order, std::size_t cell);

}  // namespace pb::magic
