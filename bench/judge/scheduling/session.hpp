#pragma once

#include <memory>
#include <vector>

#include "judge/scheduling/context.hpp"

namespace pb {

// Cases that can be had again: by drawing their stream, or else by keeping them.
struct Batch {
  std::shared_ptr<const Cases> cases;
  std::optional<Stream> stream;
  Range drawn_range;

  // The `count` cases that end where the largest slice would. So a short slice is the end of a long
  // one, and a fast entry meets the cases that it shares with a slow one when it is fully warm.
  static Batch drawn(const Context& context, const Stream& stream, std::size_t count) {
    const Range range{context.traits.largest_slice - count, count};
    return {context.workload.draw(stream, range), stream, range};
  }

  [[nodiscard]] Range last(std::size_t count) const { return {drawn_range.count - count, count}; }
};

struct Outcome {
  Timing timing;
  CheckResult checked;
  std::span<const std::byte> answers;  // until any session of the workload runs again
};

// Where a timed process has its code and its data. A round has the same for every entry.
struct Layout {
  std::uint32_t build = 0;  // one of the entry's, if it has several
  wire::Shifts shifts;

  static Layout of_round(std::uint64_t seed, std::uint32_t round);
};

// One process of one entry. Every answer is refereed, and every request remembered for replay.
class Session {
 public:
  struct Step {
    Batch batch;  // without its cases, if they can be drawn again
    Range range;
    CheckMode mode;
    std::vector<std::uint64_t> fingerprints;
    std::optional<Layout> layout;  // of its process
  };

  // Throws EntryFailed if the entry does not load.
  Session(const Context& context, const Entrant& entrant, bool keep_fingerprints = false,
          const std::optional<Layout>& layout = {});

  // Throws EntryFailed, after which the session must not be run again.
  Outcome run(const Batch& batch, Range range, CheckMode mode);

  // As `run` on each of these cases in turn, watched, but with one visit to the referee for them
  // all. It stops early if they are slow or large, and returns how many it ran.
  std::size_t watch_some(const Batch& batch, Range range);

  // As `run` on one case, but it explains nothing, and goes on after a wrong answer.
  bool answers(const Cases& cases, std::size_t index, CheckMode mode);

  // From now on, a case gets this fraction of the time limit.
  void set_time_share(double fraction) { executor_->set_time_share(fraction); }

  [[nodiscard]] const Startup& startup() const { return startup_; }

  // What it costs to start afresh, with any tables that the entry builds on first use.
  [[nodiscard]] Seconds start_cost() const { return start_cost_; }

  [[nodiscard]] std::uint64_t peak_memory() const { return executor_->peak_memory(); }

  // Lets go of the cases that it has run, if nothing will be replayed.
  void forget_history() { history_.clear(); }

  // Ends the process, and gives all that it was asked, a failed request included.
  std::vector<Step> end();

 private:
  void add_last_words(EntryFailed& failed);
  void explain(EntryFailed& failed, const Batch& batch, CheckMode mode);
  Outcome run_together(const Cases& cases, Range range, CheckMode mode);
  Outcome run_singly(const Cases& cases, Range range, CheckMode mode);

  const Context& context_;
  Entrant entrant_;
  bool keep_fingerprints_;
  std::optional<Layout> layout_;
  std::unique_ptr<Executor> executor_;
  Startup startup_;
  Seconds start_cost_{};
  std::vector<Step> history_;
};

using History = std::vector<Session::Step>;

}  // namespace pb
