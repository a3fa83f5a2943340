#include "judge/session.hpp"

#include "judge/postmortem.hpp"

namespace pb {

Session::Session(const Context& context, const Entrant& entrant, bool keep_fingerprints)
    : keep_fingerprints_(keep_fingerprints) {
  if (entrant.problem) throw EntryFailed{load_fault(*entrant.problem)};
  executor_ = context.launch(entrant);
  try {
    startup_ = executor_->load();
  } catch (EntryFailed& failed) {
    failed.output = executor_->output();
    throw;
  }
  start_cost_ = startup_.setup_wall;
}

Outcome Session::run(const Batch& batch, Range range, Scrutiny scrutiny) {
  history_.push_back(
      {{batch.stream ? nullptr : batch.cases, batch.stream, batch.drawn_range}, range, scrutiny});
  try {
    Reply reply = executor_->call(*batch.cases, range, scrutiny);
    Findings findings = batch.cases->check(range, scrutiny, {reply.answers, reply.ns_per_tick});
    if (findings.fault) throw EntryFailed{std::move(*findings.fault)};
    if (history_.size() == 1) start_cost_ += reply.timing.wall;
    if (keep_fingerprints_) history_.back().fingerprints = findings.fingerprints;
    return {std::move(reply.timing), std::move(findings), std::move(reply.answers)};
  } catch (EntryFailed& failed) {
    failed.output = executor_->output();
    failed.cases = batch.cases;
    failed.scrutiny = scrutiny;
    throw;
  }
}

History Session::end() {
  executor_.reset();
  return std::move(history_);
}

}  // namespace pb
