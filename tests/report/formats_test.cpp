// Each format is read back by a parser that is not ours.

#include <algorithm>
#include <boost/tokenizer.hpp>
#include <set>

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/baseline.hpp"
#include "report/history.hpp"
#include "report/renderers.hpp"
#include "report/terminal.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

std::string xpath(const std::string& document, const std::string& query) {
  const Finished run = Process({"xmllint", "--xpath", query, "-"}, document).wait();
  EXPECT_EQ(run.status, 0) << run.err;
  return run.out.substr(0, run.out.size() - (run.out.ends_with('\n') ? 1 : 0));
}

// As GitHub renders it, before it strips any dangerous markup.
std::string rendered(const std::string& markdown) {
  return "<page>" +
         Process({"cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough"},
                 markdown)
             .wait()
             .out +
         "</page>";
}

std::vector<std::map<std::string, std::string>> csv_rows(const std::string& csv) {
  EXPECT_THAT(csv, testing::StartsWith("\ufeff"));
  std::vector<std::map<std::string, std::string>> rows;
  Words titles;
  for (const std::string_view line : split(trimmed(std::string_view(csv).substr(3)), '\n')) {
    const std::string text(line.substr(0, line.find('\r')));
    const boost::tokenizer cells(text, boost::escaped_list_separator<char>('\0', ',', '"'));
    const Words values(cells.begin(), cells.end());
    if (titles.empty()) {
      titles = values;
      continue;
    }
    EXPECT_EQ(values.size(), titles.size()) << text;
    auto& row = rows.emplace_back();
    for (std::size_t i = 0; i < values.size(); ++i) row[titles.at(i)] = values[i];
  }
  return rows;
}

Record mixed_record() {
  EntryResult unsupported{.name = "shy", .verdict = Verdict::unsupported};
  Record record = record_of({timed_entry("plain", 4000, true), timed_entry("amy", 1000),
                             failed_entry("oops", "no move"), unsupported});
  record.boards[0].entries[0].speedup = 4;
  return record;
}

TEST(Markdown, StrangersTextStaysText) {
  const Record record = hostile_record();
  const std::string page = rendered(to_markdown(record));
  const std::vector<EntryResult>& entries = record.boards[0].entries;
  EXPECT_EQ(xpath(page, "count(//tbody/tr)"), std::to_string(entries.size()));
  EXPECT_EQ(xpath(page, "count(//a | //img | //script | //del | //em | //h1[2] | //comment())"),
            "0");
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::string row = "//tbody/tr[" + std::to_string(i + 1) + "]";
    EXPECT_EQ(xpath(page, "string(" + row + "/td[2]/code)"), printable(entries[i].name));
    EXPECT_THAT(xpath(page, "string(" + row + "/td[last()])"),
                testing::StartsWith(std::string(to_string(entries[i].verdict))));
  }
  EXPECT_EQ(
      xpath(page, "count(//text()[not(ancestor::code or ancestor::pre)][contains(., '@someone')])"),
      "0");
}

TEST(Markdown, StaysUnderAMebibyteAndSaysWhatItLeftOut) {
  Record record = crowded_record(1000);
  record.boards.resize(9, record.boards.front());
  const std::string text = to_markdown(record);
  EXPECT_LT(text.size(), 1 << 20);
  EXPECT_THAT(text, HasSubstr("Left out to keep this report short"));
  EXPECT_EQ(xpath(rendered(text), "count(//table)"), "9");
}

TEST(Csv, HasAColumnForEachFamilyOfCases) {
  Record record = mixed_record();
  record.boards[0].families = {"very hard", "easy"};
  record.boards[0].entries[0].family_ns = {{"easy", 12.5}, {"very hard", 900}};
  const std::string csv = to_csv(record);
  EXPECT_THAT(csv, HasSubstr(",elegance,ns very hard,ns easy,tie\r\n"));
  EXPECT_EQ(csv_rows(csv)[0].at("ns easy"), "12.50");
  EXPECT_EQ(csv_rows(csv)[1].at("ns easy"), "");
}

TEST(Csv, HasWhatATeacherNeeds) {
  const auto rows = csv_rows(to_csv(mixed_record()));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_EQ(rows[0].at("name"), "amy");
  EXPECT_EQ(rows[0].at("rank_best"), "1");
  EXPECT_NEAR(std::stod(rows[0].at("ns_per_case")), 1000, 2);
  EXPECT_EQ(std::stod(rows[0].at("speedup")), 4);
  EXPECT_EQ(rows[3].at("verdict"), "bad-move");
  EXPECT_EQ(rows[3].at("checks_passed") + "/" + rows[3].at("checks_tried"), "3/40");
  EXPECT_EQ(rows[3].at("ns_per_case"), "");
}

