#include "contest/contest_file.hpp"

#include <fmt/format.h>

#include "contest/roster_file.hpp"
#include "harness/bench.hpp"
#include "package/registry.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

std::string result_of(const std::function<std::string()>& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    return error.what();
  }
}

std::string moment_in(const std::string& text) {
  return result_of([&] { return utc_text(parse_timestamp(text)); });
}

std::string rows_text(const std::vector<RosterRow>& rows) {
  const auto time = [](std::optional<Timestamp> moment) {
    return moment ? utc_text(*moment) : "-";
  };
  std::string text;
  for (const RosterRow& row : rows) {
    text += fmt::format("{}|{}|{}|{}|{}\n", row.name, row.author.value_or("-"), time(row.postmark),
                        time(row.deadline), row.elegance.value_or(-1));
  }
  return text;
}

std::string roster_in(const std::string& text) {
  Words notes;
  return result_of([&] { return rows_text(read_roster(TextFile::decode("r", text), notes).rows); });
}

TEST(Moments, AreReadAsPeopleAndProgramsWriteThem) {
  for (const char* text :
       {"2027-01-13T20:30:00Z", "2027-01-13t20:30:00.750z", "2027-01-13 20:30 UTC",
        "2027-01-13 21:30:00+01:00", "2027-01-14T02:00+0530", "2027-01-13 15:30 -05",
        "Wed, 13 Jan 2027 12:30:00 -0800 (PST)", "2027/01/13 9:30:00 PM GMT+1",
        "13.01.2027 21:30 CET", "13/1/2027 20:30 Z", "1/13/2027 3:30 pm EST",
        "January 14, 2027 at 12:30 AM UTC+4", "13-Jan-2027 20:30 GMT"}) {
    EXPECT_EQ(moment_in(text), "2027-01-13T20:30:00Z") << text;
  }
}

TEST(Moments, AreNeverGuessed) {
  EXPECT_THAT(moment_in("2027-01-13 20:30"), HasSubstr("has no time zone"));
  EXPECT_THAT(moment_in("2027-01-13 20:30 IST"), HasSubstr("no time zone that is clear"));
  EXPECT_THAT(moment_in("1/2/2027 20:30 Z"), HasSubstr("its day or its month first"));
  EXPECT_THAT(moment_in("13.01.27 20:30 Z"), HasSubstr("four digits"));
  EXPECT_THAT(moment_in("2027-02-29 20:30 Z"), HasSubstr("a day that does not exist"));
  EXPECT_THAT(moment_in("2027-01-13 13:30 PM Z"), HasSubstr("a time of day that does not exist"));
  for (const char* text : {"2027-01-13", "46400.85", "20:30Z", ":", "soon"})
    EXPECT_THAT(moment_in(text), HasSubstr("is not a date with a time and a zone")) << text;
}

TEST(Rosters, AreReadAsSpreadsheetsSaveThem) {
  const std::string clean =
      "name,author,postmark,elegance\nann,\"Ames, Zoë\",2027-01-13 20:30Z,7.5\nbo,,,\n";
  const std::string rows = "ann|Ames, Zoë|2027-01-13T20:30:00Z|-|7.5\nbo|-|-|-|-1\n";
  for (const std::string& form :
       Words{clean, "\ufeff" + replaced(clean, "\n", "\r\n"), replaced(clean, "ë", "\xeb"),
             "January,,,\n,,,\n" + replaced(clean, "bo,,,", ",,,\nbo\n# a comment\nbo"),
             ("sep=;\nName;Author;Post mark (UTC);Elegance\n"
              "ann;Ames, Zoë;13.01.2027 20:30;7,5\n'bo;;;"),
             ("ELEGANCE \tName\tauthor\tpostmark [+01:00]\n"
              "7.5\t ann\tAmes, Zoë\t2027-01-13 21:30\n\tbo\t\t"),
             ("#,name,Remarks,author,postmark,elegance,\n"
              "1,ann,\"two\nlines, \"\"quoted\"\"\",\"Ames, Zoë\","
              "\"Wed, 13 Jan 2027 20:30 +0000\",\"7,5\",\n2,bo,5'11\" #1,,,,")}) {
    EXPECT_EQ(roster_in(form), rows) << form;
  }
}

