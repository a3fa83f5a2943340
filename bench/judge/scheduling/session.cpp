#include "judge/scheduling/session.hpp"

#include <algorithm>
#include <iterator>
#include <list>

#include "judge/launching/postmortem.hpp"

namespace pb {

Layout Layout::of_round(std::uint64_t seed, std::uint32_t round) {
  Random random({seed, Purpose::schedule, round, 3});
  return {random.below(UINT32_MAX),
          {16 * random.below(wire::shift_range / 16), 64 * random.below(wire::shift_range / 64)}};
}

Session::Session(const Context& context, const Entrant& entrant, bool keep_fingerprints,
                 const std::optional<Layout>& layout)
    : context_(context), entrant_(entrant), keep_fingerprints_(keep_fingerprints), layout_(layout) {
  if (entrant.problem) throw EntryFailed{load_fault(*entrant.problem)};
  if (layout && !entrant.builds.empty())
    entrant_.file = entrant.builds[layout->build % entrant.builds.size()];
  executor_ = context.launch(entrant_);
  if (layout) executor_->vary_layout(layout->shifts);
  try {
    startup_ = executor_->load();
  } catch (EntryFailed& failed) {
    add_last_words(failed);
    throw;
  }
  start_cost_ = startup_.setup_wall;
}

Outcome Session::run_together(const Cases& cases, Range range, CheckMode mode) {
  Reply reply = executor_->call(cases, range, mode);
  CheckResult checked = cases.check(range, mode, {reply.answers, reply.ns_per_tick});
  if (checked.fault) throw EntryFailed{std::move(*checked.fault)};
  return {std::move(reply.timing), std::move(checked), reply.answers};
}

// The range is at most one cycle.
Outcome Session::run_singly(const Cases& cases, Range range, CheckMode mode) {
  Outcome all{{.mark_ns = {1}}};
  CheckResult& checked = all.checked;
  for (std::size_t index = range.first; index < range.end(); ++index) {
    const Outcome one = run_together(cases, {index, 1}, mode);
    const Nanoseconds time = context_.time_of(one.timing);
    const bool has_budget = context_.budget && !entrant_.is_sanitized;
    if (auto fault = has_budget ? context_.budget->charge(entrant_.name, time) : std::nullopt) {
      fault->index = index;
      throw EntryFailed{std::move(*fault)};
    }
    all.timing.cpu += one.timing.cpu;
    all.timing.idle_cpu += one.timing.idle_cpu;
    all.timing.wall += one.timing.wall;
    all.answers = one.answers;
    std::ranges::copy(one.checked.own_clock_ns, std::back_inserter(checked.own_clock_ns));
    std::ranges::copy(one.checked.fingerprints, std::back_inserter(checked.fingerprints));
    for (const auto& [family, claimed] : one.checked.family_ns)
      checked.family_ns[family].add(time.count());
    add_figures(checked.figures, one.checked.figures);
  }
  checked.figure_marks = {checked.figures};
  return all;
}

Outcome Session::run(const Batch& batch, Range range, CheckMode mode) {
  history_.push_back({{batch.stream ? nullptr : batch.cases, batch.stream, batch.drawn_range},
                      range,
                      mode,
                      {},
                      layout_});
  try {
    const RunMode& how = context_.traits.mode;
    Outcome outcome = how.runs_cases_singly() ? run_singly(*batch.cases, range, mode)
                                              : run_together(*batch.cases, range, mode);
    if (history_.size() == 1 && !how.is_program) start_cost_ += outcome.timing.wall;
    if (keep_fingerprints_) history_.back().fingerprints = outcome.checked.fingerprints;
    return outcome;
  } catch (EntryFailed& failed) {
    explain(failed, batch, mode);
    throw;
  }
}

bool Session::answers(const Cases& cases, std::size_t index, CheckMode mode) {
  if (context_.traits.mode.runs_cases_singly()) {
    run_singly(cases, {index, 1}, mode);
    return true;
  }
  const Reply reply = executor_->call(cases, {index, 1}, mode);
  return !cases.check({index, 1}, mode, {reply.answers, reply.ns_per_tick}).fault;
}

std::size_t Session::watch_some(const Batch& batch, Range range) {
  constexpr std::size_t most_bytes = 1 << 20;
  constexpr std::chrono::milliseconds longest(5);
  if (context_.traits.mode.runs_cases_singly()) {
    run(batch, {range.first, 1}, CheckMode::watched);
    return 1;
  }
  batch.cases->expect_watching(range);
  std::list<std::vector<std::byte>> copies;
  std::vector<Answers> answers;
  std::optional<EntryFailed> failed;
  std::size_t bytes = 0;
  try {
    for (Nanoseconds spent{};
         answers.size() < range.count && bytes < most_bytes && spent < longest;) {
      const Reply reply =
          executor_->call(*batch.cases, {range.first + answers.size(), 1}, CheckMode::watched);
      answers.push_back(
          {copies.emplace_back(reply.answers.begin(), reply.answers.end()), reply.ns_per_tick});
      bytes += reply.answers.size();
      spent += reply.timing.wall;
    }
  } catch (EntryFailed& stopped) {
    failed = std::move(stopped);
  }
  // A wrong answer came before whatever stopped it.
  if (auto fault = batch.cases->check_each(range.first, answers)) failed = {std::move(*fault)};
  const std::size_t end = failed ? failed->fault.index + 1 : range.first + answers.size();
  for (std::size_t index = range.first; index < end; ++index)
    history_.push_back({batch, {index, 1}, CheckMode::watched, {}, layout_});
  if (!failed) return answers.size();
  explain(*failed, batch, CheckMode::watched);
  throw EntryFailed{std::move(*failed)};
}

void Session::add_last_words(EntryFailed& failed) {
  failed.output = executor_->output();
  // A sanitizer tries files of its own as it writes a report.
  if (const std::string file = executor_->refused_file(); !file.empty() && !entrant_.is_sanitized) {
    std::string& happened = failed.fault.happened;
    happened +=
        (happened.empty() ? "" : "\n") + ("Before that, the sandbox refused to open " + file) +
        ". An entry may read only its own libraries and the system's, and may write no file.";
  }
  if (failed.stack.empty() || !entrant_.is_source) return;
  if (const auto line = context_.source_line(entrant_, failed.stack))
    failed.fault.detail += ", at " + *line;
}

void Session::explain(EntryFailed& failed, const Batch& batch, CheckMode mode) {
  add_last_words(failed);
  executor_.reset();
  if (is_failure(failed.fault.verdict)) batch.cases->try_reference(failed.fault.index);
  failed.cases = batch.cases;
  failed.mode = mode;
}

History Session::end() {
  executor_.reset();
  return std::move(history_);
}

}  // namespace pb