TEST(Csv, NoCellIsAFormulaOrBecomesANumber) {
  const std::string csv = to_csv(hostile_record());
  std::set<std::string> names;
  for (const auto& row : csv_rows(csv)) {
    names.insert(row.at("name"));
    for (const auto& [title, cell] : row) EXPECT_NE(cell.find_first_of("=+-@\t"), 0) << cell;
  }
  EXPECT_THAT(names, testing::IsSupersetOf({"'=1+1", "'@SUM(A1)", "x;'=1+1", "'007", "日本語"}));
  EXPECT_THAT(csv, HasSubstr(R"(,"""'><!--",)"));
  EXPECT_EQ(valid_utf8(csv), csv);
}

TEST(Junit, CountsFailuresSkipsAndRegressions) {
  Record record = mixed_record();
  compare_with(record_of({timed_entry("plain", 4000, true), timed_entry("amy", 500)}), 10,
               record.boards[0]);
  const std::string xml = to_junit(record);
  EXPECT_EQ(xpath(xml, "concat(/*/@tests, ' ', /*/@failures, ' ', /*/*/@skipped)"), "4 2 1");
  EXPECT_EQ(xpath(xml, "string(//testcase[@name='cube/random/amy']/failure/@type)"), "regression");
  EXPECT_EQ(xpath(xml, "string(//testcase[@name='cube/random/oops']/failure/@message)"), "no move");
}

TEST(Junit, HasTheAttributesThatItsReadersWant) {
  const std::string xml = to_junit(record_of({timed_entry("amy", 2e6), timed_entry("bo", 5e8)}));
  EXPECT_EQ(xpath(xml, "concat(/*/@time, ' ', //testsuite/@time)"), "0.501 0.501");
  EXPECT_EQ(xpath(xml, "count(/*/@*[not(contains('name time tests failures errors', name()))])"),
            "0");
}

TEST(Junit, IsWellFormedWithUniqueNamesWhateverTheText) {
  Record record = hostile_record();
  record.boards.push_back(record.boards.front());
  const std::string xml = to_junit(record);
  EXPECT_EQ(xpath(xml, "count(//testcase)"), std::to_string(4 * hostile_texts().size()));
  EXPECT_EQ(xpath(xml, "count(//testcase[@name = preceding::testcase/@name])"), "0");
}

TEST(Gbench, HasARepetitionForEachRoundOfEachRankedEntry) {
  const Json runs = Json::parse(to_gbench(mixed_record()))["benchmarks"];
  ASSERT_EQ(runs.size(), 2 * 62);
  EXPECT_EQ(runs[59]["name"], "cube/random/1/solve/amy");
  EXPECT_EQ(runs[59]["run_type"], "iteration");
  EXPECT_EQ(runs[59]["time_unit"], "ns");
  EXPECT_NEAR(runs[59]["cpu_time"], 1000, 11);
  EXPECT_EQ(runs[61]["aggregate_name"], "median");
  EXPECT_NEAR(runs[61]["real_time"], 1000, 2);
  EXPECT_TRUE(Json::accept(to_gbench(hostile_record())));
}

TEST(Action, ListsOnlyRankedEntries) {
  const Json list = Json::parse(to_action(mixed_record()));
  ASSERT_EQ(list.size(), 2);
  EXPECT_EQ(list[1]["name"], "cube/random/1/solve/plain");
  EXPECT_NEAR(list[1]["value"], 4000, 8);
  EXPECT_EQ(list[1]["unit"], "ns/case");
  EXPECT_EQ(Json::parse(to_action(hostile_record())).dump().find_first_of("`|<"),
            std::string::npos);
}

TEST(History, AnOlderBoardHasItsOwnWinnerAndNotTheLatestContests) {
  const auto contest = [](const char* suite, const char* winner, const char* started) {
    Record record = record_of({timed_entry("amy", 1000), timed_entry("bo", 1001)}, started);
    record.boards[0].suite = suite;
    record.boards[0].award = {winner, "size"};
    record.contest = {.title = suite, .award = record.boards[0].award};
    return record;
  };
  std::vector<Record> records{contest("old", "amy", "2027-01-01T00:00:00Z"),
                              contest("new", "bo", "2027-02-01T00:00:00Z")};
  const Record record = take_latest(records);

  Words awards;
  for (const auto& row : csv_rows(to_csv(record))) {
    awards.push_back(row.at("suite") + " " + row.at("name") + ":" + row.at("award") + ":" +
                     row.at("decided_by") + ":" + row.at("board_award"));
  }
  EXPECT_THAT(awards, ElementsAre("new amy:::", "new bo:winner:size:winner", "old amy:::winner",
                                  "old bo:::"));
  const std::string xml = to_junit(record);
  EXPECT_EQ(xpath(xml, "string(//testsuite[1]//property[@name='winner']/@value)"), "bo");
  EXPECT_EQ(xpath(xml, "count(//testsuite[2]//property[@value='bo'])"), "0");
  EXPECT_EQ(xpath(xml, "string(//testsuite[2]//property[@name='board_winner']/@value)"), "amy");
  Words winners;
  for (const Json& item : Json::parse(to_action(record))) {
    if (item["extra"].get<std::string>().find("winner") != std::string::npos)
      winners.push_back(item["name"]);
  }
  EXPECT_THAT(winners, ElementsAre(testing::MatchesRegex("cube/new/.*/bo")));
  for (const std::string& text :
       {to_html(record, records), to_markdown(record), terminal_awards(record, false)}) {
    EXPECT_THAT(text, HasSubstr("Winner of cube / old in an earlier contest: amy"));
    EXPECT_THAT(text, HasSubstr("Winner: bo"));
  }
}

TEST(History, ARedactedRunShowsNoOlderCases) {
  std::vector<Record> records{record_of({failed_entry("amy", "x")}, "2026"), record_of({})};
  records[0].boards[0].suite = "old";
  redact(records[1]);
  EXPECT_EQ(take_latest(records).boards.at(1).entries[0].failure->puzzle, std::nullopt);
}

TEST(Terminal, StrangersTextCannotMoveTheCursorOrCommandACiSystem) {
  const std::string text = terminal_board(hostile_record().boards[0], false);
  EXPECT_EQ(printable_lines(text), text);
  for (const std::string_view line : split(text, '\n')) {
    EXPECT_FALSE(trimmed(line).starts_with("::")) << line;
    EXPECT_FALSE(line.starts_with("# heading")) << line;
  }
}

}  // namespace
}  // namespace pb::test
