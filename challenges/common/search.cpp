#include "challenges/common/search.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {

// Two show whether a solution is unique.
constexpr std::int64_t solving_limit = 2;

Quota Quota::chosen(const RefereeOptions& options, std::int64_t default_limit) {
  return {RefereeOptions::whole_setting("limit").value_or(options.is_solving ? solving_limit
                                                                             : default_limit),
          RefereeOptions::whole_setting("keep").value_or(1)};
}

void remark_on_quota(const RefereeOptions& options) {
  if (options.is_solving && !RefereeOptions::setting("limit") &&
      RefereeOptions::whole_setting("keep") > solving_limit) {
    PbRemark("the search stops at 2 solutions: to keep more, give --limit too");
  }
}

void SearchCase::add_quota(PbCase* c) const {
  PbAddInteger(c, "limit", quota_.limit);
  PbAddInteger(c, "keep", quota_.keep);
}

std::string Quota::options() const { return fmt::format(" --limit {} --keep {}", limit, keep); }

void Quota::require_room(std::size_t solution_bytes, const TextFile& file, const Line& line) const {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  const std::size_t most = most_bytes / std::max<std::size_t>(solution_bytes, 1);
  if (static_cast<std::uint64_t>(keep) <= most) return;
  file.refuse(line, fmt::format("kept solutions may take {}, which is {} of this puzzle's: lower "
                                "--keep",
                                format_bytes(most_bytes), format_count(most)));
}

std::vector<Quota> edge_quotas(std::int64_t count) {
  return {{0, 0},
          {0, count},
          {0, count + 2},
          {1, 0},
          {1, 1},
          {1, 3},
          {2, 1},
          {count, count},
          {count, 1},
          {count + 1, count},
          {count / 2, count},
          {INT64_MAX, 2}};
}

SearchCase::SearchCase(const SearchLimits& limits) : quota_(limits.quota), effort_(limits.effort) {
  if (!limits.solutions) return;
  expected_ = {quota_.limit == 0 ? *limits.solutions : std::min(*limits.solutions, quota_.limit)};
}

std::optional<std::size_t> SearchCase::output_bytes() const {
  return static_cast<std::size_t>(quota_.keep) * solution_bytes();
}

const Count& SearchCase::expected() const {
  if (!expected_) expected_ = illegal_ ? Count{} : count(quota_.limit, effort_);
  return *expected_;
}

std::vector<SearchCase::Bytes> SearchCase::kept_in(const Returned& returned) const {
  const std::size_t bytes = solution_bytes();
  std::vector<Bytes> kept(std::min(returned.value, quota_.keep));
  for (std::size_t i = 0; i < kept.size(); ++i) kept[i] = returned.output.subspan(i * bytes, bytes);
  return kept;
}

std::optional<Fault> SearchCase::check_count(std::int64_t value) const {
  const Count& right = expected();
  const bool past_limit = quota_.limit > 0 && value > quota_.limit;
  if (!past_limit && (right.settled ? value == right.found : value >= right.found)) {
    return std::nullopt;
  }
  return wrong_answer(
      past_limit            ? "did not stop at the limit"
      : value > right.found ? "counted too many solutions"
                            : "counted too few solutions",
      fmt::format("It returned {}, with limit {} and keep {}.", value, quota_.limit, quota_.keep),
      fmt::format("{}{}", right.settled ? "" : "at least ", right.found));
}

std::optional<Fault> SearchCase::referee(const Returned& returned) const {
  if (std::optional<Fault> fault = check_count(returned.value)) return fault;
  const std::vector<Bytes> kept = kept_in(returned);
  const auto expectation = [&] {
    return counted(kept.size(), "valid, distinct solution") + " in the output buffer";
  };
  std::map<std::string, std::size_t> seen;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (const std::optional<std::string> why = flaw(kept[i])) {
      const bool blank = std::ranges::all_of(kept[i], [](std::byte b) { return b == poison; });
      return wrong_answer(blank ? "kept too few solutions" : "kept something that is no solution",
                          fmt::format("Solution {} {}.", i + 1, blank ? "was not written" : *why),
                          expectation());
    }
    if (kept.size() == 1) break;
    if (const auto [first, fresh] = seen.emplace(as_json(kept[i]), i); !fresh) {
      return wrong_answer(
          "kept one solution twice",
          fmt::format("Solutions {} and {} are the same.", first->second + 1, i + 1),
          expectation());
    }
  }
  return std::nullopt;
}

std::string headline(std::int64_t found, const Quota& quota) {
  const std::string number = counted(found, "solution");
  if (quota.is_complete(found))
    return found == 1 ? "solved: the solution is unique" : "solved: " + number;
  if (found == INT64_MAX) return "solved: at least " + number + ", where counts saturate";
  return fmt::format("solved: {}at least {}; --limit 0 counts them all",
                     found > 1 ? "several, " : "", number);
}

Solution SearchCase::solution(const Returned& returned) const {
  const std::int64_t value = returned.value;
  const bool complete = quota_.is_complete(value);
  const std::vector<Bytes> kept = kept_in(returned);
  const std::optional<std::string> why_not = value == 0 ? obstacle() : std::nullopt;
  const bool checked = expected().settled;

  Solution solution{.exists = value > 0};
  solution.text = value > 0 ? headline(value, quota_)
                            : "unsolvable: " + loggable(why_not.value_or("there is no solution"));
  std::vector<JsonMember> more;
  if (complete && value > 0) solution.text += remark_on_count(value, more);
  if (!checked)
    solution.text += " (the entry's own count, since checking it would take the referee too long)";
  std::vector<std::string> listed;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    listed.push_back(as_json(kept[i]));
    if (kept.size() > 1) solution.text += fmt::format("\nsolution {}", i + 1);
    solution.text += (kept.size() == 1 && is_listed() ? ": " : "\n") + as_text(kept[i]);
  }
  std::vector<JsonMember> members{{"count", value},
                                  {"complete", complete},
                                  {"solutions", json_list(listed)},
                                  {"count_checked", checked}};
  members.insert(members.end(), more.begin(), more.end());
  if (why_not) members.emplace_back("reason", json_quoted(*why_not));
  solution.json = json_object(members);
  if (!kept.empty()) solution.frames = as_frames(kept.front());
  return solution;
}

}  // namespace pb
