#pragma once

// A contest file's [grading] table.

#include <map>
#include <span>

#include "package/toml_file.hpp"
#include "record/course.hpp"

namespace pb {

// What it says of one board, before the board's families are known.
struct BoardGrading {
  std::string place;           // of its points, for messages
  Rubric rubric;               // with the families that it names
  double points_to_share = 0;  // among them all, if it names none

  // Throws UsageError if it names a family that is not one of these.
  [[nodiscard]] Rubric for_families(std::span<const std::string> families) const;
};

struct Grading {
  double late_penalty = 0;
  std::optional<std::string> column;
  BoardGrading usual;
  std::map<std::string, BoardGrading> own;  // by "CHALLENGE" or "CHALLENGE/SUITE"

  // `boards` are the names that a table of its own may have. Throws UsageError.
  static Grading read(const TomlFile& file, const toml::table& table,
                      std::span<const std::string> boards);

  [[nodiscard]] const BoardGrading& of(const std::string& challenge,
                                       const std::string& suite) const;
};

}  // namespace pb
