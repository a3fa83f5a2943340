#include "harness/course.hpp"

namespace pb::test {
namespace {

class Archive : public CourseTest {
 protected:
  void run_here(const std::string& commands) const {
    const Finished run = shell("cd " + scratch.path() + " && mkdir -p class && " + commands);
    ASSERT_EQ(run.status, 0) << run.err;
  }

  // The entry `bad` is refused, and a classmate is judged all the same.
  static void expect_refusal(const std::string& download, const std::string& cause) {
    const Judged run = check(download);
    EXPECT_EQ(run.entry("good")["verdict"], "pass");
    EXPECT_EQ(run.entry("bad")["verdict"], "load-error");
    EXPECT_THAT(run.entry("bad")["detail"].get<std::string>(), HasSubstr(cause));
  }

  void expect_refusal(const std::string& cause) const {
    scratch.write("class/good.c", science());
    expect_refusal(scratch.path("class"), cause);
  }
};

TEST_F(Archive, OfEveryKindIsAnEntry) {
  write_all("lab", {{"src/a.c", science()},
                    {"src/._a.c", "litter"},
                    {"report.pdf", "%PDF"},
                    {".DS_Store", "x"}});
  scratch.write("__MACOSX/lab/src/._a.c", "litter");
  run_here(
      "zip -qr class/a.ZIP lab __MACOSX && tar cf class/b.tar lab && tar czf class/c.tar.gz lab && "
      "tar cJf class/d.txz -C lab . && mkdir class/e && zip -q class/e/both.zip class/c.tar.gz");
  const Judged run = check(scratch.path("class"));
  EXPECT_THAT(run.names(), ElementsAre("a", "b", "c", "d", "e"));
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(judge("wonders", {"--check", scratch.path("class/c.tar.gz")}).entry("c")["verdict"],
            "pass");
}

TEST_F(Archive, NamesThatABrowserChangedAreRestored) {
  write_zip("class/txt.zip", {{"solver.c.txt", science()}});
  write_zip("class/again.zip", {{"solver.c", wrong_science()}, {"solver-1.c", science()}});
  scratch.write("class/alone.c.txt", science());
  const Judged run = check(scratch.path("class"));
  EXPECT_THAT(run.names(), ElementsAre("again", "alone", "txt"));
  EXPECT_THAT(run.entry("again")["compiler_warnings"].dump(), HasSubstr("solver.c is left out"));
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(Archive, NumberedPartsOfOneProgramAreAllCompiled) {
  write_zip("class/parts.zip", {{"part-1.c", "int one(void) { return 1; }"},
                                {"part-2.c", science("if (!one()) return 0", "int one(void);")}});
  EXPECT_EQ(check(scratch.path("class")).entry("parts")["verdict"], "pass");
}

TEST_F(Archive, APathThatLeadsOutsideIsRefused) {
  std::string up;
  for (int i = 0; i < 12; ++i) up += "../";
  write_zip("class/bad.zip", {{"a.c", science()}, {up + scratch.path("escaped").substr(1), "x"}});
  expect_refusal("leads outside");
  EXPECT_FALSE(fs::exists(scratch.path("escaped")));
}

TEST_F(Archive, AnAbsolutePathAndALinkWriteAndReadNothingOutside) {
  scratch.write("outside/secret.c", science());
  write_zip("class/absolute.zip", {{scratch.path("outside/new.c"), science()}});
  run_here(
      "mkdir one two two/door && ln -s $PWD/outside one/door && ln -s $PWD/outside/secret.c "
      "one/a.c && "
      "echo > two/door/note && tar cf class/links.tar -C one door a.c -C ../two door/note");
  const Judged run = check(scratch.path("class"));
  EXPECT_EQ(run.entry("absolute")["verdict"], "pass");
  EXPECT_EQ(run.entry("links")["verdict"], "load-error");
  EXPECT_FALSE(fs::exists(scratch.path("outside/new.c")));
  EXPECT_FALSE(fs::exists(scratch.path("outside/note")));
}

TEST_F(Archive, OneThatIsTooLargeCostsOnlyItsOwnRow) {
  run_here("truncate -s 1G zeros && tar cSf class/bad.tar zeros");
  expect_refusal("256 MiB");
}

TEST_F(Archive, OneWithTooManyFilesCostsOnlyItsOwnRowInAZippedClass) {
  FileTexts files{{"good/a.c", science()}};
  for (int i = 0; i <= 10'000; ++i) files["bad/" + std::to_string(i)];
  expect_refusal(write_zip("class.zip", files), "10,000 files");
}

TEST_F(Archive, OneThatIsNestedTooDeeplyIsRefused) {
  std::string zip = zip_of({{"a.c", science()}});
  for (int i = 0; i < 3; ++i) zip = zip_of({{"inner.zip", zip}});
  scratch.write("class/bad.zip", zip);
  expect_refusal("3 archives");
}

TEST_F(Archive, OneThatIsCutShortOrLockedSaysSo) {
  scratch.write("class/bad.zip", zip_of({{"a.c", science()}}).substr(0, 100));
  expect_refusal("cannot be read");
  scratch.write("a.c", science());
  run_here("rm class/bad.zip && zip -q -P word class/bad.zip a.c");
  expect_refusal("cannot be read");
}

}  // namespace
}  // namespace pb::test
