#include "cli/reports.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <set>

#include "cli/console.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {

OptionGroup report_options() {
  return {"Reports",
          {{"report", "[FORMAT=]FILE", "write the record as json; - is standard output", true}}};
}

Reports::Reports(const Arguments& arguments) {
  std::set<std::filesystem::path> taken;
  for (const std::string& word : arguments.texts("report")) {
    const std::filesystem::path& path = targets_.emplace_back(parse_report_target(word)).path;
    require_writable(path);
    stdout_taken_ |= path == "/dev/stdout";
    if (!taken.insert(std::filesystem::absolute(path).lexically_normal()).second) {
      throw UsageError(fmt::format("two reports would go to {}", path.string()));
    }
  }
}

void Reports::show(const Board& board) const {
  show(terminal_board(board, wants_colour(stdout_taken_ ? STDERR_FILENO : STDOUT_FILENO)) + "\n");
  for (const Warning& warning : board.warnings) tell("warning", warning.message);
}

void Reports::show(std::string_view text) const { (stdout_taken_ ? print_to_stderr : print)(text); }

void Reports::write(const Record& record) const {
  std::vector<std::string> problems;
  for (const ReportTarget& target : targets_) {
    try {
      write_atomically(target.path, target.render(record));
    } catch (const UsageError& error) {
      problems.emplace_back(error.what());
    }
  }
  if (!problems.empty()) throw UsageError(joined(problems, "; "));
}

}  // namespace pb
