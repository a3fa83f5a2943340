#include "judge/scheduling/gate.hpp"

#include "judge/scheduling/diagnose.hpp"
#include "judge/scheduling/graded_cases.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// After this much, the first set-up apart, a sound entry is let off the optional steps, and a
// failing one is let off the rest.
constexpr Seconds gate_budget{1.0};

struct GroupFailure {
  std::size_t group;
  EntryFailed failed;
  History history;
};

// How many steps from this one on are of its group and mode, up to a few dozen.
std::size_t like_steps(const Gate& gate, std::size_t first) {
  constexpr std::size_t most = 64;
  const auto is_like = [&](const Gate::Step& step) {
    return step.group == gate.steps[first].group && step.mode == gate.steps[first].mode;
  };
  std::size_t count = 1;
  while (count < most && first + count < gate.steps.size() && is_like(gate.steps[first + count]))
    ++count;
  return count;
}

}  // namespace

std::unique_ptr<Session> run_gate(const Context& context, const Gate& gate, const Entrant& entrant,
                                  EntryResult& result) {
  const Batch batch{gate.cases};
  std::vector<CheckGroup> groups;
  for (const std::string& name : gate.groups) groups.push_back({name});
  std::unique_ptr<Session> session;
  std::optional<GroupFailure> worst;
  Wall::time_point start;

  // A grade must not depend on how many optional steps a machine has time for.
  const std::size_t steps = result.graded_cases ? gate.required : gate.steps.size();
  // After a failure a fresh process goes on: a teacher wants to know how much an entry gets right.
  for (std::size_t i = 0; i < steps; ++i) {
    if (i <= 1) start = Wall::now();
    const bool optional = i >= gate.required;
    const bool overdue = Wall::now() - start > gate_budget;
    if (worst ? optional || overdue : optional && overdue) break;
    const Gate::Step& step = gate.steps[i];
    CheckGroup& group = groups[step.group];
    if (session && result.graded_cases && GradedCases::takes(group.name)) {
      ++group.tried;
      ++group.passed;
      continue;
    }
    try {
      if (!session) {
        session = std::make_unique<Session>(context, entrant);
        result.author = session->startup().author;
      }
      ++group.tried;
      std::size_t count = 1;
      if (optional && step.mode == CheckMode::watched) {
        count = session->watch_some(batch, {i, like_steps(gate, i)});
      } else {
        session->run(batch, {i, 1}, step.mode);
      }
      group.tried += count - 1;
      group.passed += count;
      i += count - 1;
    } catch (EntryFailed& failed) {
      const std::size_t passed_first = failed.cases ? failed.fault.index - i : 0;
      group.tried += passed_first;
      group.passed += passed_first;
      const Verdict verdict = failed.fault.verdict;
      if (verdict == Verdict::unsupported) --group.tried;
      const bool hopeless =
          !session || verdict == Verdict::timeout || verdict == Verdict::unsupported;
      // Giving up on one case must not hide a wrong answer to another.
      if (!worst || (session && verdict != Verdict::unsupported && step.group < worst->group)) {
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
