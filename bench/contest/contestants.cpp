#include "contest/contestants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "contest/matching.hpp"
#include "intake/person_name.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr std::size_t longest_list = 1000;

[[noreturn]] void refuse_undated(const std::set<std::string>& names, const std::string& hint = "") {
  throw UsageError(fmt::format(
      "there is a deadline, but no postmark for: {}. A postmark is the time when an entry arrived. "
      "Give each one in the roster or under [entries.NAME], or remove the deadline. Moodle's "
      "grading worksheet has these times and can be used as the roster. A file's modification time "
      "is not used, since copying or unzipping resets it.{}",
      shortened(joined(std::vector(names.begin(), names.end()), ", "), 10 * longest_list), hint));
}

void overlay(RosterRow& known, const RosterRow& row) {
  if (row.author) known.author = row.author;
  if (row.postmark) known.postmark = row.postmark;
  if (row.deadline) known.deadline = row.deadline;
  if (row.elegance) known.elegance = row.elegance;
  if (!row.local_postmark.empty()) known.local_postmark = row.local_postmark;
  if (!row.local_deadline.empty()) known.local_deadline = row.local_deadline;
}

// A course system's time. It need not be clear unless a deadline depends on it.
std::optional<Timestamp> system_time(const std::string& text, const Candidate& entry,
                                     const ContestFile& contest, bool is_needed) {
  if (text.empty()) return std::nullopt;
  const std::string last_word = text.substr(text.rfind(' ') + 1);
  const bool has_unclear_zone =
      last_word.size() > 2 &&
      std::ranges::all_of(last_word, [](char c) { return c >= 'A' && c <= 'Z'; }) &&
      !zone_named(last_word);
  try {
    return parse_timestamp(text.substr(0, text.size() - (has_unclear_zone ? last_word.size() : 0)),
                           contest.time_zone);
  } catch (const UsageError& error) {
    if (!is_needed) return std::nullopt;
    if (std::string_view(error.what()).find("no time zone") == std::string_view::npos)
      throw UsageError(fmt::format("for {}, the time {}", cited(entry.name), error.what()));
    throw UsageError(
        fmt::format("for {}, the time {} has no clear zone: give the course system's time zone, as "
                    "in time_zone = \"Europe/London\" at the top of the contest file",
                    cited(entry.name), cited(text)));
  }
}

// Its postmark stays empty if there is none.
ContestantInfo particulars_of(const Candidate& entry, RosterRow row, const ContestFile& contest) {
  const HandIn hand_in = entry.hand_in.value_or(HandIn{});
  // What came by mail is not what the course system has the time of.
  if (!entry.from_submissions) row.local_postmark.clear();
  if (!row.deadline && contest.deadline)
    row.deadline =
        system_time(entry.own_deadline.value_or(row.local_deadline), entry, contest, true);
  const std::optional<Timestamp> deadline = row.deadline ? row.deadline : contest.deadline;
  if (!row.postmark) {
    row.postmark = system_time(hand_in.sent.empty() ? row.local_postmark : hand_in.sent, entry,
                               contest, deadline.has_value());
  }
  ContestantInfo particulars{
      .postmark = row.postmark ? utc_text(*row.postmark) : "",
      .marked_late = hand_in.marked_late && !row.deadline && !(row.postmark && deadline),
      .elegance = row.elegance};
  if (!deadline) return particulars;
  particulars.deadline = utc_text(*deadline);
  if (row.postmark)
    particulars.late_s = std::max<std::int64_t>((*row.postmark - *deadline).count(), 0);
  particulars.excluded = particulars.is_late() && !contest.ranks_late;
  return particulars;
}

bool is_from(const Candidate& entry, std::string_view system) {
  return entry.hand_in && entry.hand_in->system == system;
}

// The whole roster decides who has a namesake, so that a late entry renames no other.
void take_real_names(const Roster& roster, std::span<Candidate* const> owners,
                     std::span<const Candidate> candidates, std::vector<std::string>& notes) {
  std::map<std::string, int> bearers;
  std::map<const Candidate*, int> members;
  for (const RosterRow& row : roster.rows) ++bearers[row.name];
  for (const Candidate* owner : owners) ++members[owner];
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const RosterRow& row = roster.rows[i];
    Candidate* const entry = owners[i];
    if (entry == nullptr || members[entry] > 1 || row.name.empty()) continue;
    const std::string id = row.ids.empty() ? row.place : row.ids.front();
    // What came by e-mail can go back through Moodle too.
    if (!entry->hand_in && roster.system == course_system::moodle)
      entry->hand_in = {.system = roster.system,
                        .id = id,
                        .return_prefix = fmt::format("{}_{}_assignsubmission_file_",
                                                     replaced(row.name, "_", " "), id)};
    if (!entry->hand_in || entry->senders.size() > 1) continue;
    const std::string known = entry->senders.empty() ? "" : entry->senders[0].name;
    if (!known.empty() && !PersonName(known).shares_a_word(PersonName(row.name))) {
      if (is_from(*entry, course_system::canvas) && row.group.empty()) {
        notes.push_back(
            fmt::format("{} sent the entry {}. If it is a group's entry, give each other member an "
                        "[entries.NAME] table with group = \"{}\"",
                        cited(row.name), cited(known), known));
      }
      continue;
    }
    const std::string name =
        bearers[row.name] > 1 ? fmt::format("{} ({})", row.name, id) : row.name;
    if (std::ranges::count(candidates, name, &Candidate::name) == 0) entry->name = name;
  }
}

