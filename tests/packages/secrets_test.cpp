// Contestants get no secret, and a package gets nothing of a contestant's.

#include "harness/packages.hpp"

namespace pb::test {
namespace {

class Secrets : public NewPackage {
 protected:
  void SetUp() override {
    NewPackage::SetUp();
    edit("challenge.toml", "summary",
         "# classified\nsecret = ['data/final.txt', 'trick.h']\nbuiltins = "
         "['entries/pass/model.c']\nsummary");
    append("challenge.toml",
           "[[suite]]\nname = 'classified'\nsecret = true\nfamilies = [{name = 'final', n = 77, "
           "width = 7}]\n");
    for (const char* name : {"data/final.txt", "secret/more.txt", "solution.c", "contest.toml"})
      write(name, "classified");
    write("trick.h", "/* classified */");
    write("data/public.txt", "public");
    static_cast<void>(entry_with("task/entries/pass/model.c", "/* classified */"));
  }

  // The generator stops if `file` can be opened, or with `negation`, if it cannot.
  void make_generator_open(const std::string& file, const char* mode,
                           const char* negation = "") const {
    edit("referee.c", "  make_case(c, random, PbParameter",
         "  FILE* file = fopen(\"" + file + "\", \"" + mode +
             "\");\n"
             "  if (" +
             negation +
             "file) __builtin_trap();\n  if (file) fclose(file);\n  make_case(c, random, "
             "PbParameter");
  }

  const std::string out = scratch.path("out");
};

TEST_F(Secrets, APackHasNoneAndIsEnoughToCheckAndTimeAnEntry) {
  fs::create_symlink("../secret/more.txt", folder + "/data/link.txt");
  fs::create_symlink(scratch.write("private.txt", "classified"), folder + "/data/outside.txt");
  make_generator_open("data/public.txt", "r", "!");
  ASSERT_EQ(bench({"challenge", "pack", folder, out}).status, 0);
  Words files;
  for (const auto& file : fs::recursive_directory_iterator(out)) {
    if (file.is_directory()) continue;
    files.push_back(file.path().lexically_relative(out));
    EXPECT_THAT(read(file.path()), Not(HasSubstr("classified"))) << file.path();
  }
  EXPECT_THAT(files,
              testing::UnorderedElementsAre("challenge.toml", "statement.md", "task.h", "driver.c",
                                            "referee.c", "reference.c", "data/public.txt"));

  ASSERT_EQ(bench({"new", "--challenge", out, scratch.path("mine")}).status, 0);
  const Judged run = judge(out, {"--rounds", "2", scratch.path("mine")});
  EXPECT_EQ(run.board()["challenge"], "task");
  EXPECT_NE(run.entry("mine")["rank"], nullptr);
  EXPECT_THAT(judge(folder, {"--check", "--suite", "classified"}).names(),
              ElementsAre("reference", "model"));
  EXPECT_EQ(bench({"challenge", "pack", folder, out}).status, 2);
}

TEST_F(Secrets, AStarterHasNone) {
  ASSERT_EQ(bench({"new", "--challenge", folder, out}).status, 0);
  EXPECT_EQ(shell("grep -r classified " + out).status, 1);
}

TEST_F(Secrets, APackThatWouldNeedOneIsNotWritten) {
  const std::string referee = read(folder + "/referee.c");
  make_generator_open("secret/more.txt", "r", "!");
  ASSERT_EQ(judge(folder, {"--check"}).status, 0);
  EXPECT_THAT(bench({"challenge", "pack", folder, out}).err,
              HasSubstr("does not work without its secrets"));

  write("referee.c", referee);
  edit("challenge.toml", "'trick.h'", "'reference.c'");
  EXPECT_THAT(bench({"challenge", "pack", folder, out}).err, HasSubstr("no reference to compare"));
  EXPECT_THAT(bench({"new", "--challenge", folder, out}).err, HasSubstr("has no starter"));
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(Secrets, AnEntryCanReadNoneWhenItRunsOrIsCompiled) {
  Words entries{"--check"};
  for (const char* name :
       {"secret/more.txt", "data/final.txt", "entries/pass/model.c", "challenge.toml"})
    entries.push_back(entry_with(std::to_string(entries.size()) + ".c",
                                 "if (fopen(\"" + folder + "/" + name + "\", \"r\")) abort()"));
  const Judged confined = judge(folder, entries);
  EXPECT_EQ(confined.status, 0) << confined.out;
  const Judged unconfined = judge(folder, entries + Words{"--sandbox", "off"});
  for (const Json& entry : unconfined.board()["entries"]) EXPECT_EQ(entry["verdict"], "crash");

  const Judged compiled =
      judge(folder, {"--check", entry_with("by-name.c", "\n#include \"trick.h\"\n"),
                     entry_with("by-path.c", "\n#include \"" + folder + "/trick.h\"\n"),
                     entry_with("by-relative-path.c", "\n#include \"task/trick.h\"\n"),
                     entry_with("task/beside.c", "\n#include \"trick.h\"\n")});
  for (const Json& entry : compiled.board()["entries"])
    EXPECT_EQ(entry["verdict"], "compile-error") << entry["name"];
}

TEST_F(Secrets, ARefereeCanReadAndWriteNothingOfTheUsers) {
  const std::string original = read(folder + "/referee.c");
  const std::string mine = scratch.write("mine.txt", "mine");
  fs::create_symlink(mine, folder + "/data/link.txt");
  for (const auto& [file, mode] : std::map<std::string, const char*>{
           {mine, "r"}, {"data/link.txt", "r"}, {"data/public.txt", "a"}}) {
    write("referee.c", original);
    make_generator_open(file, mode);
    EXPECT_EQ(bench({"generate", "--challenge", folder}).status, 0) << file;
    EXPECT_EQ(bench({"generate", "--challenge", folder, "--sandbox", "off"}).status, 2) << file;
  }
}

TEST_F(Secrets, ADriverIsConfinedUnderProfileToo) {
  const std::string mine = scratch.write("mine.txt", "mine");
  edit("driver.c", "#include", "#include <stdio.h>\n#include");
  edit("driver.c", "  return 0;", "  return fopen(\"" + mine + "\", \"r\") != 0;");
  const Finished run = bench({"profile", "--challenge", folder, "--check", "reference"});
  EXPECT_THAT(run.out, HasSubstr("cases passed")) << run.err;
}

TEST_F(Secrets, ASettingsDefaultOpensNoFile) {
  append("challenge.toml", "[[setting]]\nname = 'words'\nhelp = 'x'\nfile = true\ndefault = '" +
                               scratch.write("mine.txt", "mine") + "'\n");
  append("referee.c",
         "void RefereeOpen(PbSuite* suite) { if (PbSettingFile(\"words\")) PbReject(\"got %s\", "
         "PbSettingFile(\"words\")); }\n");
  EXPECT_EQ(bench({"generate", "--challenge", folder}).status, 0);
  EXPECT_THAT(bench({"generate", "--challenge", folder, "--words", scratch.path("mine.txt")}).err,
              HasSubstr("got mine"));
}

}  // namespace
}  // namespace pb::test
