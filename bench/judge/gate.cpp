#include "judge/gate.hpp"

#include "judge/diagnose.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// After this much, set-up apart, only the required steps are run.
constexpr Seconds gate_budget{1.0};

struct GroupFailure {
  std::size_t group;
  EntryFailed failed;
  History history;
};

}  // namespace

std::unique_ptr<Session> run_gate(const Context& context, const Gate& gate, const Entrant& entrant,
                                  EntryResult& result) {
  const Batch batch{gate.cases};
  std::vector<CheckGroup> groups;
  for (const std::string& name : gate.groups) groups.push_back({name});
  std::unique_ptr<Session> session;
  std::optional<GroupFailure> worst;
  Seconds spent{};

  // A failure closes its group, and a fresh process goes on with the others: a teacher wants to
  // know that an entry solves every cube even if it refuses none.
  for (std::size_t i = 0; i < gate.steps.size(); ++i) {
    if (i >= gate.required && (worst || spent > gate_budget)) break;
    const Gate::Step& step = gate.steps[i];
    CheckGroup& group = groups[step.group];
    if (group.passed != group.tried) continue;
    try {
      if (!session) {
        session = std::make_unique<Session>(context, entrant);
        result.author = session->startup().author;
      }
      ++group.tried;
      const Wall::time_point start = Wall::now();
      session->run(batch, {i, 1}, step.scrutiny);
      if (i > 0) spent += Wall::now() - start;
      ++group.passed;
    } catch (EntryFailed& failed) {
      const Verdict verdict = failed.fault.verdict;
      const bool hopeless =
          !session || verdict == Verdict::timeout || verdict == Verdict::unsupported;
      if (!worst || (session && step.group < worst->group)) {
        worst = {step.group, std::move(failed), session ? session->end() : History{}};
      }
      session.reset();
      if (hopeless) break;
    }
  }

  std::erase_if(groups, [](const CheckGroup& group) { return group.tried == 0; });
  result.checks = std::move(groups);
  if (!worst) return session;
  session.reset();
  record_failure(context, entrant, stage::gate, std::move(worst->failed), worst->history, result);
  return nullptr;
}

}  // namespace pb