Course course_from(const ContestFile& contest, std::span<Candidate* const> owners,
                   std::span<Candidate* const> contestants, std::vector<std::string>& notes) {
  Course course{.late_penalty = contest.grading->late_penalty,
                .boards = static_cast<std::uint32_t>(contest.events.size()),
                .column = contest.grading->column};
  if (contest.roster && !contest.roster->system.empty()) course.gradebook = contest.roster->path;
  for (std::size_t i = 0; i < owners.size(); ++i) {
    const RosterRow& row = contest.roster->rows[i];
    Student& student = course.students.emplace_back(
        Student{row.author.value_or(row.name), row.ids.empty() ? "" : row.ids.front()});
    if (owners[i] == nullptr && !row.local_postmark.empty())
      notes.push_back(
          fmt::format("{} says that {} sent something, but the download has no file from them",
                      row.place, cited(row.name)));
    if (owners[i] == nullptr) continue;
    student.entry = owners[i]->name;
    if (student.name.empty()) student.name = owners[i]->name;
    if (student.id.empty() && owners[i]->senders.size() == 1) student.id = owners[i]->hand_in->id;
  }
  std::vector<std::string> strangers;
  const std::set<const Candidate*> listed(owners.begin(), owners.end());
  for (const Candidate* entry : contestants) {
    if (listed.contains(entry)) continue;
    strangers.push_back(cited(entry->name));
    for (const Sender& sender :
         entry->senders.size() > 1
             ? entry->senders
             : std::vector<Sender>{{entry->name, {entry->hand_in ? entry->hand_in->id : ""}}})
      course.students.push_back({sender.name, sender.ids.empty() ? "" : sender.ids.front(),
                                 entry->name, !contest.roster});
  }
  if (contest.roster && listed.size() == listed.count(nullptr) && !owners.empty() &&
      contestants.size() > 1) {
    throw UsageError(
        fmt::format("no entry is from anyone in {}: is it the roster for this assignment? The "
                    "entries are from {}",
                    contest.roster->path, shortened(joined(strangers, ", "), 200)));
  }
  if (contest.roster && !strangers.empty()) {
    notes.push_back(fmt::format("{} has no row for {}{}", contest.roster->path,
                                shortened(joined(strangers, ", "), longest_list),
                                course.gradebook ? ", so their grades cannot go into it" : ""));
  }
  return course;
}

}  // namespace

Contestants match_roster(const ContestFile& contest, std::span<Candidate> candidates) {
  std::vector<Candidate*> contestants;
  std::vector<std::string> names;
  for (Candidate& candidate : candidates) {
    if (!candidate.is_contestant()) continue;
    contestants.push_back(&candidate);
    names.push_back(candidate.name);
  }
  if (contestants.empty()) {
    throw UsageError("the contest has no entries: give it submissions = \"FOLDER\"");
  }

  Contestants matched;
  const Matches matches = match_rows(contest, contestants);
  std::map<const Candidate*, RosterRow> rows;
  std::vector<std::string> strays;
  const auto take = [&](std::span<const RosterRow> all, std::span<Candidate* const> owners,
                        bool tells) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      overlay(rows[owners[i]], all[i]);
      if (owners[i] == nullptr && tells)
        strays.push_back(fmt::format("{} ({}).{}", cited(all[i].name), all[i].place,
                                     suggestion(all[i].name, names)));
    }
  };
  if (contest.roster) take(contest.roster->rows, matches.of_roster, !contest.grading);
  take(contest.entries, matches.of_tables, true);
  if (contest.roster)
    take_real_names(*contest.roster, matches.of_roster, candidates, matched.notes);
  if (contest.grading)
    matched.course = course_from(contest, matches.of_roster, contestants, matched.notes);

  std::set<std::string> undated;
  bool can_be_late = false;
  for (const Candidate* each : contestants) {
    const ContestantInfo particulars = particulars_of(*each, rows[each], contest);
    const bool has_mark = each->from_submissions && is_from(*each, course_system::canvas);
    if (particulars.postmark.empty() && particulars.deadline && !has_mark)
      undated.insert(each->name);
    can_be_late |= is_from(*each, course_system::canvas) || particulars.deadline;
    matched.by_name[each->name] = {rows[each].author, particulars};
  }
  if (matched.course && matched.course->late_penalty > 0 && !can_be_late)
    throw UsageError(
        "there is a late_penalty, but no deadline: give one at the top of the contest file");

  const std::string absent =
      "There is no submission called " + shortened(joined(strays, " Nor "), longest_list);
  if (!undated.empty()) refuse_undated(undated, strays.empty() ? "" : " " + absent);
  if (!strays.empty()) matched.warnings.push_back({"no-submission", absent});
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
    if (!particulars.is_late()) continue;
    entry.notes.emplace_back(note::late);
    board.note_meanings.emplace(
        note::late, particulars.excluded ? "it arrived after its deadline, so it has no place"
                                         : "it arrived after its deadline, but is still ranked");
  }
  board.warnings.insert(board.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace pb
