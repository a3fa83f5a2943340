#include "judge/scheduling/graded_cases.hpp"

#include <algorithm>

#include "judge/scheduling/diagnose.hpp"

namespace pb {

// One build of one entry. After a crash, a fresh process goes on.
class GradedCases::Marker {
 public:
  Marker(const Context& context, const Entrant& entrant, std::size_t families)
      : context_(context), entrant_(entrant), tallies_(families) {}

  bool passes(const Item& item) {
    // Waiting out the whole limit each time would let one endless loop hold up a class for an hour.
    constexpr double short_share = 0.02;
    constexpr std::size_t most_timeouts = 3;
    Tally& family = tallies_[item.family];
    if (cannot_start_ || (family.passed == 0 && family.timeouts == most_timeouts)) return false;
    try {
      if (!session_) session_.emplace(context_, entrant_);
      author = session_->startup().author;
      const bool is_suspect = family.timeouts > 0 || (all_.timeouts > 0 && all_.passed == 0);
      session_->set_time_share(is_suspect ? short_share : 1);
      if (!has_failed()) {
        session_->run({item.cases}, {item.index, 1}, item.mode);
      } else if (!session_->answers(*item.cases, item.index, item.mode)) {
        return false;
      }
      ++family.passed;
      ++all_.passed;
      return true;
    } catch (EntryFailed& failed) {
      cannot_start_ = !session_;
      if (failed.fault.verdict == Verdict::timeout) {
        ++family.timeouts;
        ++all_.timeouts;
      }
      if (!first_ || (!has_failed() && is_failure(failed.fault.verdict))) {
        first_ = std::move(failed);
        history_ = session_ ? session_->end() : History{};
      }
      session_.reset();
      return false;
    }
  }

  // Returns false if nothing failed.
  bool give_verdict(EntryResult& result) {
    session_.reset();
    if (first_)
      record_failure(context_, entrant_, stage::gate, std::move(*first_), history_, result);
    return first_.has_value();
  }

  std::optional<std::string> author;

 private:
  // Only the first failure is explained.
  [[nodiscard]] bool has_failed() const { return first_ && is_failure(first_->fault.verdict); }

  struct Tally {
    std::size_t passed = 0;
    std::size_t timeouts = 0;
  };

  const Context& context_;
  const Entrant& entrant_;
  std::vector<Tally> tallies_;
  Tally all_;
  std::optional<Session> session_;
  bool cannot_start_ = false;
  std::optional<EntryFailed> first_;
  History history_;
};

GradedCases::GradedCases(const Workload& workload, std::vector<std::string> families,
                         std::uint64_t seed, std::uint32_t count)
    : families_(std::move(families)) {
  const std::size_t drawn_families = families_.size();
  const Gate gate = workload.gate(seed);
  for (std::size_t i = 0; i < gate.required; ++i) {
    const std::string& group = gate.groups[gate.steps[i].group];
    if (!takes(group)) continue;
    const std::string name = group == "illegal" || group == "cases" ? group : "edge";
    const auto family =
        static_cast<std::size_t>(std::ranges::find(families_, name) - families_.begin());
    if (family == families_.size()) families_.push_back(name);
    items_.push_back({family, gate.cases, i, gate.steps[i].mode});
  }
  const std::size_t cycle = workload.traits().cases_per_cycle;
  for (std::uint32_t round = 1; round <= count && drawn_families > 0; ++round) {
    const std::shared_ptr<const Cases> cases =
        workload.draw({seed, Purpose::gate, round}, {0, cycle});
    for (std::size_t i = 0; i < cycle; ++i)
      items_.push_back({i % drawn_families, cases, i, CheckMode::watched});
  }
}

std::vector<CheckGroup> GradedCases::blank_counts() const {
  std::vector<CheckGroup> groups;
  for (const std::string& family : families_) groups.push_back({family});
  for (const Item& item : items_) ++groups[item.family].tried;
  return groups;
}

bool GradedCases::run(const Context& context, const Entrant& entrant, EntryResult& result) const {
  const std::optional<Entrant> sanitized = entrant.under_sanitizers();
  Marker plain(context, entrant, families_.size());
  Marker checked(context, sanitized ? *sanitized : entrant, families_.size());
  std::vector<CheckGroup> groups = blank_counts();
  for (const Item& item : items_) {
    if (plain.passes(item) && (!sanitized || checked.passes(item))) ++groups[item.family].passed;
  }
  result.author = plain.author;
  result.graded_cases = groups;
  if (!plain.give_verdict(result) && !checked.give_verdict(result)) return true;
  if (!result.failure || result.failure->stage != "load") result.checks = std::move(groups);
  return false;
}

}  // namespace pb
