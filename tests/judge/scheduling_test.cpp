// The judge against a fake challenge and fake runners, whose times are made up and so exact.

#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "judge/scheduling/control.hpp"
#include "judge/scheduling/judge.hpp"
#include "judge/scheduling/load_watch.hpp"

namespace pb {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

class FakeCases final : public Cases {
 public:
  FakeCases(Stream from, std::size_t count) : stream(from), count_(count) {}

  [[nodiscard]] std::size_t size() const override { return count_; }
  [[nodiscard]] wire::Extent extent(Range, CheckMode) const override { return {}; }
  wire::Handling write(Range, CheckMode, SharedMemory&, const wire::MemoryLayout&) const override {
    return {};
  }
  [[nodiscard]] CheckResult check(Range, CheckMode, const Answers&) const override { return {}; }
  [[nodiscard]] CaseText text(std::size_t index) const override { return {std::to_string(index)}; }
  [[nodiscard]] Picture picture(std::size_t) const override { return {}; }
  [[nodiscard]] Solution solution(std::size_t, const Answers&) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Cases> simpler(std::size_t) const override {
    return std::make_unique<FakeCases>(stream, 0);
  }

  Stream stream;

 private:
  std::size_t count_;
};

class FakeWorkload final : public Workload {
 public:
  Traits own_traits{.id = "fake/1", .cases_per_cycle = 3, .largest_slice = 3 << 12};

  [[nodiscard]] Traits traits() const override { return own_traits; }
  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    return {{"all"}, draw({seed, Purpose::gate}, {0, 2}), {{}, {}}, 2};
  }
  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream, Range range) const override {
    return std::make_unique<FakeCases>(stream, range.count);
  }
};

struct Behaviour {
  Nanoseconds per_case = 1us;
  Nanoseconds setup{};
  std::uint64_t memory = 1;
  Nanoseconds idle{};
  std::optional<std::uint32_t> unsupported_in_round;
};

struct Slice {
  std::string entry;
  int process;
  Stream stream;
  std::size_t cases;
};

struct World {
  std::map<std::string, Behaviour> behaviours;
  std::vector<Slice> slices;
  int processes = 0;
  std::uint64_t memory = 0;
  std::uint64_t peak_memory = 0;
};

class FakeRunner final : public Executor {
 public:
  FakeRunner(World& world, const std::string& name)
      : world_(world),
        name_(name),
        behaviour_(world.behaviours.at(name)),
        number_(world.processes++) {
    world.memory += behaviour_.memory;
    world.peak_memory = std::max(world.peak_memory, world.memory);
  }
  ~FakeRunner() override { world_.memory -= behaviour_.memory; }

  Startup load() override { return {behaviour_.setup, behaviour_.setup}; }
  std::uint64_t peak_memory() override { return behaviour_.memory; }

  Reply call(const Cases& cases, Range range, CheckMode) override {
    const Stream& stream = dynamic_cast<const FakeCases&>(cases).stream;
    if (stream.purpose == Purpose::timed) {
      if (stream.round == behaviour_.unsupported_in_round)
        throw EntryFailed{{Verdict::unsupported}};
      world_.slices.push_back({name_, number_, stream, range.count});
    }
    const double ns = behaviour_.per_case.count();
    const Nanoseconds total(ns * static_cast<double>(range.count));
    Reply reply{.timing = {total, behaviour_.idle, total}};
    for (std::size_t mark = 3; mark < range.count; mark *= 2) {
      reply.timing.mark_ns.push_back(ns * static_cast<double>(mark));
    }
    reply.timing.mark_ns.push_back(total.count());
    return reply;
  }

 private:
  World& world_;
  std::string name_;
  Behaviour behaviour_;
  int number_;
};

class Scheduling : public testing::Test {
 protected:
  Board run(const std::map<std::string, Behaviour>& behaviours,
            std::uint64_t memory_budget = 1000) {
    world.behaviours = behaviours;
    std::vector<Entrant> entrants;
    entrants.reserve(behaviours.size());
    for (const auto& [name, behaviour] : behaviours) entrants.push_back({{name}});
    const Context context{.workload = workload,
                          .launch =
                              [&](const Entrant& entrant) {
                                return std::make_unique<FakeRunner>(world, entrant.name);
                              },
                          .reference = behaviours.begin()->first,
                          .memory_budget = memory_budget};
    return judge(context, entrants);
  }

  FakeWorkload workload;
  World world;
};

const EntryResult& entry(const Board& board, const std::string& name) {
  return *std::ranges::find(board.entries, name, &EntryResult::name);
}

TEST_F(Scheduling, EachRoundHasAFreshProcessAndTenSlicesOfNewCases) {
  const Board board = run({{"a", {1us}}, {"b", {8us}}});
  std::map<int, std::set<std::pair<std::uint32_t, std::uint32_t>>> seen;
  for (const Slice& slice : world.slices) {
    EXPECT_TRUE(seen[slice.process].emplace(slice.stream.round, slice.stream.pass).second);
    EXPECT_EQ(slice.cases, slice.entry == "a" ? 384 : 48);
  }
  EXPECT_EQ(seen.size(), 3 * 60);  // with the hidden twin
  for (const auto& [process, slices] : seen) EXPECT_EQ(slices.size(), 10);
  EXPECT_EQ(board.entries.size(), 2);
  EXPECT_DOUBLE_EQ(*entry(board, "b").ns_per_case, 8000);
  EXPECT_NEAR(*entry(board, "b").speedup, 0.125, 1e-9);
  EXPECT_TRUE(board.reliable);
}

