// The page, in a real browser.

#include "harness/browser.hpp"
#include "harness/challenges.hpp"
#include "harness/records.hpp"
#include "record/json.hpp"
#include "report/renderers.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

class Page : public testing::Test {
 protected:
  void SetUp() override {
    const std::optional<std::string> program = find_browser();
    if (!program && std::getenv("CI") == nullptr) GTEST_SKIP() << "no Chromium; set PB_BROWSER";
    ASSERT_TRUE(program) << "CI must have Chromium";
    browser.emplace(*program);
  }

  void TearDown() override {
    if (browser) {
      EXPECT_THAT(browser->complaints(), IsEmpty());
    }
  }

  void show(const Record& record, const std::vector<Record>& earlier = {}) {
    browser->open(to_html(record, earlier));
  }
  Json js(const std::string& expression) { return browser->evaluate(expression); }

  // `what` of each element `e` that the selector finds.
  Json all(const std::string& selector, const std::string& what = "e.textContent") {
    return js("[...document.querySelectorAll(" + Json(selector).dump() + ")].map(e => " + what +
              ")");
  }

  // Presses Tab until the focus is there, as someone without a mouse must.
  void tab_to(const std::string& selector) {
    for (int presses = 0; presses < 80; ++presses) {
      browser->press("Tab");
      if (js("document.activeElement.matches(" + Json(selector).dump() + ")") == true) return;
    }
    FAIL() << selector << " cannot be reached by keyboard";
  }

  std::size_t colours_on_net(int face) {
    const std::string from = std::to_string(54 + 9 * face);
    return js("new Set([...document.querySelectorAll('.solve polygon')].slice(" + from + ", " +
              from + " + 9).map(e => e.getAttribute('fill'))).size");
  }

  std::optional<Browser> browser;
};

