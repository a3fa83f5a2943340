#include "cli/planning/teachers_reports.hpp"

#include <fmt/format.h>

#include "cli/terminal/console.hpp"
#include "compile/project.hpp"
#include "contest/gradebook.hpp"
#include "installation/kit.hpp"
#include "package/pack.hpp"
#include "report/grades.hpp"
#include "report/renderers.hpp"
#include "similarity/similarity_page.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::vector<const Entrant*> contestants_in(const RunPlan& plan) {
  std::map<std::string, const Entrant*> by_name;
  for (const BoardSpec& spec : plan.boards) {
    for (const Entrant& entrant : spec.entrants) {
      if (entrant.is_contestant()) by_name.emplace(entrant.name, &entrant);
    }
  }
  std::vector<const Entrant*> all;
  all.reserve(by_name.size());
  for (const auto& [name, entrant] : by_name) all.push_back(entrant);
  return all;
}

std::string content_checksum(const Entrant& entrant) {
  return entrant.source_sha256.value_or(entrant.sha256.value_or(""));
}

FileTexts code_in(FileTexts files) {
  std::erase_if(
      files, [](const auto& file) { return !language_of(file.first) && !is_header(file.first); });
  return files;
}

FileTexts code_of(const Entrant& entrant) {
  try {
    return entrant.is_source ? code_in(Project::read(entrant.path, entrant.from_submissions).files)
                             : FileTexts{};
  } catch (const Uncompilable&) {
    return {};  // its verdict says why
  }
}

}  // namespace

std::string grades_report(const Record& record) {
  const Course& course = *course_of(record);
  if (!course.gradebook) return to_grades(record);
  const double most = grade_of(record, {}).most;
  std::map<std::string, std::optional<double>> shares;
  for (const Student& student : course.students) {
    if (!student.is_on_roster) continue;
    std::optional<double>& share = shares[student.id];
    if (student.entry) share = grade_of(record, student.entry).share;
  }
  std::vector<std::string> changed;
  std::string text = Gradebook(course, record.contest->title).filled(shares, most, changed);
  if (!changed.empty())
    tell("warning",
         fmt::format("uploading the grades report will change grades that are already in {}: {}",
                     *course.gradebook, joined(changed, "; ")));
  return text;
}

void check_gradebook(const RunPlan& plan, const std::string& title) {
  const Course& course = *plan.contestants.course;
  if (!course.gradebook) return;
  double most = 0;
  for (const BoardSpec& spec : plan.boards) {
    for (const FamilyPoints& family : spec.rubric->families) most += family.points;
    if (!spec.rubric->steps.empty()) most += spec.rubric->steps.back().points;
  }
  const std::string full = points_text(Gradebook(course, title).full_marks().value_or(most));
  if (full == points_text(most)) return;
  tell("note",
       fmt::format(
           "{} has {} for full marks, and [grading] gives {}, so the grades are scaled to fit it",
           *course.gradebook, full, points_text(most)));
}

std::string similarity_report(const RunPlan& plan, const std::string& title) {
  std::vector<Specimen> specimens;
  for (const Entrant* each : contestants_in(plan))
    specimens.push_back({each->name, code_of(*each), content_checksum(*each)});
  std::vector<FileTexts> starters{kit_files("include")};
  for (const BoardSpec& spec : plan.boards) {
    starters.push_back(spec.package->headers());
    for (const char* extension : {".c", ".cpp", ".rs"})
      starters.push_back(code_in(starter_sources(*spec.package, extension)));
  }
  return similarity_page(likenesses_among(specimens, starters), specimens.size(), title);
}

void note_identical_entries(const RunPlan& plan) {
  std::map<std::string, std::vector<std::string>> senders;
  for (const Entrant* each : contestants_in(plan)) {
    if (each->from_submissions) senders[content_checksum(*each)].push_back(each->name);
  }
  senders.erase("");
  for (const auto& [checksum, names] : senders) {
    if (names.size() > 1)
      tell("note", "these entries have identical files: " + shortened(joined(names, ", "), 300));
  }
}

}  // namespace pb
