// No output lands on an input, or on another output.

#include "harness/bench.hpp"
#include "harness/records.hpp"
#include "record/json.hpp"

namespace pb::test {
namespace {

class FileGuard : public testing::Test {
 protected:
  FileGuard() {
    scratch.write("puz.csv", "3\n");
    scratch.write("layout.txt", "glyphs: 12\n");
    scratch.write("r.json", to_json(record_of({timed_entry("amy", 5)})));
    scratch.write("contest.toml",
                  "challenges = ['magic']\nsubmissions = 'class'\nroster = 'roster.csv'\n");
    scratch.write("roster.csv", "name\nada\n");
    scratch.write("class/ada.c", "ada");
    scratch.write("elsewhere/bo/main.c", "bo");
    scratch.write("elsewhere/cy.c", "cy");
    fs::create_symlink("../elsewhere/bo", scratch.path("class/bo"));
    fs::create_symlink("../elsewhere/cy.c", scratch.path("class/cy.c"));
    scratch.write("mine/main.c", "#include \"own.h\"\n");
    scratch.write("mine/own.h", "int a;\n");
    scratch.write("mine/README.md", "notes");
    scratch.copy(builtin("magic-rows"), "lib.so");
    fs::create_symlink("puz.csv", scratch.path("soft.csv"));
    fs::create_hard_link(scratch.path("puz.csv"), scratch.path("hard.csv"));
    fs::create_symlink(".", scratch.path("here"));
    fs::create_symlink("new.md", scratch.path("dangling.md"));
    fs::create_symlink("class/new.md", scratch.path("inward.md"));
  }

  [[nodiscard]] Finished run(const std::string& words) const {
    return shell("cd " + scratch.path() + "; XDG_CACHE_HOME=" + cache.path() + " " +
                 bench_program() + " " + words);
  }

  [[nodiscard]] std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const auto& each : fs::recursive_directory_iterator(scratch.path()))
      all[each.path()] = each.is_regular_file() ? read(each.path()) : "";
    return all;
  }

  void expect_refused(const Words& commands, const std::string& message) const {
    const auto before = contents();
    for (const std::string& command : commands) {
      const Finished refused = run(command);
      EXPECT_EQ(refused.status, 2) << command;
      EXPECT_THAT(refused.err, HasSubstr(message)) << command;
      EXPECT_EQ(refused.out, "") << command;
      ASSERT_TRUE(contents() == before) << command;
    }
    EXPECT_TRUE(fs::is_empty(cache.path())) << "something was compiled";
  }

  const std::string magic = "--challenge magic --check ";
  Scratch scratch;
  Scratch cache;
};

TEST_F(FileGuard, NoInputIsReplaced) {
  expect_refused({magic + "--cases puz.csv --report puz.csv",
                  magic + "--cases - --report puz.csv <puz.csv",
                  magic + "--baseline r.json --report r.json",
                  magic + "lib.so --report md=lib.so",
                  magic + "x=lib.so --report md=lib.so",
                  magic + "--reference lib.so --report md=lib.so",
                  magic + "mine/main.c --report md=mine/main.c",
                  magic + "mine/main.c --report md=mine/own.h",
                  "--challenge sudoku --layout layout.txt --report md=layout.txt",
                  "--contest contest.toml --report md=contest.toml",
                  "--contest contest.toml --report roster.csv",
                  "--contest contest.toml --report md=class/ada.c",
                  "--contest contest.toml --report md=elsewhere/cy.c",
                  "solve --challenge magic --svg puz.csv puz.csv",
                  "solve --challenge magic --svg puz.csv - <puz.csv",
                  "solve --challenge magic --entry lib.so --svg lib.so puz.csv",
                  "solve --challenge sudoku --layout layout.txt --svg layout.txt puz.csv",
                  "report r.json --redact --report r.json",
                  "report r.json >>r.json",
                  "report r.json --report md=- >>r.json",
                  "merge r.json --report r.json"},
                 "which is an input");
}

TEST_F(FileGuard, NoLinkOrSpellingGetsPastIt) {
  Words commands{magic + "--cases soft.csv --report puz.csv"};
  for (const char* name :
       {"soft.csv", "hard.csv", "./puz.csv", "here/here/puz.csv", "$PWD//puz.csv",
        "class/../puz.csv", "missing/../soft.csv", "class/bo/../../puz.csv"}) {
    commands.push_back(magic + "--cases puz.csv --report " + name);
  }
  expect_refused(commands, "which is an input");
}

TEST_F(FileGuard, EntriesFoldersAreSafe) {
  expect_refused({magic + "mine --report mine/README.md", magic + "mine --report md=mine/own.h",
                  magic + "--submissions class --report md=elsewhere/bo/main.c",
                  "solve --challenge magic --entry mine --svg mine/main.c puz.csv"},
                 "would overwrite a file of the entry");
  expect_refused({magic + "--submissions class --report class/grades.csv",
                  magic + "--submissions class/ --report inward.md",
                  magic + "--submissions class --feedback here/class",
                  "--contest contest.toml --feedback class/new/"},
                 "must be outside the submissions");
}

TEST_F(FileGuard, NoOutputLandsOnAnother) {
  const std::string report = "report r.json --report ";
  expect_refused({report + "new.md --report csv=here/new.md",
                  report + "new.md --report dangling.md", report + "md=out --report out/r.csv",
                  report + "md=out --feedback out/", report + "md=out/amy.txt --feedback out",
                  report + "md=- --report csv=-", report + "puz.csv >>puz.csv"},
                 "could go to the same place");
}

TEST_F(FileGuard, AnAuthorCanWriteTheSameReportsIntoTheirFolderAgain) {
  ASSERT_EQ(run("new --challenge magic own").status, 0);
  std::string command = "--challenge magic --no-builtins --rounds 1 own --feedback own/out";
  for (const std::string format : {"json", "md", "html", "csv", "junit", "gbench", "action"})
    command.append(" --report ").append(format).append("=own/out/").append(format);
  for (int time = 0; time < 2; ++time) {
    for (const std::string& each :
         {command, std::string("solve --challenge magic --entry own --svg own/m.svg puz.csv")}) {
      const Finished finished = run(each);
      EXPECT_EQ(finished.status, 0) << finished.err;
    }
  }
}

}  // namespace
}  // namespace pb::test
