#pragma once

// An organiser's contest file, with its roster.

#include <filesystem>
#include <map>
#include <vector>

#include "contest/grading.hpp"
#include "contest/timestamp.hpp"
#include "package/package.hpp"

namespace pb {

// What the organiser says of one entry.
struct RosterRow {
  std::string name;
  std::string place;  // "roster.csv:3"
  std::optional<std::string> author;
  std::optional<Timestamp> postmark;
  std::optional<Timestamp> deadline;
  std::optional<double> elegance;
  std::vector<std::string> ids;  // the one to show first
  std::string group;

  // As Moodle's worksheet spells them, with no zone.
  std::string local_postmark;
  std::string local_deadline;
};

struct Roster {
  std::string path;
  std::string system;  // whose gradebook it is, if any
  std::vector<RosterRow> rows;
};

// The columns of a roster that say something of an entry. With `id` and `group`, they are also the
// keys of an [entries.NAME] table.
extern const std::vector<std::string> roster_columns;

// One board. An empty suite is the default one.
struct Event {
  const Package* package;
  std::string suite;

  bool operator==(const Event&) const = default;
};

struct ContestFile {
  std::string title;
  std::vector<Event> events;
  std::optional<Timestamp> deadline;
  bool ranks_late = false;
  std::optional<TimeZone> time_zone;  // of the course system's clock
  std::optional<Grading> grading;

  // What the file says in place of each option of `bench run`, by the option's name. Paths are from
  // the working folder.
  std::map<std::string, std::string> options;

  std::optional<Roster> roster;
  std::vector<RosterRow> entries;  // the file's own tables, which override the roster's rows
  std::vector<std::filesystem::path> own_files;  // which are no submissions, wherever they lie
  std::vector<std::string> notes;

  // Throws UsageError, with the file, line and cause.
  static ContestFile read(const std::string& path);
};

}  // namespace pb
