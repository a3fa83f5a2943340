// C++ types, shims and pointers.

#include "harness/bench.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

class Types : public testing::Test {
 protected:
  void package(const std::string& function, const std::string& header, const std::string& driver,
               const std::string& referee, const std::string& reference) const {
    scratch.write("task/challenge.toml", "functions = '" + function + "'\n");
    scratch.write("task/task.hpp", header);
    scratch.write("task/driver.cpp",
                  "#include <puzzlebench/driver.hpp>\n#include \"task.hpp\"\n" + driver);
    scratch.write("task/referee.cpp",
                  "#include <puzzlebench/referee.hpp>\n#include \"task.hpp\"\nusing namespace "
                  "puzzlebench;\n" +
                      referee);
    static_cast<void>(entry("task/reference", reference));
  }

  [[nodiscard]] std::string entry(const std::string& name, const std::string& source) const {
    return scratch.write(name + ".cpp", "#include \"task.hpp\"\n" + source);
  }

  void list_package(const std::string& more) const {
    package("reverse", "struct Node { Node* next; long value; };\nNode* reverse(Node* head);\n",
            "PB_DRIVER(reverse, call) { Node* all = (Node*)PbOutput(call, 0); return entry(all) - "
            "all; }",
            R"(void RefereeGenerate(PbCase* c, PbRandom* random) {
  const std::span<Node> nodes = add_in_out<Node>(c, "nodes", 9);
  int order[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
  shuffle(random, std::span(order).subspan(1));
  for (int i = 0; i < 9; ++i) {
    nodes[order[i]] = {i < 8 ? &nodes[order[i + 1]] : nullptr, i};
    PbMarkPointer(c, &nodes[i].next);
  }
})" + more,
            reversal("last"));
  }

  static std::string reversal(const std::string& link) {
    return "Node* reverse(Node* head) { Node* last = nullptr; while (head) { Node* next = "
           "head->next; head->next = " +
           link + "; last = head; head = next; } return last; }";
  }

  const Scratch scratch;
  const std::string folder = scratch.path("task");
};

TEST_F(Types, StructsArePassedAndReturnedUnderEitherLinkage) {
  const std::string right =
      "Box grow(const Box& box, Box by) { return {box.low - by.low, box.high + by.high}; }\n";
  package(
      "grow",
      "struct alignas(16) Box { int low, high, unused[2]; };\nBox grow(const Box& box, Box by);\n",
      "PB_DRIVE(grow)",
      R"(void RefereeGenerate(PbCase* c, PbRandom* random) {
  for (const char* name : {"box", "by"}) add_input<Box>(c, name, 1)[0] = {between(random, 0, 999), between(random, 0, 999)};
  add_output<Box>(c, "grown", 1);
})",
      right);
  const Judged run = judge(
      folder,
      {"--check", entry("right", right),
       entry("wrong", "Box grow(const Box& box, Box) { return box; }"),
       scratch.write("plain.c",
                     "typedef struct { int low, high, unused[2]; } Box;\nBox grow(const Box* box, "
                     "Box by) { return (Box){box->low - by.low, box->high + by.high}; }"),
       entry("set-up", right + "int EntrySetup() { return 7; }"),
       entry("twice", right + "int grow(int a) { return a; }"),
       entry("inside", "namespace mine { " + right + " }")});
  EXPECT_EQ(run.entry("right")["verdict"], "pass");
  EXPECT_EQ(run.entry("plain")["verdict"], "pass");
  EXPECT_EQ(run.entry("wrong")["verdict"], "wrong-answer");
  EXPECT_THAT(run.entry("set-up")["detail"], HasSubstr("EntrySetup returned 7"));
  EXPECT_THAT(run.entry("twice")["detail"], HasSubstr("2 C++ functions called grow"));
  EXPECT_THAT(run.entry("inside")["detail"], HasSubstr("inside a namespace"));
}

