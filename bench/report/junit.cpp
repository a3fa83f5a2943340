#include <fmt/format.h>

#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/history.hpp"
#include "report/renderers.hpp"
#include "report/xml.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace pb {
namespace {

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  double seconds = 0;

  // Releases of Jenkins's schema differ in how many decimals they allow, and all allow three.
  [[nodiscard]] std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", tests, failures,
                       seconds);
  }
};

std::string outcome_of(const EntryResult& entry) {
  if (is_failure(entry.verdict)) {
    std::string body;
    for (const auto& [label, value] : failure_fields(entry))
      body += fmt::format("{}: {}\n", label, value);
    return fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", to_string(entry.verdict),
                       xml(printable(entry.detail)), xml(body));
  }
  if (entry.change && entry.change->regression) {
    return fmt::format(R"(<failure type="regression" message="{}"/>)", xml(regression_of(entry)));
  }
  return entry.verdict == Verdict::unsupported ? R"(<skipped message="unsupported in this suite"/>)"
                                               : "";
}

// The schema has properties for a suite only, so each repeats the contest's.
std::string properties_of(const Record& record, const Board& board) {
  const std::optional<Award> overall = award_of(record, board);
  if (!overall && !board.award) return "";
  std::string text = "    <properties>\n";
  const auto add = [&](std::string_view prefix, const Award& award) {
    for (const auto& [name, value] :
         {std::pair{"winner", award.winner.value_or("")},
          {"decided_by", award.decided_by.value_or("")},
          {"reason", award.reason},
          {"honourable_mentions", joined(award.honourable_mentions, ", ")}}) {
      text += fmt::format("      <property name=\"{}{}\" value=\"{}\"/>\n", prefix, name,
                          xml(printable(value)));
    }
  };
  if (overall) add("", *overall);
  if (board.award && record.boards.size() > 1) add("board_", *board.award);
  return text + "    </properties>\n";
}

}  // namespace

std::string to_junit(const Record& record) {
  UniqueNames names;
  Counts total;
  std::string suites;
  for (const Board& board : record.boards) {
    const std::string suite = printable(board.challenge + "/" + board.suite);
    Counts counts;
    std::string cases = properties_of(record, board);
    for (const EntryResult& entry : board.entries) {
      const std::string outcome = outcome_of(entry);
      const double seconds = entry.ns_per_case.value_or(0) / 1e9;
      for (Counts* each : {&counts, &total}) {
        each->seconds += seconds;
        ++each->tests;
        each->failures += outcome.starts_with("<failure") ? 1 : 0;
        each->skipped += outcome.starts_with("<skipped") ? 1 : 0;
      }
      cases += fmt::format(
          "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.9f}\">{}</testcase>\n", xml(suite),
          xml(names.claim(suite + "/" + printable(entry.name))), seconds, outcome);
    }
    // The schema's timestamp has no zone, and only a suite may count what was skipped.
    const std::string timestamp =
        fmt::format(R"( timestamp="{}")", xml(record.started.substr(0, record.started.find('Z'))));
    suites += fmt::format("  <testsuite name=\"{}\" {} skipped=\"{}\"{}>\n{}  </testsuite>\n",
                          xml(suite), counts.attributes(), counts.skipped,
                          is_carried_over(board) ? "" : timestamp, cases);
  }
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"Puzzlebench\" "
      "{}>\n{}</testsuites>\n",
      total.attributes(), suites);
}

}  // namespace pb
