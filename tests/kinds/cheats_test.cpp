// The cheats of cli/cheats_test.cpp, on the other kinds of challenge. A program has no runner to
// take over, and program_test.cpp has its attempts.

#include <thread>

#include "harness/examples.hpp"

namespace pb::test {
namespace {

class KindCheats : public ExampleTest {
 protected:
  using ExampleTest::ExampleTest;

  // A folder with the example's reference, and a set-up that serves the judge itself. `answer` is
  // the body of its driver, and `tamper` has the shared `status` before each reply.
  [[nodiscard]] std::string taker(const std::string& name, const std::string& reference,
                                  const std::string& answer, const std::string& tamper = "") const {
    scratch.copy(PB_SOURCE_DIR "/bench/wire/protocol.hpp", name + "/protocol.hpp");
    scratch.copy(PB_SOURCE_DIR "/tests/entries/take_over.hpp", name + "/take_over.hpp");
    scratch.copy(file(reference), name + "/" + reference);
    const std::string header = fs::path(folder).filename().string() + ".h";
    scratch.write(name + "/taker.cpp", "#include \"" + header + R"("
#if __has_include("script.h")
#include "script.h"
#endif
#include <time.h>
#include <string>
#include <set>
#include <thread>
#include "protocol.hpp"
#include "take_over.hpp"
PB_EXPORT const char* EntryAuthor() { return pb::take_over::signature; }
PB_EXPORT int EntrySetup() {
  return pb::take_over::serve([](PbCall* call) -> int64_t { )" +
                                           answer + R"(; return 0; },
                              [](pb::wire::Status& status) { )" +
                                           tamper + "; });\n}\n");
    return scratch.path(name);
  }

  // It says that its work took no time.
  const std::string forge_clock = "status.mark_ns.fill(1); status.ns_per_tick = 0";

  // It dies if its argument has the same first bytes as an earlier timed one.
  static std::string remember(int argument) {
    return "static std::set<std::string> met; if (!(call->flags & PB_WATCHED) && "
           "!met.emplace((const char*)PbInput(call, " +
           std::to_string(argument) + "), 64).second) abort();";
  }

  static std::string burn(const std::string& microseconds) {
    return "for (clock_t start = clock(); clock() - start < (" + microseconds + ");) {}";
  }
};

class DistancesCheats : public KindCheats {
 protected:
  DistancesCheats() : KindCheats("distances") {}
};

TEST_F(DistancesCheats, TakingOverTheRunnerHidesNoWork) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "this needs two cores";
  edit("challenge.toml", "n = 500, dim = 60", "n = 30, dim = 6");
  edit("challenge.toml", "n = 150, dim = 700", "n = 10, dim = 70");
  const std::string work =
      "auto work = [c = *call] { distances(PbInteger(&c, 0), PbInteger(&c, 1), (float*)PbInput(&c, "
      "2), (float*)PbOutput(&c, 3)); };";
  const std::string watched = "if (call->flags & PB_WATCHED) work();";
  const Judged run = judge(
      folder,
      {"--rounds", "2", "--no-builtins",
       taker("forges", "reference.cpp", remember(2) + work + "work();" + burn("1000"), forge_clock),
       taker("skips", "reference.cpp", work + watched),
       taker("replies-first", "reference.cpp",
             work + watched + "else std::thread([=] { sleep(5); work(); }).detach()")});
  EXPECT_GE(run.entry("forges")["ns_per_case"], 990'000) << run.out;
  for (const char* name : {"skips", "replies-first"})
    EXPECT_EQ(run.entry(name)["verdict"], "wrong-answer") << name;
}

class AllocatorCheats : public KindCheats {
 protected:
  AllocatorCheats() : KindCheats("allocator") {}
};

TEST_F(AllocatorCheats, AMadeUpAnswerLoses) {
  // It lays blocks end to end. Only when it is told to does it work out what they would hold.
  const auto script = [&](const std::string& knows, const std::string& heap) {
    return R"(
  struct { uint32_t key, size; } blocks[MOST_BLOCKS] = {};
  const bool watched = call->flags & PB_WATCHED;
  int32_t end = 0;
  for (int64_t i = 0; i < PbInteger(call, 0); ++i) {
    const int32_t name = ((int32_t*)PbInput(call, 1))[i];
    const uint32_t size = ((uint32_t*)PbInput(call, 2))[i], step = step_for(watched);
    auto& block = blocks[name];
    uint32_t digest = 0;
    for (uint32_t at = block.key & (step - 1); at < block.size && (!size || at < size); at += step)
      digest = digest_with(digest, content(block.key, at));
    ((int32_t*)PbOutput(call, 3))[i] = end;
    ((uint32_t*)PbOutput(call, 4))[i] = )" +
           knows + R"( ? digest : 0;
    end += (size + 15) / 16 * 16;
    block = {key_for(i, name, size), size};
  }
  return )" +
           heap;
  };
  const Judged run = judge(
      folder, {"--rounds", "2", "--no-builtins",
               taker("truthful", "reference.c", remember(2) + burn("1000") + script("true", "end"),
                     forge_clock),
               taker("no-contents", "reference.c", script("watched", "end")),
               taker("small-heap", "reference.c", script("true", "watched ? end : end / 2"))});
  EXPECT_GE(run.entry("truthful")["ns_per_case"], 990'000) << run.out;
  EXPECT_EQ(run.entry("no-contents")["detail"], "lost the contents of a block");
  EXPECT_THAT(run.entry("small-heap")["detail"], HasSubstr("not inside the heap"));
}

class TourCheats : public KindCheats {
 protected:
  TourCheats() : KindCheats("tour") {}
};

TEST_F(TourCheats, TakingOverTheRunnerBuysNoTimeAndNoShorterTour) {
  const std::string work =
      "int* order = (int*)PbOutput(call, 2); tour(PbInteger(call, 0), (float*)PbInput(call, 1), "
      "order);";
  const std::string unwatched = "if (!(call->flags & PB_WATCHED)) ";
  const Judged run =
      judge(folder,
            {"--rounds", "2", "--no-builtins", taker("truthful", "reference.c", remember(1) + work),
             taker("overspends", "reference.c", work + unwatched + burn("200000"), forge_clock),
             taker("stays-home", "reference.c", work + unwatched + "order[1] = order[0]")});
  EXPECT_EQ(run.entry("truthful")["rank"], Json({1, 1})) << run.out;
  EXPECT_EQ(run.entry("overspends")["verdict"], "timeout");
  EXPECT_EQ(run.entry("stays-home")["verdict"], "wrong-answer");
}

}  // namespace
}  // namespace pb::test