Record small_board(const std::string& started = "2027-01-10T09:00:00Z", double machine = 1) {
  return record_of(
      {timed_entry("zed", 100 * machine, true), timed_entry("amy", 1000 * machine),
       timed_entry("max", 10'000 * machine), failed_entry("oops", "call 3 made no move")},
      started);
}

TEST_F(Page, TablesSortByKeyboard) {
  show(small_board());
  EXPECT_EQ(all(".name"), Json({"zed", "amy", "max", "oops"}));
  tab_to("th:nth-child(2) button");
  browser->press("Enter");
  EXPECT_EQ(all(".name"), Json({"amy", "max", "oops", "zed"}));
  tab_to("th:nth-child(3) button");
  browser->press("Enter");
  browser->press("Enter");
  EXPECT_EQ(all(".name"), Json({"max", "amy", "zed", "oops"}));
  EXPECT_EQ(all("[aria-sort=descending]"), Json({"Time"}));
}

TEST_F(Page, PlacesSortBackwardsWithTheUnrankedLast) {
  show(small_board());
  tab_to("th:nth-child(1) button");
  browser->press("Enter");
  EXPECT_EQ(all(".name"), Json({"max", "amy", "zed", "oops"}));
}

TEST_F(Page, TheOverviewGivesTheMarginOfASoleLeader) {
  Record record = small_board();
  record.boards.push_back(record_of({timed_entry("a", 100), timed_entry("b", 100)}).boards[0]);
  show(record);
  EXPECT_EQ(all(".tile .margin"), Json({"9.99 times as fast as amy"}));
  EXPECT_EQ(all(".tile", "e.hash"), Json({"#cube/random", "#cube/random~2"}));
}

TEST_F(Page, AVerdictLinksByNameToTheEntrysDetails) {
  EntryResult passing = timed_entry("amy b", 100);
  passing.family_ns["hard"] = 2500;
  passing.peak_memory_bytes = 3 << 20;
  show(record_of({passing, {.name = "shy", .verdict = Verdict::unsupported}}));
  EXPECT_EQ(all("a.verdict", "e.hash"), Json({"#cube/random/amy_20b", "#cube/random/shy"}));
  tab_to("a.verdict");
  browser->press("Enter");
  js("new Promise(done => setInterval(() => document.querySelector('.others[open] [open]') && "
     "done(), 20))");
  EXPECT_THAT(all(".sheet[open] dd").get<Words>(),
              testing::IsSupersetOf(
                  {"random: 40 of 40 passed", "2.50 µs for hard", "3.00 MiB", "8.79 KiB"}));
  EXPECT_THAT(all("[id$=shy] dd")[0], HasSubstr("it has not failed"));
  EXPECT_THAT(all(".footnotes li").get<Words>(), testing::Contains(HasSubstr("unsupported: ")));
}

TEST_F(Page, ARunCanBeRepeatedFromIt) {
  const Scratch scratch;
  const std::string entry = scratch.path("my entry");
  ASSERT_EQ(bench({"new", "--challenge", "magic-search", entry}).status, 0);
  const Judged run = judge("magic-search", {"--check", "--seed", "7", "--c-flags=-DX=1", entry});
  Record record = from_json(run.record.dump(), "run");
  show(record);
  EXPECT_EQ(all("#repeat dt"), Json({"command", "machine", "compiler"}));
  const auto facts = all("#repeat dd").get<Words>();
  ASSERT_EQ(facts.size(), 3U);
  EXPECT_THAT(facts[0], HasSubstr("--c-flags=-DX=1 --challenge magic-search"));
  EXPECT_THAT(facts[0], testing::EndsWith("--seed 7 " + shell_quoted(entry)));
  EXPECT_THAT(facts[2], testing::AllOf(HasSubstr("-O2 -march=native"), HasSubstr("-DX=1")));

  redact(record);
  show(record);
  EXPECT_EQ(all("#repeat dt"), Json({"machine", "compiler"}));
  EXPECT_EQ(all(".statement"), Json::array());
}

TEST_F(Page, ASampleAnswerIsOfTheBoardsOwnKindAndStatesItsResult) {
  const Judged run = judge("magic-search", {"--check", "--seed", "1", "magic-search-bitmask"});
  show(from_json(run.record.dump(), "run"));
  EXPECT_EQ(all(".thumbnail polygon").size(), 25U);
  EXPECT_THAT(all(".solve .statement").get<Words>(),
              testing::ElementsAre(testing::StartsWith("Case: "), testing::StartsWith("Result: ")));
}

TEST_F(Page, TheThemeIsRemembered) {
  show(small_board());
  tab_to("#theme");
  browser->press("Enter");
  show(small_board());
  EXPECT_EQ(all("#theme", "e.getAttribute('aria-pressed')"), Json({"true"}));
}

TEST_F(Page, NamesStayInViewWhileATableScrollsOnAPhone) {
  show(small_board());
  browser->resize(360, 740);
  js("document.querySelector('.scroller').scrollLeft = 10000");
  EXPECT_GT(js("document.querySelector('.scroller').scrollLeft"), 100);
  for (const Json& left : all(".name", "e.getBoundingClientRect().left")) EXPECT_GT(left, 0);
}

TEST_F(Page, TimesLieOnALogAxis) {
  show(small_board());
  const Json at = all(".track", "parseFloat(e.style.getPropertyValue('--at'))");
  EXPECT_NEAR(at[1].get<double>() - at[0].get<double>(), at[2].get<double>() - at[1].get<double>(),
              0.1);
  EXPECT_GT(at[1], at[0]);
  EXPECT_EQ(all(".chart", "e.querySelectorAll('.point').length"), Json({3, 3}));
}

TEST_F(Page, ThePlayerStepsThroughARealSolveAndUpToABadMove) {
  const Judged run =
      judge_cube({"--check", "cube-layers", test_entry("stops-early"), test_entry("two-turns")});
  show(from_json(run.record.dump(), "run"));
  EXPECT_EQ(all(".failure", "e.querySelectorAll('polygon').length"), Json({108, 108}));
  EXPECT_GT(colours_on_net(0), 1);

  tab_to(".solve .play");
  browser->press("ArrowRight");
  EXPECT_EQ(all(".solve .tape b")[0], run.entry("cube-layers")["showcase"]["frames"][1][0]);
  browser->press("Enter");
  js("new Promise(done => setInterval(() => document.querySelector('.solve input').value > 2 && "
     "done(), 20))");
  browser->press("End");
  EXPECT_EQ(all(".solve .play")[0], "Play");
  for (int face = 0; face < 6; ++face) EXPECT_EQ(colours_on_net(face), 1);

  js("document.querySelector('.solve select').focus()");
  browser->press("End");
  tab_to(".solve input");
  browser->press("End");
  EXPECT_EQ(all(".solve .tape b")[0], "the faulty call");
}

TEST_F(Page, HistoryIsLevelWhenOnlyTheMachineChanges) {
  show(small_board(),
       {small_board("2027-01-01T00:00:00Z", 3), small_board("2027-01-02T00:00:00Z", 0.5)});
  EXPECT_EQ(all(".legend button"), Json({"zed", "amy", "max"}));
  for (const Json& height : all(".trend", "e.getBBox().height")) EXPECT_LT(height, 1);
  tab_to(".legend li:nth-child(2) button");
  browser->press("Enter");
  EXPECT_EQ(all(".trend").size(), 1);
}

TEST_F(Page, ItFitsAPhoneInLightAndDark) {
  Record record = hostile_record();
  record.boards.push_back(small_board().boards.front());
  show(record, {small_board("2027-01-01T00:00:00Z")});
  const std::string background = "getComputedStyle(document.body).backgroundColor";
  const Json light = js(background);
  browser->resize(360, 740, true);
  EXPECT_EQ(js("document.documentElement.scrollWidth <= document.documentElement.clientWidth"),
            true);
  EXPECT_NE(js(background), light);
  tab_to("#theme");
  browser->press("Enter");
  EXPECT_EQ(js(background), light);
}

TEST_F(Page, StrangersTextStaysText) {
  const Record record = hostile_record();
  show(record, {record});
  js("document.querySelectorAll('details').forEach(e => e.open = true)");
  Json names = Json::array();
  for (const EntryResult& entry : record.boards.front().entries)
    names.push_back(printable(entry.name));
  EXPECT_EQ(all(".name"), names);
  EXPECT_EQ(js("window.attacked"), nullptr);
  EXPECT_EQ(all("script, img").size(), 2);
}

TEST_F(Page, AnUnknownChallengeBringsItsOwnPicture) {
  Record record = small_board();
  Board other{
      .challenge = "noughts", .suite = "tiny", .rounds = 60, .entries = {timed_entry("solo", 5)}};
  other.entries[0].figures.clear();
  other.entries[0].showcase = {{10, 10, {"#123456"}, {{0, {0, 0, 9, 0, 9, 9, 0, 9}}}},
                               {{"start", "0", {"X"}}}};
  other.entries.push_back(other.entries[0]);
  other.entries[1].name = "rival";
  record.boards.push_back(other);
  show(record);
  EXPECT_EQ(all(".tile .eyebrow"), Json({"cube / random", "noughts / tiny"}));
  EXPECT_EQ(all(".tile:last-child polygon", "e.getAttribute('fill')"), Json({"#123456"}));
  EXPECT_EQ(all(".tile:last-child text"), Json({"X"}));
  EXPECT_EQ(all("[id='noughts/tiny'] .panel h3"), Json({"Speed against size"}));
}

TEST_F(Page, AThousandEntriesCanBeSearched) {
  show(crowded_record(1000));
  EXPECT_EQ(all("tbody tr").size(), 1000);
  tab_to("input[type=search]");
  browser->type("entry-999");
  EXPECT_EQ(all("tbody tr:not([hidden]) .name"), Json({"entry-999"}));
  tab_to("a.verdict");
  browser->press("Enter");
  js("new Promise(done => setInterval(() => document.querySelector('[id$=entry-999] .player') && "
     "done(), 20))");
  EXPECT_EQ(all(".failure:not([hidden])", "e.open"), Json({true}));
}

TEST_F(Page, EmptyAndRedactedRecordsOpen) {
  Record redacted = small_board();
  redact(redacted);
  for (const Record& record : {Record{}, record_of({}), redacted}) {
    show(record);
    EXPECT_EQ(all("polygon").size(), 0);
  }
}

}  // namespace
}  // namespace pb::test