TEST_F(Types, AShimIsCompiledWithEachEntryAndItsStarter) {
  const std::string right =
      "long course::total(const std::vector<int>& v) { long sum = 0; for (int x : v) sum += "
      "twice(x); return sum; }";
  package("run",
          "#include <vector>\nnamespace course { long total(const std::vector<int>&); int "
          "twice(int); }\nextern \"C\" long run(int, const int*);\n",
          "PB_DRIVE(run)",
          R"(void RefereeGenerate(PbCase* c, PbRandom* random) {
  PbAddInteger(c, "n", 5);
  for (int& each : add_input<int>(c, "values", 5)) each = between(random, 0, 9999);
})",
          right);
  static_cast<void>(entry("task/shim",
                          "int course::twice(int x) { return 2 * x; }\nlong run(int n, const int* "
                          "v) { return course::total({v, v + n}); }"));
  const std::string mine = scratch.path("mine");
  ASSERT_EQ(bench({"challenge", "pack", folder, scratch.path("pack")}).status, 0);
  ASSERT_EQ(bench({"new", "--challenge", scratch.path("pack"), mine}).status, 0);
  ASSERT_EQ(shell("make -C " + mine).status, 0);
  const Judged run = judge(folder, {"--check", mine, mine + "/entry.so", entry("lacking", "")});
  EXPECT_EQ(run.entry("mine")["verdict"], "pass");
  EXPECT_EQ(run.entry("entry")["verdict"], "pass");
  EXPECT_THAT(run.entry("lacking")["failure"]["happened"], HasSubstr("course::total"));
}

TEST_F(Types, AnEntryMayBeAHeaderAlone) {
  package("run", "extern \"C\" long run(int);\n", "PB_DRIVE(run)",
          "void RefereeGenerate(PbCase* c, PbRandom* random) { PbAddInteger(c, \"n\", "
          "PbBelow(random, 9999)); }",
          "");
  scratch.write("task/challenge.toml", "functions = 'run'\nfiles = ['twice.hpp']\n");
  const std::string right = "template <class T> T twice(T n) { return 2 * n; }";
  scratch.write("task/twice.hpp", right);
  static_cast<void>(
      entry("task/shim", "#include \"twice.hpp\"\nlong run(int n) { return twice(n); }"));
  scratch.write("sent/ann/src/twice.hpp", right);
  scratch.write("sent/ann/bench.cpp", "#include <a/missing/library.h>");
  scratch.write("sent/bo/twice.hpp", replaced(right, "2", "3"));
  scratch.write("sent/cy/other.hpp", right);
  const Judged run = judge(folder, {"--check", "--submissions", scratch.path("sent"),
                                    scratch.write("twice.hpp", replaced(right, "2", "4"))});
  EXPECT_EQ(run.entry("ann")["verdict"], "pass") << run.out;
  EXPECT_EQ(run.entry("bo")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("twice")["verdict"], "wrong-answer");
  EXPECT_THAT(run.entry("cy")["failure"]["happened"], HasSubstr("twice.hpp"));
}

TEST_F(Types, AWholeHandoutIsJudgedWithItsOwnHeaderAndTheCoursesFlags) {
  package("run",
          "struct Item { int value; };\nlong value_of(const Item&);\nextern \"C\" long run(int);\n",
          "PB_DRIVE(run)",
          "void RefereeGenerate(PbCase* c, PbRandom* random) { PbAddInteger(c, \"n\", "
          "PbBelow(random, 9999)); }",
          "long value_of(const Item& item) { return item.value * FACTOR; }");
  scratch.write("task/challenge.toml",
                "functions = 'run'\nfiles = ['solution.cpp', 'task.hpp']\n[compile]\ncxx_flags = "
                "'-DFACTOR=3'\n");
  static_cast<void>(
      entry("task/shim/run", "Item make(int);\nlong run(int n) { return value_of(make(n)); }"));
  static_cast<void>(entry("task/shim/make", "Item make(int n) { return {.value = n}; }"));
  scratch.copy(folder + "/reference.cpp", "lab/src/solution.cpp");
  scratch.write("lab/src/task.hpp",
                replaced(read(folder + "/task.hpp"), "int value", "long before; short value"));
  scratch.write("lab/bench.cpp", "#include <a/missing/library.h>");
  const Judged run = judge(folder, {"--check", scratch.path("lab")});
  EXPECT_EQ(run.entry("lab")["verdict"], "pass") << run.out;

  scratch.write("task/challenge.toml",
                "functions = 'run'\n[compile]\ncxx_flags = '-O2 $(shell,true)'\n");
  EXPECT_THAT(bench({"new", "--challenge", folder, scratch.path("mine")}).err,
              HasSubstr("challenge.toml:3: '$(shell,true)' is not a plain option"));
}

