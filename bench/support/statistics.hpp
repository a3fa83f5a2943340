#pragma once

// Statistics that assume nothing about the shape of the noise.

#include <cstddef>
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

// The sign-test interval, which holds the true median with probability at least 1 - alpha. Nothing
// if there are too few values for that.
std::optional<Interval> median_interval(std::vector<double> values, double alpha);

// The fewest values that give such an interval.
std::size_t fewest_values(double alpha);

}  // namespace pb
