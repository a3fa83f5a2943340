#pragma once

// Something that runs one entry: a confined child process in earnest, this process under
// `bench profile`, a fake in the tests.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "submission/entrant.hpp"
#include "support/units.hpp"
#include "workload/cases.hpp"

namespace pb {

// Thrown when the entry, and not the bench, is at fault.
struct EntryFailed {
  Fault fault;
  std::string output;
  std::shared_ptr<const Cases> cases;  // null if it failed before any case
  CheckMode mode = CheckMode::watched;
  std::vector<std::uint64_t> stack;  // where in its file it died, if that is known
};

struct Timing {
  Nanoseconds cpu{};       // on the judge's clock
  Nanoseconds idle_cpu{};  // what the runner used since its last reply, when it had no work
  Nanoseconds wall{};
  std::vector<double> mark_ns;  // the runner's word: see wire::Status
};

struct Reply {
  std::span<const std::byte> answers;  // see Cases::copy_answers
  double ns_per_tick = 1;
  Timing timing;
};

struct Startup {
  Nanoseconds setup_cpu{};
  Nanoseconds setup_wall{};
  std::optional<std::string> author;
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Before `load`, and for a process that will be timed.
  virtual void vary_layout(wire::Shifts /*shifts*/) {}

  // From now on, a case gets this fraction of the time limit.
  virtual void set_time_share(double /*fraction*/) {}

  // In place of `load`: starts the set-up if it has not begun, keeps it to these cores, and waits
  // at most so long for it to succeed or fail.
  virtual bool is_still_loading(std::span<const int> /*cores*/,
                                std::chrono::milliseconds /*patience*/) {
    return false;
  }

  // Both throw EntryFailed, after which only `output` and `refused_file` may be called.
  virtual Startup load() = 0;
  virtual Reply call(const Cases& cases, Range range, CheckMode mode) = 0;

  virtual std::string output() { return {}; }
  virtual std::string refused_file() { return {}; }  // the last that it could not open, if any
  virtual std::uint64_t peak_memory() { return 0; }
};

using Launcher = std::function<std::unique_ptr<Executor>(const Entrant&)>;

}  // namespace pb
