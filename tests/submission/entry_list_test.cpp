#include "intake/entry_list.hpp"

#include "harness/bench.hpp"

namespace pb::test {
namespace {

class RosterTest : public testing::Test {
 protected:
  std::string file(const std::string& name) const { return scratch.write(name, name); }

  Words names(const Words& entries, bool add_builtins = false) const {
    Words names;
    for (const Candidate& each :
         assemble({entries, {}, add_builtins ? builtins : std::vector<Candidate>{}}, builtins)
             .candidates) {
      names.push_back(each.name);
    }
    return names;
  }

  Scratch scratch;
  std::vector<Candidate> builtins{
      {.name = "tuned", .path = file("built/tuned.so"), .builtin = true}};
};

TEST_F(RosterTest, TheNameIsGivenOrTheStem) {
  EXPECT_THAT(names({file("alice.v2.so"), "bob=" + file("x.so")}), ElementsAre("alice.v2", "bob"));
}

TEST_F(RosterTest, APathThatExistsIsNeverSplit) {
  EXPECT_THAT(names({file("opt=3.so")}), ElementsAre("opt=3"));
}

TEST_F(RosterTest, EqualNamesGetThePartOfThePathThatDiffers) {
  EXPECT_THAT(names({file("class/ann/build/cube.so"), file("class/bo/build/cube.so")}),
              ElementsAre("ann/cube", "bo/cube"));
  EXPECT_THAT(names({file("a.so"), file("a.dll")}), ElementsAre("a.so", "a.dll"));
}

TEST_F(RosterTest, ABuiltInIsListedOnceAndKeepsItsName) {
  EXPECT_THAT(names({builtins[0].path, scratch.path("built/../built/tuned.so"), "tuned"}, true),
              ElementsAre("tuned"));
  EXPECT_THAT(names({file("mine/tuned.so")}, true), ElementsAre("mine/tuned", "tuned"));
}

TEST_F(RosterTest, OneFileCanEnterUnderTwoNames) {
  EXPECT_THAT(names({"a=tuned", "b=tuned"}, true), ElementsAre("a", "b"));
}

TEST_F(RosterTest, AFolderOfLibrariesIsOneEntryForEach) {
  for (const char* name : {"all/b.so", "all/a.so", "all/README", "all/.git/c.so"}) file(name);
  EXPECT_THAT(names({scratch.path("all")}), ElementsAre("a", "b"));
}

TEST_F(RosterTest, TheReferenceIsFoundByNameOrPathOrAdded) {
  const std::string path = file("x.so");
  EXPECT_EQ(assemble({{"me=" + path}, "me", {}}, builtins).reference, "me");
  EXPECT_EQ(assemble({{"me=" + path}, path, {}}, builtins).reference, "me");
  EXPECT_EQ(assemble({{path}, "tuned", {}}, builtins).candidates.size(), 2);
}

TEST(Admission, ALibraryForOtherChallengesOnlyIsPassedOver) {
  const Candidate candidate{"x", builtin("cube-chain")};
  EXPECT_FALSE(admit(candidate, {{"FillSpiral"}, {"FillSpiral", "SolveRubiksCube"}}));
  EXPECT_TRUE(admit(candidate, {{"FillSpiral"}, {"FillSpiral"}})->problem);
}

}  // namespace
}  // namespace pb::test