TEST_F(Scheduling, TheOrderIsReshuffledInEachPass) {
  run({{"a", {1us}}, {"b", {2us}}, {"c", {3us}}});
  int b_first = 0;
  for (std::size_t i = 0; i < world.slices.size(); i += 4)
    b_first += world.slices[i].entry == "b" ? 1 : 0;
  EXPECT_NEAR(b_first, 150, 45);
}

TEST_F(Scheduling, CloseRivalsGetTheSameSlice) {
  // On their own they would fall on either side of a power of two.
  const Board board = run({{"a", {900ns}}, {"b", {940ns}}});
  EXPECT_EQ(entry(board, "a").samples[0].cases, entry(board, "b").samples[0].cases);
  EXPECT_EQ(entry(board, "b").samples[0].cases, 10 * 768);
  EXPECT_EQ(entry(board, "a").rank, (Rank{1, 1}));
}

TEST_F(Scheduling, ASlowEntryRunsFewerPassesThenFewerRoundsAndIsStillRanked) {
  const Board board = run({{"a", {1us}}, {"slow", {4ms}}, {"slowest", {2s}}});
  EXPECT_EQ(entry(board, "slow").samples.size(), 60);
  EXPECT_EQ(entry(board, "slow").samples[0].cases, 4 * 3);
  EXPECT_EQ(entry(board, "slowest").samples.size(), 9);
  EXPECT_EQ(entry(board, "slowest").rank, (Rank{3, 3}));
  EXPECT_THAT(entry(board, "slowest").notes, ElementsAre("few-rounds"));
}

TEST_F(Scheduling, ASlowSetUpIsRepeatedLessOften) {
  const Board board = run({{"a", {1us}}, {"tables", {1050ns, 1s}}});
  EXPECT_EQ(entry(board, "tables").samples.back().process, 4);
  EXPECT_THAT(entry(board, "tables").notes, ElementsAre("few-restarts"));
  EXPECT_EQ(entry(board, "tables").rank, (Rank{1, 2}));
}

TEST_F(Scheduling, CasesThatRunOutGetAProcessForEachRoundHoweverSlowTheSetUp) {
  workload.own_traits.runs_out = true;
  workload.own_traits.most_passes = 2;
  const Board board = run({{"a", {1us}}, {"tables", {1050ns, 10s}}});
  std::map<int, std::multiset<std::uint32_t>> rounds_of;
  for (const Slice& slice : world.slices) rounds_of[slice.process].insert(slice.stream.round);
  for (const auto& [process, rounds] : rounds_of)
    EXPECT_THAT(rounds, ElementsAre(*rounds.begin(), *rounds.begin()));
  EXPECT_THAT(entry(board, "tables").notes, ElementsAre("few-rounds"));
  EXPECT_EQ(entry(board, "tables").rank, (Rank{2, 2}));
}

TEST_F(Scheduling, LiveProcessesFitInMemory) {
  std::map<std::string, Behaviour> behaviours;
  for (int i = 0; i < 12; ++i) behaviours[std::to_string(i)] = {(i + 1) * 1us, i % 2 * 1s, 100};
  const Board board = run(behaviours, 600);
  EXPECT_LE(world.peak_memory, 600);
  for (const EntryResult& each : board.entries) EXPECT_EQ(each.samples.size(), 60);
}

TEST_F(Scheduling, WorkBetweenTurnsIsCharged) {
  const Board board = run({{"a", {1us}}, {"sneak", {.per_case = 900ns, .idle = 100us}}});
  EXPECT_EQ(entry(board, "sneak").rank, (Rank{2, 2}));
}

TEST_F(Scheduling, AnEntryThatGivesUpMidwayIsUnrankedAndTheRestGoOn) {
  const Board board = run({{"a", {2us}}, {"quitter", {.unsupported_in_round = 30}}});
  EXPECT_EQ(entry(board, "quitter").verdict, Verdict::unsupported);
  EXPECT_FALSE(entry(board, "quitter").rank);
  EXPECT_EQ(entry(board, "a").samples.size(), 60);
}

TEST(Control, TwinsThatSeparateMakeTheBoardUnreliable) {
  const auto board_with_twin_at = [](double ns) {
    EntryResult original{.name = "a"};
    EntryResult twin;
    for (std::uint32_t round = 0; round < 20; ++round) {
      original.samples.push_back({round, round, 1, 1000});
      twin.samples.push_back({round, round, 1, ns});
    }
    Board board;
    judge_control(original, twin, 0.05, board);
    return board;
  };
  EXPECT_TRUE(board_with_twin_at(1005).reliable);
  const Board failed = board_with_twin_at(1040);
  EXPECT_FALSE(failed.reliable);
  EXPECT_THAT(failed.warnings.at(0).message, testing::HasSubstr("differed by 4.0%"));
}

TEST(BusyMachine, IsToldFromTheBenchsOwnWork) {
  const auto after_ten_seconds = [](const char* stat, Seconds ours) {
    Load load = Load::parse(stat, std::array{0});
    load.ours = ours;
    return busy_warning({}, load);
  };
  const char* other_idle = "cpu  1 1 1 1\ncpu0 900 0 100 0 0 0 0 0\ncpu1 10 0 0 990 0 0 0 0\n";
  const char* other_busy = "cpu0 900 0 100 0 0 0 0 0\ncpu1 990 0 0 10 0 0 0 0\n";
  EXPECT_FALSE(after_ten_seconds(other_idle, 9.9s));
  EXPECT_THAT(after_ten_seconds(other_idle, 5s)->message, testing::HasSubstr("50% of the core"));
  EXPECT_THAT(after_ten_seconds(other_busy, 10s)->message, testing::HasSubstr("99% of the other"));
}

}  // namespace
}  // namespace pb
