#include "judge/session.hpp"

#include "judge/postmortem.hpp"

namespace pb {
namespace {

void add_last_words(Executor& executor, EntryFailed& failed) {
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
    add_last_words(*executor_, failed);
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
    add_last_words(*executor_, failed);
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
