#include "cli/commands/commands.hpp"
#include "cli/planning/file_guard.hpp"
#include "cli/planning/reports.hpp"
#include "contest/season.hpp"
#include "record/json.hpp"
#include "record/regression_gate.hpp"
#include "report/grades.hpp"
#include "report/history.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"

namespace pb {

Syntax report_syntax() {
  return {
      "report",
      "Usage: bench report RESULTS.json... [OPTION...]\n\n"
      "Shows the record of a run, and makes other reports from it. Given several records, it\n"
      "shows the newest, and the HTML report draws the others as its history. Given the records\n"
      "of several contests, it shows their standings as a season.\n",
      {report_options(), {"For a season", {points_option}}},
      SIZE_MAX};
}

Exit report_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  if (arguments.operands().empty())
    throw UsageError("give the record of a run, as written by --report FILE.json");

  guard_files(arguments, arguments.operands());
  std::vector<Record> earlier;
  for (const std::string& path : arguments.operands()) earlier.push_back(read_record(path));
  const bool wants_season =
      is_season(earlier) || arguments.has("points") ||
      std::ranges::any_of(arguments.texts("report"),
                          [](const std::string& word) { return word.starts_with("standings="); });
  const Reports reports(
      arguments, wants_season
                     ? std::optional(season_of(earlier, season_points(arguments.text("points"))))
                     : std::nullopt);
  Record record = take_latest(earlier);
  if (const Course* course = course_of(record); course != nullptr && course->gradebook)
    guard_files(arguments, {&*course->gradebook, 1});
  require_something_to_gate(arguments, record.boards);
  reports.prepare(record);
  // From here Ctrl-C waits for the file in hand, so that no draft of it is left behind.
  catch_interrupts();
  reports.finish(record, record.boards, earlier);
  throw_if_interrupted();
  return reports.gate_percent() && fails_gate(record) ? Exit::failed : Exit::fine;
}

}  // namespace pb