TEST(Rosters, AreRefusedWithTheLineAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"ann,Ann", "r has no row of headings"},
      {"name,elegence\nann,1", "r:1: a roster has no column 'elegence'. Did you mean elegance?"},
      {"name,author,Author", "2 columns called author"},
      {"name,postmark\nann,2027-01-13 20:30",
       "r:2: the postmark '2027-01-13 20:30' has no time zone"},
      {"name,elegance\nann,#N/A", "r:2: the elegance '#N/A' is not a score"},
      {"name,elegance\nann,nan", "is not a score"},
      {"name,elegance\nann,7,5", "r:2: '5' is under no heading"},
      {"name,elegance\nann,1\nann,2", "r:3: 'ann' is on line 2 too"},
      {"name,author\n,Ann", "r:2: this row has no name"},
      {"name,author\nann,\"Ann\nbo,Bo", "r:2: a quote is never closed"}};
  for (const auto& [text, cause] : refusals) EXPECT_THAT(roster_in(text), HasSubstr(cause));
}

// Never change these two files: they stand for every contest that has been written down.
TEST(ContestFiles, TheFirstReleasesOpensWhole) {
  const std::string folder = PB_SOURCE_DIR "/tests/contest/";
  const ContestFile contest = ContestFile::read(folder + "first-release.toml");
  EXPECT_EQ(contest.title, "January challenge");
  EXPECT_THAT(contest.events, ElementsAre(Event{&package_named("cube"), "random"},
                                          Event{&package_named("sudoku"), "hexadoku"}));
  EXPECT_EQ(utc_text(contest.deadline.value()), "2027-01-10T23:59:00Z");
  EXPECT_TRUE(contest.ranks_late);
  EXPECT_EQ(contest.options,
            (std::map<std::string, std::string>{{"submissions", folder + "entries"},
                                                {"reference", "cube-layers"},
                                                {"rules", "mactech"},
                                                {"clock", "all-in"},
                                                {"seed", "18446744073709551615"},
                                                {"rounds", "100000"},
                                                {"time-limit", "2.5"},
                                                {"setup-limit", "30"},
                                                {"memory-limit", "512"},
                                                {"move-limit", "2000000"},
                                                {"c-flags", "-O3"},
                                                {"cxx-flags", "-O3 -flto"},
                                                {"rust-flags", "-C opt-level=2"}}));
  EXPECT_EQ(rows_text(contest.roster->rows) + rows_text(contest.entries),
            "alice|Alice A|2027-01-09T08:00:00Z|2027-01-12T00:00:00Z|7\n"
            "alice|Alice B|2027-01-09T07:00:00Z|2027-01-13T00:00:00Z|8.5\n");
}

TEST(ContestFiles, AreRefusedWithTheLineTheCauseAndASuggestion) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"\ndedline = 1", "c:2: a contest file has no key 'dedline'. Did you mean deadline?"},
      {"challenge = 'cube'", "Did you mean challenges?"},
      {"[limit]", "Did you mean limits?"},
      {"[limits]\ntime_limit = 1", "c:2: [limits] has no key 'time_limit'. Did you mean time?"},
      {"[limits]\nlate = 'rank'", "It belongs above the first [table]"},
      {"memory = 64", "It belongs under [limits]"},
      {"[compile]\ncflags = ''", "Did you mean c_flags?"},
      {"[entries.ann]\nelegence = 1",
       "[entries.ann] has no key 'elegence'. Did you mean elegance?"},
      {"[entries]\nann = 1", "'ann' should be a [table]"},
      {"deadline = 2027-01-10T23:59:00", "has no time zone"},
      {"deadline = 2027-01-10", "is not a date with a time and a zone"},
      {"[entries.ann]\npostmark = '2027-01-10 09:00'", "c:2: '2027-01-10 09:00' has no time zone"},
      {"late = 'exlude'", "Did you mean exclude?"},
      {"challenges = ['cube',\n'sudoku/hexdoku']",
       "c:2: sudoku has no suite 'hexdoku'. Did you mean"},
      {"challenges = ['cube', 'cube/random']", "cube/random is listed twice"},
      {"challenges = [1]", "a list of strings"},
      {"title = 7", "title takes text"},
      {"seed = -1", "seed takes a whole number"},
      {"[limits]\nmemory = '64'", "with no quotes"},
      {"[limits]\ntime = '10s'", "time takes a number of seconds"},
      {"[limits]\nmemory = 64.5", "a whole number of MiB"},
      {"[limits]\ntime = nan", "a number of seconds"},
      {"roster = 'gone.csv'", "gone.csv"},
      {"\n\ntitle = January", "c:3: this is not TOML"}};
  for (const auto& [text, cause] : refusals) {
    const std::string path = scratch.write("c", text);
    EXPECT_THAT(result_of([&] { return ContestFile::read(path).title; }), HasSubstr(cause)) << text;
  }
}

}  // namespace
}  // namespace pb::test
