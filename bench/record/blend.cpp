#include "record/blend.hpp"

#include <cmath>
#include <numeric>

#include "support/statistics.hpp"

namespace pb {
namespace {

// Without the medians, the runs' rows can be pooled whatever changed between them.
void append_centred(LogRatios rows, LogRatios& pool) {
  for (std::size_t k = 0; k < rows.front().size(); ++k) {
    std::vector<double> column;
    column.reserve(rows.size());
    for (const std::vector<double>& row : rows) column.push_back(row[k]);
    const double centre = median(std::move(column));
    for (std::vector<double>& row : rows) row[k] -= centre;
  }
  pool.insert(pool.end(), rows.begin(), rows.end());
}

// Solves C w = 1 for the rows' covariance C, and scales w to add up to 1.
std::vector<double> least_variance(const LogRatios& rows) {
  const std::size_t size = rows.front().size();
  // The fewer the rounds, the less the anchors are played off against one another.
  const double ridge = 0.5 * static_cast<double>(size) / static_cast<double>(rows.size());
  std::vector<std::vector<double>> system(size, std::vector<double>(size + 1));
  for (std::size_t i = 0; i < size; ++i) {
    for (const std::vector<double>& row : rows) {
      for (std::size_t j = 0; j < size; ++j) system[i][j] += row[i] * row[j];
    }
    system[i][i] += ridge * system[i][i] + 1e-9;
    system[i][size] = 1;
  }

  // Gauss-Jordan. The matrix is positive definite, so it needs no pivoting.
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t other = 0; other < size; ++other) {
      const double factor = other == i ? 0 : system[other][i] / system[i][i];
      for (std::size_t j = 0; j <= size; ++j) system[other][j] -= factor * system[i][j];
    }
  }
  std::vector<double> weights(size);
  for (std::size_t i = 0; i < size; ++i) weights[i] = system[i][size] / system[i][i];
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= sum;
  return weights;
}

}  // namespace

std::vector<double> steadiest_weights(std::span<const LogRatios> runs) {
  LogRatios pool;
  for (const LogRatios& run : runs) append_centred(run, pool);
  std::vector<double> weights = least_variance(pool);

  // Then again without the rounds that one stall has spoilt: about three standard deviations out.
  for (int refit = 0; refit < 2; ++refit) {
    std::vector<double> misses = blended(pool, weights);
    for (double& miss : misses) miss = std::abs(miss);
    const double limit = 4.5 * median(misses);
    LogRatios kept;
    for (std::size_t i = 0; i < pool.size(); ++i) {
      if (misses[i] <= limit) kept.push_back(pool[i]);
    }
    if (!kept.empty()) weights = least_variance(kept);
  }
  return weights;
}

std::vector<double> blended(const LogRatios& rows, std::span<const double> weights) {
  std::vector<double> values;
  values.reserve(rows.size());
  for (const std::vector<double>& row : rows) {
    values.push_back(std::inner_product(row.begin(), row.end(), weights.begin(), 0.0));
  }
  return values;
}

}  // namespace pb
