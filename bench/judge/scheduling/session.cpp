#include "judge/scheduling/session.hpp"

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
    : keep_fingerprints_(keep_fingerprints) {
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

Outcome Session::run(const Batch& batch, Range range, CheckMode mode) {
  history_.push_back(
      {{batch.stream ? nullptr : batch.cases, batch.stream, batch.drawn_range}, range, mode});
  try {
    Reply reply = executor_->call(*batch.cases, range, mode);
    CheckResult checked = batch.cases->check(range, mode, {reply.answers, reply.ns_per_tick});
    if (checked.fault) throw EntryFailed{std::move(*checked.fault)};
    if (history_.size() == 1) start_cost_ += reply.timing.wall;
    if (keep_fingerprints_) history_.back().fingerprints = checked.fingerprints;
    return {std::move(reply.timing), std::move(checked), reply.answers};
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
