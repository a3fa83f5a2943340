#include "support/units.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace pb {
namespace {

struct Unit {
  double size;
  const char* name;
};

constexpr std::array<Unit, 4> time_units{{{1, "ns"}, {1e3, "µs"}, {1e6, "ms"}, {1e9, "s"}}};
constexpr std::array<Unit, 4> byte_units{
    {{1, "B"}, {1 << 10, "KiB"}, {1 << 20, "MiB"}, {1 << 30, "GiB"}}};

Unit unit_for(double amount, const std::array<Unit, 4>& units) {
  for (const Unit& unit : units) {
    if (amount / unit.size < 999.5) return unit;
  }
  return units.back();
}

}  // namespace

std::string format_time(Nanoseconds time) {
  const Unit unit = unit_for(time.count(), time_units);
  return fmt::format("{} {}", format_number(time.count() / unit.size), unit.name);
}

std::string format_time_range(Nanoseconds low, Nanoseconds high, Nanoseconds like) {
  const Unit unit = unit_for(like.count(), time_units);
  return fmt::format("{}-{}", format_number(low.count() / unit.size),
                     format_number(high.count() / unit.size));
}

std::string format_bytes(std::uint64_t bytes) {
  const auto amount = static_cast<double>(bytes);
  const Unit unit = unit_for(amount, byte_units);
  if (unit.size == 1) return fmt::format("{} B", bytes);
  return fmt::format("{} {}", format_number(amount / unit.size), unit.name);
}

std::string format_count(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string format_number(double number) {
  if (number != 0 && !(number >= 0.1 && number < 1e15)) return fmt::format("{:.2g}", number);
  if (number < 9.995) return fmt::format("{:.2f}", number);
  if (number < 99.95) return fmt::format("{:.1f}", number);
  return format_count(static_cast<std::uint64_t>(std::llround(number)));
}

std::string format_score(double score) {
  return score < 9999.95 ? fmt::format("{:#.5g}", score) : format_number(score);
}

}  // namespace pb