TEST_F(Types, AnInputReachesAPointerThatIsNotConstAndUnwrittenItemsAreFree) {
  const std::string right = "void pick(int* in, int* out) { out[0] = in[0]; out[2] = in[2]; ";
  package("pick", "void pick(int* in, int* out);\n", "PB_DRIVE(pick)",
          R"(void RefereeGenerate(PbCase* c, PbRandom* random) {
  for (int& each : add_input<int>(c, "in", 3)) each = between(random, 1, 9999);
  add_output<int>(c, "out", 3);
})",
          right + "}");
  const Judged run =
      judge(folder, {"--check", entry("more", right + "out[1] = 7; }"),
                     entry("writes", right + "in[1] = 7; }"),
                     entry("zeros", "void pick(int*, int* out) { out[0] = out[2] = 0; }")});
  EXPECT_EQ(run.entry("more")["verdict"], "pass");
  EXPECT_THAT(run.entry("writes")["detail"], HasSubstr("wrote to its input"));
  EXPECT_EQ(run.entry("zeros")["verdict"], "wrong-answer");
}

TEST_F(Types, GuardedMemoryHasAnyAlignment) {
  package("touch", "long touch(char*);\n", R"(static char* memory;
static decltype(touch)* entry;
void DriverOpen(PbHost* host) { entry = (decltype(entry))host->find(host, "touch"); memory = (char*)host->guarded(host, 100, 1 << 28, "it"); }
PB_DRIVER_LOOP(call) { return entry(memory); })",
          "void RefereeGenerate(PbCase*, PbRandom*) {}",
          "long touch(char* at) { return at[99] = 0; }");
  EXPECT_EQ(judge(folder, {"--check",
                           entry("offset",
                                 "long touch(char* at) { return at[0] + (long)at % (1 << 28); }")})
                .status,
            0);
}

TEST_F(Types, AListIsComparedWhereverItLies) {
  list_package("");
  const Judged run = judge(
      folder, {"--rounds", "1", entry("right", reversal("last")),
               entry("unlinked", reversal("nullptr")), entry("stray", reversal("(Node*)&last"))});
  EXPECT_EQ(run.entry("right")["verdict"], "pass");
  EXPECT_EQ(run.entry("unlinked")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("stray")["detail"], "left a stray pointer in nodes");
  EXPECT_THAT(run.entry("stray")["failure"]["reproduce"], HasSubstr("--seed"));
  const Finished verified = bench({"challenge", "verify", folder});
  EXPECT_EQ(verified.status, 0) << verified.out;
}

TEST_F(Types, ACheckerFollowsTheAnswersPointers) {
  list_package(R"(
void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const Node* node = &output<Node>(c, answer, "nodes")[uint64_t(PbGetResult(answer)) % 9];
  for (long value = 8; value >= 0; --value, node = node->next)
    if (node == nullptr || node->value != value) return PbRefuse(report, "%ld is missing", value);
})");
  const Judged run = judge(folder, {"--rounds", "1", entry("right", reversal("last")),
                                    entry("unlinked", reversal("nullptr"))});
  EXPECT_EQ(run.entry("right")["verdict"], "pass");
  EXPECT_THAT(run.entry("unlinked")["failure"]["happened"], HasSubstr("7 is missing"));
}

}  // namespace
}  // namespace pb::test
