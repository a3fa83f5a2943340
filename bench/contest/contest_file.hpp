#pragma once

// An organiser's contest file, with its roster.

#include <filesystem>
#include <map>
#include <vector>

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
};

// The columns of a roster, which are also the keys of an [entries.NAME] table.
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

  // What the file says in place of each option of `bench run`, by the option's name. Paths are from
  // the working folder.
  std::map<std::string, std::string> options;

  std::vector<RosterRow> rows;  // the roster's, and then the file's own, which override them
  std::vector<std::filesystem::path> own_files;  // which are no submissions, wherever they lie
  std::vector<std::string> notes;

  // Throws UsageError, with the file, line and cause.
  static ContestFile read(const std::string& path);
};

}  // namespace pb
