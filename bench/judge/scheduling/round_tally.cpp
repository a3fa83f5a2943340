#include "judge/scheduling/round_tally.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace pb {
namespace {

double sum_of_last(const std::vector<double>& values, std::size_t count) {
  const auto last = std::span(values).last(count);
  return std::accumulate(last.begin(), last.end(), 0.0);
}

}  // namespace

RoundTally::RoundTally(const Context& context, Shape own, const std::set<Shape>& shapes)
    : is_all_in_(context.clock == all_in_clock),
      cases_per_cycle_(context.traits.cases_per_cycle),
      own_(own) {
  for (const Shape& shape : shapes) {
    if (shape.slice <= own.slice && shape.passes <= own.passes) ns_[shape] = 0;
  }
}

double RoundTally::time_of_last(std::size_t cases, const Outcome& slice, double all_in) const {
  const std::vector<double>& marks = slice.timing.mark_ns;
  if (is_all_in_) {
    // The runner's marks only share out the judge's total.
    return all_in * marks[std::countr_zero(cases / cases_per_cycle_)] / marks.back();
  }

  // A package's clock is wall time. If it exceeds the CPU time, the runner lost the core in a case.
  const double least = 0.01 * static_cast<double>(own_.slice);
  const double claimed = std::max(sum_of_last(slice.checked.own_clock_ns, own_.slice), least);
  const double lost = std::max(marks.back() - all_in, 0.0);
  const double corrected = claimed > all_in && claimed > lost ? claimed - lost : claimed;
  return std::max(sum_of_last(slice.checked.own_clock_ns, cases),
                  0.01 * static_cast<double>(cases)) *
         std::min(corrected, all_in) / claimed;
}

void RoundTally::add(const Outcome& slice, Nanoseconds all_in) {
  for (auto& [shape, ns] : ns_) {
    if (passes_ < shape.passes) ns += time_of_last(shape.slice, slice, all_in.count());
  }
  ++passes_;
  all_in_ns_ += all_in.count();
  wall_ += slice.timing.wall;
  for (const auto& [name, figure] : slice.checked.figures) figures_[name] += figure;

  // The runner's readings only share out the judge's total.
  double claimed = 1e-9;
  for (const auto& [name, ns] : slice.checked.family_ns) claimed += ns.sum;
  for (const auto& [name, ns] : slice.checked.family_ns) {
    family_ns_[name] += {all_in.count() * ns.sum / claimed, ns.count};
  }
}

void RoundTally::finish(std::uint32_t round, std::uint32_t process, Contender& contender) const {
  Sample sample{round, process, own_.slice * own_.passes, ns_.at(own_), all_in_ns_};
  for (const auto& [shape, ns] : ns_) {
    if (shape != own_) sample.shared.push_back({shape.slice * shape.passes, ns});
  }
  contender.result->samples.push_back(std::move(sample));

  Observations& seen = contender.seen;
  seen.wall_over_cpu.push_back(wall_.count() / all_in_ns_);
  for (const auto& [name, figure] : figures_) seen.figures[name].push_back(figure.value());
  for (const auto& [name, ns] : family_ns_) seen.family_ns[name].push_back(ns.value());
}

}  // namespace pb
