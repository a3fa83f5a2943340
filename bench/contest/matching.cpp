#include "contest/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "intake/person_name.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// One of those who sent an entry. Without a course system, all that is known is the entry's name.
struct Claimant {
  Candidate* entry;
  Sender sender;
  PersonName name{sender.name.empty() ? entry->name : sender.name};
  bool is_vouched_for = false;  // the organiser gave the id
  const RosterRow* row = nullptr;

  [[nodiscard]] std::string text() const {
    const bool shows_id = entry->hand_in && !sender.ids.empty() && !sender.name.empty();
    return shows_id ? fmt::format("{} (id {})", cited(sender.name), sender.ids.front())
                    : cited(entry->name);
  }
};

std::string text_of(const RosterRow& row) {
  return row.ids.empty()
             ? fmt::format("{} ({})", cited(row.name), row.place)
             : fmt::format("{} (id {}, {})", cited(row.name), row.ids.front(), row.place);
}

// A spreadsheet drops the zeros at the front of a number.
std::string plain_id(const std::string& id) {
  return lower_case(id.substr(std::min(id.find_first_not_of('0'), id.size())));
}

class Matcher {
 public:
  Matcher(const ContestFile& contest, std::span<Candidate* const> contestants)
      : contest_(contest), roster_(contest.roster.value_or(Roster{})) {
    for (Candidate* each : contestants) {
      for (const Sender& sender : each->senders) claimants_.push_back({each, sender});
      if (each->senders.empty()) claimants_.push_back({each, {"", {each->name}}});
    }
    for (Claimant& each : claimants_) {
      by_key_.emplace(each.name.key(), &each);
      const std::filesystem::path path = each.entry->typed_path();
      for (const std::string& name :
           std::set<std::string>{lower_case(each.entry->name), lower_case(path.filename().string()),
                                 lower_case(path.stem().string())})
        by_file_.emplace(name, &each);
    }
    matches_.of_roster.resize(roster_.rows.size());
  }

  Matches match() {
    for (const RosterRow& table : contest_.entries) apply_table(table);
    match_groups();
    match_ids();
    for (const RosterRow& row : roster_.rows) match_name(row);
    if (contest_.grading) refuse_near_misses();
    for (const RosterRow& table : contest_.entries)
      matches_.of_tables.push_back(entry_for_table(table));
    return std::move(matches_);
  }

 private:
  Candidate*& entry_of(const RosterRow& row) {
    return matches_.of_roster[&row - roster_.rows.data()];
  }

  // Their ids then come from one list, so they settle the matter.
  [[nodiscard]] bool is_from_rosters_system(const Claimant& claimant) const {
    return claimant.entry->hand_in && claimant.entry->hand_in->system == roster_.system;
  }

  // A row may give the file's name, and may differ in its capitals, if that leaves no doubt.
  [[nodiscard]] std::vector<Claimant*> called(const std::string& name) const {
    std::vector<Claimant*> found;
    for (auto [each, end] = by_file_.equal_range(lower_case(name)); each != end; ++each)
      found.push_back(each->second);
    const auto is_exact = [&](const Claimant* each) { return each->entry->name == name; };
    if (std::ranges::any_of(found, is_exact)) std::erase_if(found, std::not_fn(is_exact));
    if (!found.empty()) return found;
    const PersonName wanted(name);
    for (auto [each, end] = by_key_.equal_range(wanted.key()); each != end; ++each) {
      if (each->second->name.is_same(wanted)) found.push_back(each->second);
    }
    return found;
  }

  static Claimant* only_one(const RosterRow& row, const std::vector<Claimant*>& found) {
    std::vector<std::string> names;
    for (const Claimant* each : found) {
      if (std::ranges::count(names, each->entry->name) == 0) names.push_back(each->entry->name);
    }
    if (names.size() <= 1) return found.empty() ? nullptr : found.front();
    throw UsageError(fmt::format("{}: {} could be any of {}: write the name in full, or give an id",
                                 row.place, cited(row.name), joined(names, ", ")));
  }

  [[nodiscard]] std::vector<RosterRow*> rows_called(const std::string& name) {
    const PersonName wanted(name);
    std::vector<RosterRow*> found;
    for (RosterRow& row : roster_.rows) {
      if (std::ranges::count(row.ids, name) > 0 || wanted.is_same(PersonName(row.name)))
        found.push_back(&row);
    }
    if (found.size() <= 1) return found;
    throw UsageError(fmt::format("{} could be {} or {}: use the id as the NAME in [entries.NAME]",
                                 cited(name), text_of(*found[0]), text_of(*found[1])));
  }

  void apply_table(const RosterRow& table) {
    if (Claimant* named = table.ids.empty() ? nullptr : only_one(table, called(table.name))) {
      named->sender.ids = table.ids;
      named->is_vouched_for = true;
    }
    if (table.group.empty()) return;
    for (RosterRow* row : rows_called(table.name)) row->group = table.group;
  }

  // A group's number could be a student's too, so its name comes first.
  void match_groups() {
    for (const RosterRow& row : roster_.rows) {
      Claimant* group = row.group.empty() ? nullptr : only_one(row, called(row.group));
      if (group == nullptr) continue;
      entry_of(row) = group->entry;
      groups_.insert(group);
    }
  }

