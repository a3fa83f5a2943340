#include "contest/headings.hpp"

#include <algorithm>

#include "record/course.hpp"
#include "support/text.hpp"

namespace pb {

Heading::Heading(std::string_view cell) {
  const std::size_t bracket = std::min(cell.find_first_of("(["), cell.size());
  name = lower_case(replaced(cell.substr(0, bracket), "\ufeff", ""));
  std::erase_if(name, [](char c) { return c == ' ' || c == '_' || c == '-' || c == ':'; });
  const std::vector<std::string_view> inside = words_of(cell.substr(bracket), "()[]");
  if (!inside.empty()) remark = lower_case(inside.front());
}

Headings::Headings(std::span<const std::string> cells) : all(cells.begin(), cells.end()) {}

bool Headings::name_people() const { return !name_columns().empty() || !system().empty(); }

std::string Headings::system() const {
  if (find("identifier") && find("grade") && find("maximumgrade")) return course_system::moodle;
  if (find("id") && find("sisloginid") && find("section")) return course_system::canvas;
  return "";
}

std::optional<std::size_t> Headings::find(std::string_view name, std::string_view remark) const {
  const auto found = std::ranges::find_if(all, [&](const Heading& each) {
    return each.name == name && (remark.empty() || each.remark == remark);
  });
  return found == all.end() ? std::nullopt : std::optional<std::size_t>(found - all.begin());
}

std::vector<std::size_t> Headings::id_columns() const {
  std::vector<std::size_t> columns;
  const bool is_moodle = system() == course_system::moodle;
  for (const std::string_view name :
       words_of(is_moodle
                    ? "identifier idnumber username emailaddress"
                    : "id studentid studentnumber sid idnumber sisuserid identifier username login "
                      "sisloginid githubusername github email emailaddress")) {
    if (const auto column = find(name)) columns.push_back(*column);
  }
  return columns;
}

std::vector<std::size_t> Headings::name_columns() const {
  const auto first_of = [&](std::string_view names) {
    std::optional<std::size_t> column;
    for (const std::string_view name : words_of(names)) column = column ? column : find(name);
    return column;
  };
  // A title may be "Student" too, but has no other cell beside it.
  const auto filled =
      std::ranges::count_if(all, [](const Heading& each) { return !each.name.empty(); });
  if (const auto whole =
          first_of(filled > 1 ? "name fullname studentname student" : "name fullname"))
    return {*whole};
  const auto given = first_of("firstname givenname forename");
  const auto family = first_of("lastname surname familyname");
  return given && family ? std::vector{*given, *family} : std::vector<std::size_t>{};
}

std::string_view id_in(std::string_view cell) {
  const std::size_t mark = cell.find_first_not_of("0123456789");
  const bool has_decimals = mark > 0 && mark < cell.size() &&
                            (cell[mark] == '.' || cell[mark] == ',') &&
                            cell.find_first_not_of('0', mark + 1) == std::string_view::npos;
  return has_decimals ? cell.substr(0, mark) : cell;
}

std::string participant_id(std::string_view identifier) {
  identifier = id_in(trimmed(identifier));
  return std::string(identifier.substr(identifier.find_last_not_of("0123456789") + 1));
}

}  // namespace pb
