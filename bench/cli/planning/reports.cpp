#include "cli/planning/reports.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>

#include "cli/planning/feedback_folder.hpp"
#include "cli/planning/teachers_reports.hpp"
#include "cli/terminal/console.hpp"
#include "intake/archive.hpp"
#include "record/baseline.hpp"
#include "record/json.hpp"
#include "record/regression_gate.hpp"
#include "report/cells.hpp"
#include "report/feedback.hpp"
#include "report/grades.hpp"
#include "report/privacy.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Feedback is made from the record itself, since authors may see their own compile errors.
Record published(Record record) {
  return record.redacted ? for_rivals(std::move(record)) : std::move(record);
}

bool has_predecessors(const Board& board) {
  return std::ranges::any_of(
      board.entries, [](const EntryResult& entry) { return entry.predecessor.has_value(); });
}

}  // namespace

OptionGroup report_options() {
  return {"Reports",
          {{"report", "[FORMAT=]FILE",
            "write a report to FILE, or to standard output if FILE is - (repeatable). FORMAT is "
            "json, md, html, csv, junit (.xml), gbench, action, grades, gradescope, similarity or "
            "standings (default: chosen by the file's extension)",
            true},
           {"feedback", "DIR|FILE.zip",
            "write a feedback file for each entry's author into this folder or zip"},
           {"baseline", "RESULTS.json", "show each entry's change since the run in this record"},
           {"fail-on-regression", "PERCENT",
            "exit with 1 if an entry broke or is more than PERCENT slower, compared with "
            "--against, --reference or --baseline"},
           {"redact", nullptr,
            "keep the seed, the cases and source code out of the output and the reports"}}};
}

void require_something_to_gate(const Arguments& arguments, std::span<const Board> boards) {
  if (arguments.has("against") && arguments.has("baseline"))
    throw UsageError("--against and --baseline are two ways to compare: choose one");
  const auto has_earlier = [](const Board& board) {
    return board.reference || has_predecessors(board);
  };
  if (!arguments.has("fail-on-regression") || std::ranges::any_of(boards, has_earlier)) return;
  for (const char* option : {"against", "reference", "baseline"}) {
    if (arguments.has(option)) return;
  }
  throw UsageError(
      "--fail-on-regression needs something to compare with: give --against REVISION, --reference "
      "ENTRY or --baseline RESULTS.json");
}

Reports::Reports(const Arguments& arguments, std::optional<Season> season)
    : season_(std::move(season)),
      feedback_folder_(arguments.text("feedback")),
      redact_(arguments.has("redact")),
      gate_percent_(arguments.real("fail-on-regression", 0, 1e6, "%")) {
  if (const auto path = arguments.text("baseline")) baseline_ = read_record(*path);
  for (const std::string& word : arguments.texts("report"))
    stdout_taken_ |= targets_.emplace_back(parse_report_target(word)).path == "/dev/stdout";
  if (has("standings") && !season_)
    throw UsageError(
        "the standings report needs a season: give `bench report` the records of its contests");
  if (!targets_.empty() || feedback_folder_) outlive_standard_output();
}

bool Reports::has(std::string_view format) const {
  return std::ranges::count(targets_, format, &ReportTarget::format) > 0;
}

void Reports::prepare(Record& record) const {
  if (redact_) redact(record);
  for (Board& board : record.boards) {
    if (baseline_) {
      compare_with(*baseline_, gate_percent_, board);
    } else if (gate_percent_ || (!board.baseline && has_predecessors(board))) {
      compare_within(gate_percent_, board);
    }
  }
}

void Reports::show(const Record& record, const Board& board) const {
  const bool colour = wants_colour(stdout_taken_ ? STDERR_FILENO : STDOUT_FILENO);
  show(terminal_board(
           record.redacted ? for_rivals(Record{.boards = {board}}).boards.front() : board, colour) +
       "\n");
  for (const Warning& warning : board.warnings) tell("warning", warning.message);
}

