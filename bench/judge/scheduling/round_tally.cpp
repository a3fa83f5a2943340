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
    : context_(context), own_(own) {
  for (const Shape& shape : shapes) {
    if (shape.slice <= own.slice && shape.passes <= own.passes) parts_[shape] = {};
  }
}

std::size_t RoundTally::mark_for(std::size_t cases) const {
  return std::countr_zero(cases / context_.traits.cases_per_cycle);
}

double RoundTally::time_of_last(std::size_t cases, const Outcome& slice, double all_in) const {
  const std::vector<double>& marks = slice.timing.mark_ns;
  if (context_.clock == all_in_clock) {
    // The runner's marks only share out the judge's total.
    return all_in * marks[mark_for(cases)] / marks.back();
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

void RoundTally::add(const Outcome& slice, Nanoseconds cpu) {
  const double total = context_.time_of({.cpu = cpu, .wall = slice.timing.wall}).count();
  const std::vector<Figures>& marks = slice.checked.figure_marks;
  for (auto& [shape, part] : parts_) {
    if (passes_ >= shape.passes) continue;
    part.ns += time_of_last(shape.slice, slice, total);
    if (mark_for(shape.slice) < marks.size())
      add_figures(part.figures, marks[mark_for(shape.slice)]);
  }
  ++passes_;
  all_in_ns_ += cpu.count();
  wall_ += slice.timing.wall;
  add_figures(figures_, slice.checked.figures);

  // The runner's readings only share out the judge's total.
  Mean claimed{1e-9, 0};
  for (const auto& [name, ns] : slice.checked.family_ns) claimed += ns;
  for (const auto& [name, ns] : slice.checked.family_ns) {
    family_ns_[name] +=
        {total * ns.sum / claimed.sum, static_cast<double>(own_.slice) * ns.count / claimed.count};
  }
}

void RoundTally::finish(std::uint32_t round, std::uint32_t process, Contender& contender) const {
  std::vector<SharedPart> parts;
  std::vector<Performance> performances;
  for (const auto& [shape, part] : parts_) {
    const std::uint64_t cases = shape.slice * shape.passes;
    parts.push_back({cases, part.ns});
    performances.push_back({part.figures, part.ns / static_cast<double>(cases)});
  }
  if (context_.traits.score) {
    const std::vector<double> scores = context_.workload.scores(performances);
    for (std::size_t i = 0; i < parts.size(); ++i) parts[i].score = scores[i];
  }
  // Its own shape is the largest.
  const SharedPart own = parts.back();
  parts.pop_back();
  Sample sample{round, process, own.cases, own.ns, all_in_ns_, std::move(parts), own.score};
  contender.result->samples.push_back(std::move(sample));

  Observations& seen = contender.seen;
  seen.wall_over_cpu.push_back(wall_.count() / all_in_ns_);
  for (const auto& [name, figure] : figures_) seen.figures[name].push_back(figure.value());
  for (const auto& [name, ns] : family_ns_) seen.family_ns[name].push_back(ns.value());
}

}  // namespace pb
