#pragma once

#include <functional>
#include <set>

#include "cli/terminal/options.hpp"
#include "report/formats.hpp"
#include "report/season.hpp"

namespace pb {

constexpr Option allow_failures_option{"allow-failures", nullptr,
                                       "exit with 0 even if an entry fails"};

constexpr Option points_option{
    "points", "N,N,...",
    "the points for first place, second place and so on in a season. All later places get the last "
    "number (default: 25,18,15,12,10,8,6,4,2,1)"};

OptionGroup report_options();

// Throws UsageError if a gate is asked for, and neither the options nor these boards give an
// earlier version of anything.
void require_something_to_gate(const Arguments& arguments, std::span<const Board> boards = {});

// What the user asked to have done with results: compare, redact, show and write.
class Reports {
 public:
  // Reads the baseline. The terminal, the page and the Markdown show a season in place of the
  // record. Throws UsageError.
  explicit Reports(const Arguments& arguments, std::optional<Season> season = {});

  [[nodiscard]] bool has(std::string_view format) const;

  // The report that needs the entries themselves. Without this, asking for it is an error.
  void provide_similarity(std::function<std::string()> render) { similarity_ = std::move(render); }

  // Where a record goes that --resume could read, if anywhere.
  [[nodiscard]] std::optional<std::string> record_file() const;

  [[nodiscard]] std::optional<double> gate_percent() const { return gate_percent_; }

  // Compares with the baseline, and under --redact removes the seed and the cases. Doing so again
  // changes nothing.
  void prepare(Record& record) const;

  // Prints to stdout, or to stderr if a report has taken stdout.
  void show(const Record& record, const Board& board) const;

  // For a run that goes on: if it is killed, its work so far is on disk.
  void save_so_far(Record record, bool records_only) const;

  // Only a record is of any use with a board that is not finished, so the rest leave those out.
  void save_interrupted(const Record& record, bool has_new_board) const;

  // Writes every report, then shows its boards that are still `unshown`. If one of these fails, it
  // still does the rest before it throws.
  void finish(const Record& record, std::span<const Board> unshown,
              std::span<const Record> earlier = {}) const;

 private:
  void show(std::string_view text) const;
  [[nodiscard]] std::string private_report(const ReportTarget& target, const Record& record) const;
  [[nodiscard]] std::string public_report(const ReportTarget& target, const Record& record,
                                          std::span<const Record> earlier) const;
  void write_feedback(const Record& record, std::vector<std::string>& problems) const;

  std::function<std::string()> similarity_;
  std::optional<Season> season_;
  std::vector<ReportTarget> targets_;
  std::optional<std::filesystem::path> feedback_folder_;
  bool stdout_taken_ = false;
  bool redact_;
  std::optional<double> gate_percent_;
  std::optional<Record> baseline_;
  mutable std::set<std::string> told_;  // the failures to save that it has warned of
};

}  // namespace pb