void Reports::show(std::string_view text) const { (stdout_taken_ ? print_to_stderr : print)(text); }

std::optional<std::string> Reports::record_file() const {
  const auto found = std::ranges::find_if(targets_, [](const ReportTarget& target) {
    return target.format == "json" && !is_stream(target.path);
  });
  return found == targets_.end() ? std::nullopt : std::optional<std::string>(found->path);
}

void Reports::save_so_far(Record record, bool records_only) const {
  const Record shown = published(std::move(record));
  for (const ReportTarget& target : targets_) {
    if (is_stream(target.path) || target.is_private || (records_only && target.format != "json"))
      continue;
    try {
      write_atomically(target.path, target.render(shown, {}));
    } catch (const UsageError& error) {
      if (told_.insert(error.what()).second) tell("warning", error.what());
    }
  }
}

void Reports::save_interrupted(const Record& record, bool has_new_board) const {
  const std::optional<std::string> file = record_file();
  if (file && !record.boards.empty()) {
    save_so_far(record, true);
    tell("note",
         "to continue this run, add --resume " + shell_quoted(*file) + " to the same command");
  }
  if (!has_new_board) return;
  Reports others = *this;
  std::erase_if(others.targets_, [](const ReportTarget& target) {
    return target.is_private || (target.format == "json" && !is_stream(target.path));
  });
  if (course_of(record) != nullptr) others.feedback_folder_.reset();
  Record finished = record;
  std::erase_if(finished.boards, [](const Board& board) { return !board.is_finished(); });
  others.finish(finished, {});
}

std::string Reports::private_report(const ReportTarget& target, const Record& record) const {
  if (target.render == nullptr) {
    if (similarity_) return similarity_();
    throw UsageError(
        "the similarity report needs the entries themselves: run `bench --resume RESULTS.json "
        "--report similarity=FILE.html`");
  }
  if (const std::optional<std::string> why = why_ungraded(record))
    throw UsageError(
        fmt::format("there are no grades for {}, since {}", target.path.string(), *why));
  return target.format == "grades" ? grades_report(record) : target.render(record, {});
}

std::string Reports::public_report(const ReportTarget& target, const Record& record,
                                   std::span<const Record> earlier) const {
  if (season_ && target.format == "html") return season_html(*season_);
  if (season_ && target.format == "md") return season_markdown(*season_);
  return target.format == "standings" ? season_csv(*season_) : target.render(record, earlier);
}

void Reports::write_feedback(const Record& record, std::vector<std::string>& problems) const {
  if (!is_feedback_zip(*feedback_folder_)) {
    std::ranges::move(renew_feedback(*feedback_folder_, feedback_files(record)),
                      std::back_inserter(problems));
    return;
  }
  try {
    write_atomically(*feedback_folder_, zip_of(feedback_files(record)));
  } catch (const UsageError& error) {
    problems.emplace_back(error.what());
  }
}

void Reports::finish(const Record& record, std::span<const Board> unshown,
                     std::span<const Record> earlier) const {
  std::vector<std::string> problems;
  const Record shown = published(record);
  for (const ReportTarget& target : targets_) {
    try {
      write_atomically(target.path, target.is_private ? private_report(target, record)
                                                      : public_report(target, shown, earlier));
    } catch (const UsageError& error) {
      problems.emplace_back(error.what());
    }
  }
  if (feedback_folder_) write_feedback(record, problems);
  if (season_) {
    show(season_text(*season_));
  } else {
    for (const Board& board : unshown) show(record, board);
    const bool colour = wants_colour(stdout_taken_ ? STDERR_FILENO : STDOUT_FILENO);
    show(terminal_awards(shown, colour) + terminal_grades(record, colour));
    show(loggable(joined(conditions_of(record), ", ")) + "\n");
  }
  if (!problems.empty()) throw UsageError(joined(problems, "; "));
}

}  // namespace pb
