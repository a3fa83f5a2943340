#include "contest/contestants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_list = 1000;

[[noreturn]] void refuse_undated(const std::set<std::string>& names, const std::string& hint = "") {
  throw UsageError(fmt::format(
      "there is a deadline, but no postmark for: {}. Give each the time at which it arrived, in "
      "the "
      "roster or under [entries.NAME], or take the deadline out. A file's own time cannot serve, "
      "since copying or unzipping resets it.{}",
      shortened(joined(std::vector(names.begin(), names.end()), ", "), 10 * longest_list), hint));
}

// A row may give the file's name, and may differ in its capitals, if that leaves no doubt.
const Candidate* owner_of(const RosterRow& row, std::span<const Candidate* const> contestants) {
  const auto exact = std::ranges::find(contestants, row.name, &Candidate::name);
  if (exact != contestants.end()) return *exact;
  const std::string wanted = lower_case(row.name);
  std::vector<std::string> names;
  const Candidate* owner = nullptr;
  for (const Candidate* each : contestants) {
    const fs::path path = lower_case(each->path);
    if (lower_case(each->name) != wanted && path.filename() != wanted && path.stem() != wanted)
      continue;
    names.push_back(each->name);
    owner = each;
  }
  if (names.size() <= 1) return owner;
  throw UsageError(fmt::format("{}: {} could be any of {}: write the name in full", row.place,
                               cited(row.name), joined(names, ", ")));
}

void overlay(RosterRow& known, const RosterRow& row) {
  if (row.author) known.author = row.author;
  if (row.postmark) known.postmark = row.postmark;
  if (row.deadline) known.deadline = row.deadline;
  if (row.elegance) known.elegance = row.elegance;
}

ContestantInfo particulars_of(const RosterRow& row, const ContestFile& contest) {
  ContestantInfo particulars{.postmark = row.postmark ? utc_text(*row.postmark) : "",
                             .elegance = row.elegance};
  if (const std::optional<Timestamp> deadline = row.deadline ? row.deadline : contest.deadline) {
    particulars.deadline = utc_text(*deadline);
    if (row.postmark)
      particulars.late_s = std::max<std::int64_t>((*row.postmark - *deadline).count(), 0);
  }
  particulars.excluded = particulars.late_s > 0 && !contest.ranks_late;
  return particulars;
}

}  // namespace

Contestants match_roster(const ContestFile& contest, std::span<const Candidate> candidates) {
  std::vector<const Candidate*> contestants;
  std::vector<std::string> names;
  for (const Candidate& candidate : candidates) {
    if (!candidate.is_contestant()) continue;
    contestants.push_back(&candidate);
    names.push_back(candidate.name);
  }
  if (contestants.empty()) {
    throw UsageError("the contest has no entries: give it submissions = \"FOLDER\"");
  }

  Contestants matched;
  std::map<std::string, RosterRow> rows;
  std::vector<std::string> strays;
  for (const RosterRow& row : contest.rows) {
    if (const Candidate* owner = owner_of(row, contestants)) {
      overlay(rows[owner->name], row);
    } else {
      strays.push_back(
          fmt::format("{} ({}).{}", cited(row.name), row.place, suggestion(row.name, names)));
    }
  }
  std::set<std::string> undated;
  for (const Candidate* each : contestants) {
    const RosterRow& row = rows[each->name];
    const ContestantInfo particulars = particulars_of(row, contest);
    if (!row.postmark && particulars.deadline) undated.insert(each->name);
    matched.by_name[each->name] = {row.author, particulars};
  }

  if (!strays.empty()) {
    matched.warnings.push_back(
        {"no-submission",
         "There is no submission called " + shortened(joined(strays, " Nor "), longest_list)});
  }
  if (!undated.empty())
    refuse_undated(undated, strays.empty() ? "" : " " + matched.warnings.back().message);
  return matched;
}

void require_postmarks(const Record& record) {
  std::set<std::string> undated;
  for (const Board& board : record.boards) {
    for (const EntryResult& entry : board.entries) {
      const std::optional<ContestantInfo>& known = entry.contestant;
      if (known && known->postmark_is_file_time && known->deadline) undated.insert(entry.name);
    }
  }
  if (!undated.empty()) refuse_undated(undated, " Then run the shards again.");
}

void Contestants::annotate(Board& board) const {
  for (EntryResult& entry : board.entries) {
    const auto found = by_name.find(entry.name);
    if (found == by_name.end()) continue;
    const auto& [author, particulars] = found->second;
    if (author) entry.author = author;
    entry.contestant = particulars;
    if (particulars.late_s == 0) continue;
    entry.notes.emplace_back(note::late);
    board.note_meanings.emplace(note::late,
                                particulars.excluded
                                    ? "it came after its deadline, so it is timed but has no place"
                                    : "it came after its deadline, and is ranked all the same");
  }
  board.warnings.insert(board.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace pb
