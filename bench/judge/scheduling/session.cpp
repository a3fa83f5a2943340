#include "judge/scheduling/session.hpp"

#include <algorithm>
#include <iterator>

#include "judge/launching/postmortem.hpp"

namespace pb {
namespace {

void add_entry_output(Executor& executor, EntryFailed& failed) {
  failed.output = executor.output();
  if (const std::string file = executor.refused_file(); !file.empty()) {
    std::string& happened = failed.fault.happened;
    happened +=
        (happened.empty() ? "" : "\n") + ("Before that, the sandbox refused to open " + file) +
        ". An entry may read only its own libraries and the system's, and may write no file.";
  }
}

}  // namespace

Session::Session(const Context& context, const Entrant& entrant, bool keep_fingerprints)
    : context_(context), entrant_(entrant), keep_fingerprints_(keep_fingerprints) {
  if (entrant.problem) throw EntryFailed{load_fault(*entrant.problem)};
  executor_ = context.launch(entrant);
  try {
    startup_ = executor_->load();
  } catch (EntryFailed& failed) {
    add_entry_output(*executor_, failed);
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
    if (auto fault =
            context_.budget ? context_.budget->charge(entrant_.name, time) : std::nullopt) {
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
  history_.push_back(
      {{batch.stream ? nullptr : batch.cases, batch.stream, batch.drawn_range}, range, mode});
  try {
    const RunMode& how = context_.traits.mode;
    Outcome outcome = how.runs_cases_singly() ? run_singly(*batch.cases, range, mode)
                                              : run_together(*batch.cases, range, mode);
    if (history_.size() == 1 && !how.is_program) start_cost_ += outcome.timing.wall;
    if (keep_fingerprints_) history_.back().fingerprints = outcome.checked.fingerprints;
    return outcome;
  } catch (EntryFailed& failed) {
    add_entry_output(*executor_, failed);
    executor_.reset();
    if (is_failure(failed.fault.verdict)) batch.cases->try_reference(failed.fault.index);
    failed.cases = batch.cases;
    failed.mode = mode;
    throw;
  }
}

History Session::end() {
  executor_.reset();
  return std::move(history_);
}

}  // namespace pb
