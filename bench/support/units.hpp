#pragma once

// Numbers as people read them.

#include <chrono>
#include <cstdint>
#include <string>

namespace pb {

using Nanoseconds = std::chrono::duration<double, std::nano>;
using Seconds = std::chrono::duration<double>;

// Three significant digits: "812 ns", "1.25 ms".
std::string format_time(Nanoseconds time);

// Both ends in the unit of `like`, without naming it: "801-830".
std::string format_time_range(Nanoseconds low, Nanoseconds high, Nanoseconds like);

// "512 B", "1.50 MiB".
std::string format_bytes(std::uint64_t bytes);

// "100,000".
std::string format_count(std::uint64_t count);

// "1.05", "12.3", "4,567".
std::string format_number(double number);

// Five significant digits, since scores can differ by far less than times: "23.104", "12,345".
std::string format_score(double score);

}  // namespace pb