  [[noreturn]] static void refuse_doubt(const Claimant& claimant, const RosterRow& row,
                                        std::string_view why) {
    throw UsageError(fmt::format(
        "{} sent an entry, and the roster has {}: {}. If they are one person, {}. If not, {}",
        claimant.text(), text_of(row), why,
        row.ids.empty() ? "spell the name in the roster as the entry has it"
                        : fmt::format("add [entries.\"{}\"] with id = \"{}\" to the contest file",
                                      claimant.entry->name, row.ids.front()),
        "give each a row of the roster with the right id"));
  }

  void join(Claimant& claimant, const RosterRow& row) {
    const auto [earlier, is_first] = owners_.try_emplace(&row, &claimant);
    if (earlier->second->entry != claimant.entry) {
      throw UsageError(fmt::format("{} could be {} or {}: keep one entry, or give each its id",
                                   text_of(row), earlier->second->text(), claimant.text()));
    }
    if (claimant.row != nullptr && claimant.row != &row &&
        (contest_.grading || claimant.entry->hand_in)) {
      throw UsageError(fmt::format(
          "{} could be {} or {}: add [entries.\"{}\"] with the right id to the contest file",
          claimant.text(), text_of(*claimant.row), text_of(row), claimant.entry->name));
    }
    claimant.row = &row;
    entry_of(row) = claimant.entry;
  }

  void match_ids() {
    std::multimap<std::string, const RosterRow*> by_id;
    for (const RosterRow& row : roster_.rows) {
      for (const std::string& id : row.ids) by_id.emplace(plain_id(id), &row);
    }
    by_id.erase("");
    for (Claimant& claimant : claimants_) {
      if (groups_.contains(&claimant)) continue;
      for (const std::string& id : claimant.sender.ids) {
        if (claimant.row != nullptr) break;
        for (auto [each, end] = by_id.equal_range(plain_id(id)); each != end; ++each) {
          const RosterRow& row = *each->second;
          if (is_from_rosters_system(claimant) && !claimant.is_vouched_for &&
              plain_id(row.ids.front()) != each->first)
            continue;
          if (!agrees(claimant, row))
            refuse_doubt(claimant, row, "the ids are the same, but the names are not");
          join(claimant, row);
          identified_.insert(&claimant);
        }
      }
    }
  }

  // Canvas names a group's files after the group, with the id of the member who sent them.
  [[nodiscard]] bool agrees(const Claimant& claimant, const RosterRow& row) const {
    return claimant.is_vouched_for || claimant.sender.name.empty() || row.name.empty() ||
           std::ranges::count(row.ids, row.name) > 0 ||
           (is_from_rosters_system(claimant) && roster_.system == course_system::canvas) ||
           claimant.name.shares_a_word(PersonName(row.name + " " + row.author.value_or("")));
  }

  void match_name(const RosterRow& row) {
    if (owners_.contains(&row)) return;
    std::vector<Claimant*> found = called(row.name);
    if (found.empty() && row.author) {
      found = called(*row.author);
      std::erase_if(found, [](const Claimant* each) { return !each->entry->hand_in; });
    }
    std::erase_if(found, [&](const Claimant* each) {
      return identified_.contains(each) || groups_.contains(each) || is_from_rosters_system(*each);
    });
    if (Claimant* owner = only_one(row, found)) join(*owner, row);
  }

  // Otherwise a slip in a name would give one student nothing, and leave an entry to nobody.
  void refuse_near_misses() {
    for (const Claimant& claimant : claimants_) {
      if (claimant.row != nullptr || groups_.contains(&claimant)) continue;
      for (const RosterRow& row : roster_.rows) {
        if (entry_of(row) != nullptr) continue;
        const PersonName name(row.name);
        if (claimant.name.is_same(name))
          refuse_doubt(claimant, row, "the names are the same, but the ids are not");
        if (!is_from_rosters_system(claimant) && claimant.name.is_near(name))
          refuse_doubt(claimant, row, "the names are alike");
      }
    }
  }

  Candidate* entry_for_table(const RosterRow& table) {
    if (const Claimant* named = only_one(table, called(table.name))) return named->entry;
    if (const std::vector<RosterRow*> rows = rows_called(table.name); !rows.empty())
      return entry_of(*rows.front());
    // A namesake is shown with an id.
    const auto has_id = std::ranges::find_if(claimants_, [&](const Claimant& each) {
      return std::ranges::any_of(each.sender.ids, [&](const std::string& id) {
        return table.name == id || table.name.ends_with(" (" + id + ")");
      });
    });
    return has_id == claimants_.end() ? nullptr : has_id->entry;
  }

  const ContestFile& contest_;
  Roster roster_;
  std::vector<Claimant> claimants_;
  std::multimap<std::string, Claimant*> by_key_;
  std::multimap<std::string, Claimant*> by_file_;
  std::set<const Claimant*> groups_;
  std::set<const Claimant*> identified_;
  std::map<const RosterRow*, const Claimant*> owners_;
  Matches matches_;
};

}  // namespace

Matches match_rows(const ContestFile& contest, std::span<Candidate* const> contestants) {
  return Matcher(contest, contestants).match();
}

}  // namespace pb
