#pragma once

// The row of headings of a roster: the organiser's own, Moodle's grading worksheet, or Canvas's
// gradebook.

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pb {

// "Post mark (UTC)" is the column "postmark", with the remark "UTC".
struct Heading {
  explicit Heading(std::string_view cell);

  std::string name;
  std::string remark;
};

class Headings {
 public:
  explicit Headings(std::span<const std::string> cells);

  // Whether the cells are headings at all.
  [[nodiscard]] bool name_people() const;

  // The course system that wrote them, or nothing.
  [[nodiscard]] std::string system() const;

  // Whatever its remark, if none is given.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view name,
                                                std::string_view remark = {}) const;

  // Those that hold some id of a student, the best first.
  [[nodiscard]] std::vector<std::size_t> id_columns() const;

  // One, or else a given name's and a family name's.
  [[nodiscard]] std::vector<std::size_t> name_columns() const;

  std::vector<Heading> all;
};

// A spreadsheet may save the id 501 as 501.0.
std::string_view id_in(std::string_view cell);

// Moodle writes "Participant 123", in the site's language, for the id 123.
std::string participant_id(std::string_view identifier);

}  // namespace pb
