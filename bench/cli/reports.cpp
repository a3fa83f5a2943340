#include "cli/reports.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "cli/console.hpp"
#include "record/baseline.hpp"
#include "record/json.hpp"
#include "report/cells.hpp"
#include "report/feedback.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

fs::path identity_of(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), error);
  return error ? path : resolved;
}

}  // namespace

OptionGroup report_options() {
  return {"Reports",
          {{"report", "[FORMAT=]FILE",
            "repeatable. FORMAT is json, md, html, csv, junit (.xml), gbench or action, and goes "
            "by the file's extension if left out; - is standard output",
            true},
           {"feedback", "DIR", "write a text file for each entry's author"},
           {"baseline", "RESULTS.json", "show each entry's change since that run"},
           {"fail-on-regression", "PERCENT",
            "exit with 1 if an entry broke, or is clearly slower by more than this"},
           {"redact", nullptr, "keep the seed and the cases out of the output and the reports"}}};
}

Reports::Reports(const Arguments& arguments, std::vector<std::string> inputs,
                 const std::vector<fs::path>& kept)
    : redact_(arguments.has("redact")),
      gate_percent_(arguments.real("fail-on-regression", 0, 1e6, "%")) {
  if (const auto path = arguments.text("baseline")) {
    baseline_ = read_record(*path);
    inputs.push_back(*path);
  }
  if (gate_percent_ && !baseline_)
    throw UsageError("--fail-on-regression needs a --baseline to compare with");

  feedback_folder_ = arguments.text("feedback");
  if (feedback_folder_) require_writable(*feedback_folder_ / "feedback.txt");
  for (const std::string& folder : arguments.texts("submissions")) {
    if (feedback_folder_ && is_below(identity_of(*feedback_folder_ / "x"),
                                     identity_of(fs::path(folder) / "x").parent_path())) {
      throw UsageError("--feedback must be outside --submissions, or it would be judged next time");
    }
  }

  std::set<fs::path> taken;
  for (const std::string& word : arguments.texts("report")) {
    const ReportTarget& target = targets_.emplace_back(parse_report_target(word));
    require_writable(target.path);
    stdout_taken_ |= target.path == "/dev/stdout";
    if (!taken.insert(identity_of(target.path)).second) {
      throw UsageError(fmt::format("two reports would go to {}", target.path.string()));
    }
    if (std::ranges::count(kept, identity_of(target.path), identity_of) > 0) {
      throw UsageError(
          fmt::format("a report would overwrite {}, which is read", target.path.string()));
    }
    for (const std::string& input : inputs) {
      if (target.format == "json" || identity_of(input) != identity_of(target.path)) continue;
      throw UsageError(
          fmt::format("the {} report would overwrite the record {}", target.format, input));
    }
  }
}

bool Reports::has_record() const {
  return std::ranges::count(targets_, "json", &ReportTarget::format) > 0;
}

void Reports::prepare(Record& record) const {
  if (redact_) redact(record);
  if (!baseline_) return;
  for (Board& board : record.boards) compare_with(*baseline_, gate_percent_, board);
}

void Reports::show(const Board& board) const {
  show(terminal_board(board, wants_colour(stdout_taken_ ? STDERR_FILENO : STDOUT_FILENO)) + "\n");
  for (const Warning& warning : board.warnings) tell("warning", warning.message);
}

void Reports::show(std::string_view text) const { (stdout_taken_ ? print_to_stderr : print)(text); }

void Reports::save_so_far(const Record& record) const {
  for (const ReportTarget& target : targets_) {
    try {
      if (!is_stream(target.path)) write_atomically(target.path, target.render(record, {}));
    } catch (const UsageError& error) {
      tell("warning", error.what());
    }
  }
}

void Reports::finish(const Record& record, std::size_t first_unshown,
                     std::span<const Record> earlier) const {
  std::vector<std::string> problems;
  const auto write = [&](const fs::path& path, const std::string& content) {
    try {
      write_atomically(path, content);
    } catch (const UsageError& error) {
      problems.emplace_back(error.what());
    }
  };
  for (const ReportTarget& target : targets_) write(target.path, target.render(record, earlier));
  if (feedback_folder_) {
    for (const auto& [name, text] : feedback_files(record)) write(*feedback_folder_ / name, text);
  }
  for (const Board& board : std::span(record.boards).subspan(first_unshown)) show(board);
  show(terminal_awards(record, wants_colour(stdout_taken_ ? STDERR_FILENO : STDOUT_FILENO)));
  show(loggable(joined(conditions_of(record), ", ")) + "\n");
  if (!problems.empty()) throw UsageError(joined(problems, "; "));
}

}  // namespace pb
