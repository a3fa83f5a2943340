#pragma once

// The contest file and its packages, as they were when they were read. The site judges by its own
// copy, so the organiser can edit the originals in peace.

#include "contest/contest_file.hpp"

namespace pb {

struct Handout {
  std::string name;
  std::string statement;  // as HTML
  FileTexts pictures;
  FileTexts downloads;  // zips
};

struct Task {
  std::string title;
  std::optional<Timestamp> deadline;
  std::optional<TimeZone> time_zone;
  bool takes_late = false;
  std::uint32_t threads = 1;
  std::vector<std::string> roster;
  std::map<std::string, RosterRow> particulars;  // by name
  std::vector<std::string> reserved_names;
  std::vector<Handout> handouts;

  FileTexts bundle;
  std::string fingerprint;       // of all that verdicts and times depend on
  std::filesystem::path folder;  // has the bundle, with check.toml and time.toml

  // By the contest file and the roster.
  [[nodiscard]] std::optional<Timestamp> deadline_of(const std::string& name) const;

  // Only one thread may do this at a time. Throws UsageError.
  static Task read(const std::string& contest_file, const std::filesystem::path& data);
};

// The name as it can stand on a page, and for a folder among submissions. It may be empty.
std::string plain_name(std::string_view name);

}  // namespace pb
