#pragma once

// Statistics that assume nothing about the shape of the noise.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace pb {

struct Interval {
  double low = 0;
  double high = 0;
};

struct Mean {
  double sum = 0;
  double count = 0;

  void add(double value) { *this += {value, 1}; }
  void operator+=(const Mean& other) {
    sum += other.sum;
    count += other.count;
  }
  [[nodiscard]] double value() const { return count == 0 ? 0 : sum / count; }
};

// `values` must not be empty.
double median(std::vector<double> values);

// Whether the number of values was fixed before any was seen.
enum class Stopping : std::uint8_t { fixed, at_any_time };

// How many of some values must lie on one side of a point, to show that their true median does. The
// chance that it ever shows that wrongly, on one side or the other, is at most alpha.
class SignTest {
 public:
  SignTest(double alpha, Stopping stopping) : alpha_(alpha), stopping_(stopping) {}

  // It is more than `count` if even all of them would not do.
  [[nodiscard]] std::size_t needed(std::size_t count) const;

  // The fewest values that can show anything.
  [[nodiscard]] std::size_t fewest() const;

  // The points that it cannot tell from the median. Nothing if there are too few values.
  [[nodiscard]] std::optional<Interval> interval(std::vector<double> values) const;

 private:
  double alpha_;
  Stopping stopping_;
  mutable std::vector<std::size_t> needed_;  // by count; 0 until it is asked for
};

}  // namespace pb
