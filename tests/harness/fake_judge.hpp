#pragma once

// The judge against a fake challenge and fake runners, whose times are made up and so exact.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <set>

#include "judge/scheduling/judge.hpp"
#include "support/interrupt.hpp"

namespace pb::test {

using namespace std::chrono_literals;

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
  double luck = 0;          // the standard deviation of the logarithm of a process's time
  double trial_factor = 1;  // on its time in calibration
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
  std::set<std::string> checked;
  std::optional<std::uint32_t> interrupt_in_round;
  std::mt19937 random{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the tests must repeat
};

class FakeRunner final : public Executor {
 public:
  FakeRunner(World& world, const std::string& name)
      : world_(world),
        name_(name),
        behaviour_(world.behaviours.at(name)),
        number_(world.processes++) {
    if (behaviour_.luck > 0)
      behaviour_.per_case *= std::exp(std::normal_distribution(0.0, behaviour_.luck)(world.random));
    world.memory += behaviour_.memory;
    world.peak_memory = std::max(world.peak_memory, world.memory);
  }
  ~FakeRunner() override { world_.memory -= behaviour_.memory; }

  Startup load() override { return {behaviour_.setup, behaviour_.setup}; }
  std::uint64_t peak_memory() override { return behaviour_.memory; }

  Reply call(const Cases& cases, Range range, CheckMode) override {
    const Stream& stream = dynamic_cast<const FakeCases&>(cases).stream;
    if (stream.purpose == Purpose::gate) world_.checked.insert(name_);
    if (stream.purpose == Purpose::timed) {
      if (stream.round == world_.interrupt_in_round && stream.pass == 1) throw Interrupted{};
      if (stream.round == behaviour_.unsupported_in_round)
        throw EntryFailed{{Verdict::unsupported}};
      world_.slices.push_back({name_, number_, stream, range.count});
    }
    const double ns = behaviour_.per_case.count() *
                      (stream.purpose == Purpose::calibration ? behaviour_.trial_factor : 1);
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
    for (const auto& [name, behaviour] : behaviours)
      entrants.push_back({{name}, "", "", {}, std::to_string(behaviour.per_case.count())});
    world.checked.clear();
    world.slices.clear();
    const Context context{.workload = workload,
                          .launch =
                              [&](const Entrant& entrant) {
                                return std::make_unique<FakeRunner>(world, entrant.name);
                              },
                          .rounds = rounds,
                          .rounds_budget = budget,
                          .gate_percent = gate_percent,
                          .earlier = earlier ? &*earlier : nullptr,
                          .reference = behaviours.begin()->first,
                          .memory_budget = memory_budget,
                          .save = [&](Board board) { saved = std::move(board); }};
    return judge(context, entrants);
  }

  std::optional<std::uint32_t> rounds = 60;
  std::optional<Seconds> budget;
  std::optional<double> gate_percent;
  std::optional<Board> earlier;
  std::optional<Board> saved;
  FakeWorkload workload;
  World world;
};

inline const EntryResult& entry(const Board& board, const std::string& name) {
  return *std::ranges::find(board.entries, name, &EntryResult::name);
}

}  // namespace pb::test
