#include "contest/award.hpp"

#include <set>

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/json.hpp"
#include "report/renderers.hpp"
#include "report/terminal.hpp"

namespace pb::test {
namespace {

struct Traits {
  double ns = 1000;
  std::uint64_t bytes = 9000;
  std::optional<double> elegance;
  std::string postmark = "2027-01-10T09:00:00Z";
  bool excluded = false;
  bool passes = true;
};

EntryResult contestant(const std::string& name, const Traits& traits = {}) {
  EntryResult entry = traits.passes ? timed_entry(name, traits.ns) : failed_entry(name, "wrong");
  entry.code_bytes = traits.bytes;
  entry.contestant = {
      .postmark = traits.postmark, .excluded = traits.excluded, .elegance = traits.elegance};
  return entry;
}

Record contest_of(const std::vector<std::vector<EntryResult>>& boards, std::uint64_t seed = 1) {
  Record record = record_of(boards[0]);
  for (std::size_t i = 1; i < boards.size(); ++i)
    record.boards.push_back(record_of(boards[i]).boards[0]);
  record.contest = {.title = "January", .late = "exclude"};
  decide_winners(record, seed);
  return record;
}

std::string outcome(const Record& record) {
  const Award& award = record.contest->award.value();
  return award.winner.value_or("nobody") + " by " + award.decided_by.value_or("nothing");
}

std::string duel(const Traits& a, const Traits& b) {
  return outcome(
      contest_of({{contestant("a", a), contestant("b", b), timed_entry("builtin", 10, true)}}));
}

TEST(Awards, EachCriterionOutweighsAllThatFollow) {
  const std::string early = "2027-01-01T00:00:00Z";
  EXPECT_EQ(duel({100, 1, 9, early, false, false}, {}), "b by correctness");
  EXPECT_EQ(duel({1100, 1, 9, early}, {}), "b by speed");
  EXPECT_EQ(duel({1000, 9001, 9, early}, {}), "b by size");
  EXPECT_EQ(duel({1000, 9000, 7, early}, {.elegance = 7.5}), "b by elegance");
  EXPECT_EQ(duel({.postmark = early}, {.elegance = 0}), "b by elegance");
  EXPECT_EQ(duel({}, {.postmark = early}), "b by postmark");
}

TEST(Awards, SpeedDecidesOnlyWhatTheEvidenceSeparates) {
  EXPECT_EQ(duel({.ns = 995}, {.bytes = 8999}), "b by size");
  // Ties do not chain: c ties with b, but is clearly behind a.
  const Record chain = contest_of(
      {{contestant("a", {1000}), contestant("b", {1010, 8000}), contestant("c", {1020, 7000})}});
  EXPECT_EQ(outcome(chain), "b by size");
}

TEST(Awards, NoTieBreakSettlesWhatTheRunWasTooShortToTest) {
  const auto after = [](std::size_t rounds) {
    std::vector<EntryResult> entries{contestant("fast", {.ns = 250})};
    for (int i = 0; i < 21; ++i) entries.push_back(contestant(std::to_string(i), {.bytes = 10}));
    for (EntryResult& entry : entries) entry.samples.resize(rounds);
    return contest_of({entries});
  };
  EXPECT_EQ(outcome(after(12)), "nobody by nothing");
  EXPECT_THAT(after(12).contest->award->reason, HasSubstr("Run it again with --rounds"));
  EXPECT_EQ(outcome(after(14)), "fast by speed");

  // Just enough rounds, of which one was disturbed.
  std::vector entries{contestant("fast", {.ns = 250}), contestant("small", {.bytes = 10})};
  for (EntryResult& entry : entries) entry.samples.resize(6);
  entries[0].samples[2].ns *= 5;
  EXPECT_EQ(outcome(contest_of({entries})), "nobody by nothing");
}

TEST(Awards, NoBuiltInAndNoExcludedEntryWinsOrTakesAPlace) {
  const Record record =
      contest_of({{contestant("late", {.ns = 10, .excluded = true}), contestant("b")}});
  EXPECT_EQ(outcome(record), "b by correctness");
  EXPECT_EQ(record.boards[0].entries[0].rank, (Rank{1, 1}));
  EXPECT_EQ(record.boards[0].entries[1].rank, std::nullopt);
  EXPECT_EQ(duel({.excluded = true}, {.passes = false}), "nobody by nothing");
}

TEST(Awards, TheSeedDrawsAmongEqualsAndTheOthersAreMentioned) {
  std::set<std::string> outcomes;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const Record record = contest_of(
        {{contestant("a"), contestant("b"), contestant("c"), contestant("d", {2000})}}, seed);
    EXPECT_EQ(outcome(contest_of({{contestant("c"), contestant("a"), contestant("b")}}, seed)),
              outcome(record));
    Words all = record.contest->award->honourable_mentions;
    all.push_back(record.contest->award->winner.value());
    EXPECT_THAT(all, testing::UnorderedElementsAre("a", "b", "c"));
    outcomes.insert(outcome(record));
  }
  EXPECT_THAT(outcomes, ElementsAre("a by draw", "b by draw", "c by draw"));
}

TEST(Awards, SeveralBoardsHaveAWinnerEachAndOneOverall) {
  const std::vector first{contestant("a", {100}), contestant("b", {200}), contestant("c", {300})};
  const Record record = contest_of(
      {first,
       {contestant("a", {.passes = false}), contestant("b", {200}), contestant("c", {300})}});
  EXPECT_EQ(record.boards[0].award->winner, "a");
  EXPECT_EQ(outcome(record), "b by speed");
  EXPECT_EQ(outcome(contest_of(
                        {first,
                         {contestant("a", {300}), contestant("b", {200}), contestant("c", {100})}}))
                .substr(1),
            " by draw");
}

TEST(Awards, EveryReportNamesTheWinnerAndWhatDecided) {
  const Record record =
      from_json(to_json(contest_of({{contestant("zelda", {.bytes = 10}), contestant("b")}})), "r");
  checked_record(to_json(record));
  for (const std::string& report :
       {to_html(record, {}), to_markdown(record), terminal_awards(record, false)})
    EXPECT_THAT(report, HasSubstr("Winner: zelda, decided by size"));
  EXPECT_THAT(to_csv(record), testing::ContainsRegex("zelda,[^\n]*,winner,size,"));
  EXPECT_THAT(
      to_junit(record),
      HasSubstr(
          "\"winner\" value=\"zelda\" />\n      <property name=\"decided_by\" value=\"size\""));
  EXPECT_EQ(Json::parse(to_gbench(record))["context"]["winner"], "zelda");
  EXPECT_EQ(Json::parse(to_gbench(record))["context"]["decided_by"], "size");
  EXPECT_THAT(Json::parse(to_action(record))[0]["extra"], HasSubstr("winner, decided by size"));
}

TEST(Awards, NamesAndTitlesStayText) {
  for (const std::string& text : hostile_texts()) {
    Record record = contest_of({{contestant(text), contestant(text + "2")}});
    record.contest->title = text;
    for (const std::string& report : {to_html(record, {}), to_markdown(record), to_junit(record)}) {
      EXPECT_THAT(report, Not(testing::AnyOf(HasSubstr("<img src=x"), HasSubstr("<script>window"),
                                             HasSubstr("\x1b"))));
    }
    EXPECT_THAT("\n" + terminal_awards(record, false),
                Not(testing::AnyOf(HasSubstr("\x1b"), HasSubstr("\n::"))));
  }
}

}  // namespace
}  // namespace pb::test
