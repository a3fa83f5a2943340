#include <fmt/format.h>

#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/history.hpp"
#include "report/renderers.hpp"
#include "report/xml.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

struct Counts {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t skipped = 0;
  double seconds = 0;

  // Releases of Jenkins's schema differ in how many decimals they allow, and all allow three.
  void add_to(pugi::xml_node element) const {
    element.append_attribute("tests") = tests;
    element.append_attribute("failures") = failures;
    element.append_attribute("errors") = 0;
    element.append_attribute("time") = fmt::format("{:.3f}", seconds).c_str();
  }
};

void add_outcome(pugi::xml_node test, const Board& board, const EntryResult& entry) {
  if (is_failure(entry.verdict)) {
    std::string body;
    for (const auto& [label, value] : failure_fields(entry))
      body += fmt::format("{}: {}\n", label, value);
    add_element(test, "failure",
                {{"type", std::string(to_string(entry.verdict))}, {"message", entry.detail}}, body);
  } else if (entry.change && entry.change->regression) {
    add_element(test, "failure",
                {{"type", "regression"}, {"message", regression_of(board, entry)}});
  } else if (entry.verdict == Verdict::unsupported) {
    add_element(test, "skipped", {{"message", "unsupported in this suite"}});
  }
  if (board.score && entry.score) {
    add_element(test, "system-out", {},
                fmt::format("{}: {}{}", label_of(*board.score), format_score(*entry.score),
                            entry.rank ? ", place " + place_of(entry) : ""));
  }
}

// The schema has properties for a suite only, so each repeats the contest's.
void add_properties(pugi::xml_node suite, const Record& record, const Board& board) {
  const std::optional<Award> overall = award_of(record, board);
  if (!overall && !board.award) return;
  const pugi::xml_node properties = add_element(suite, "properties");
  const auto add = [&](const std::string& prefix, const Award& award) {
    for (const auto& [name, value] :
         {std::pair{"winner", award.winner.value_or("")},
          {"decided_by", award.decided_by.value_or("")},
          {"reason", award.reason},
          {"honourable_mentions", joined(award.honourable_mentions, ", ")}}) {
      add_element(properties, "property", {{"name", prefix + name}, {"value", value}});
    }
  };
  if (overall) add("", *overall);
  if (board.award && record.boards.size() > 1) add("board_", *board.award);
}

}  // namespace

std::string to_junit(const Record& record) {
  pugi::xml_document document;
  const pugi::xml_node suites = add_element(document, "testsuites", {{"name", "Puzzlebench"}});
  UniqueNames names;
  Counts total;
  for (const Board& board : record.boards) {
    const std::string name = board.challenge + "/" + board.suite;
    pugi::xml_node suite = add_element(suites, "testsuite", {{"name", name}});
    add_properties(suite, record, board);
    Counts counts;
    for (const EntryResult& entry : board.entries) {
      const double seconds = entry.ns_per_case.value_or(0) / 1e9;
      const pugi::xml_node test =
          add_element(suite, "testcase",
                      {{"classname", name},
                       {"name", names.claim(printable(name + "/" + entry.name))},
                       {"time", fmt::format("{:.9f}", seconds)}});
      add_outcome(test, board, entry);
      for (Counts* each : {&counts, &total}) {
        each->seconds += seconds;
        ++each->tests;
        each->failures += test.child("failure").empty() ? 0 : 1;
        each->skipped += test.child("skipped").empty() ? 0 : 1;
      }
    }
    // The schema's timestamp has no zone, and only a suite may count what was skipped.
    counts.add_to(suite);
    suite.append_attribute("skipped") = counts.skipped;
    if (!is_carried_over(board))
      suite.append_attribute("timestamp") =
          printable(record.started.substr(0, record.started.find('Z'))).c_str();
  }
  total.add_to(suites);
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + xml_text(document, "  ");
}

}  // namespace pb
