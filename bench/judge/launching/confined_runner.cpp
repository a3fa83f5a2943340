#include "judge/launching/confined_runner.hpp"

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>

#include "installation/installation.hpp"
#include "judge/launching/child.hpp"
#include "judge/launching/exchange.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/postmortem.hpp"
#include "judge/launching/sanitizers.hpp"
#include "judge/launching/wine.hpp"
#include "support/text.hpp"
#include "wire/threads.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

struct RunnerSetup {
  std::string program;
  Driver driver;
  Workload::Traits traits;
  Sandbox sandbox;
  HiddenFiles hidden;
  std::vector<std::string> system_libraries;
  std::vector<int> cores;
};

// Throws EntryFailed if this machine cannot run it.
Program runner_for(const RunnerSetup& setup, const Entrant& entrant) {
  if (entrant.for_windows) {
    const std::string runner = setup.program + ".exe";
    if (setup.traits.mode.threads > 1) {
      throw EntryFailed{load_fault({"a DLL cannot run on a board with threads",
                                    "send source code or a .so, or run with --threads 1"})};
    }
    if (setup.driver.dll_problem) throw EntryFailed{load_fault(*setup.driver.dll_problem)};
    if (const auto problem = wine_problem(runner, entrant, setup.sandbox))
      throw EntryFailed{load_fault(*problem)};
    return wine_program(runner, entrant, setup.sandbox, setup.hidden, setup.driver,
                        setup.traits.capacity);
  }
  std::vector<std::string> arguments{setup.program,
                                     std::to_string(getpid()),
                                     entrant.functions,
                                     std::to_string(setup.traits.capacity.case_bytes),
                                     std::to_string(setup.traits.capacity.answer_bytes),
                                     std::to_string(address_limit(entrant, setup.sandbox)),
                                     std::to_string(setup.traits.mode.threads),
                                     guard_letters(setup.sandbox),
                                     setup.driver.library,
                                     entrant.file};
  for (const PrivateLibrary& library : entrant.private_libraries) arguments.push_back(library.path);
  arguments.insert(arguments.end(), setup.system_libraries.begin(), setup.system_libraries.end());
  // UBSan looks for its options only once it has found something.
  if (entrant.is_sanitized) arguments.emplace_back("/proc/self/environ");

  // GCC's nested functions run code on the stack. Since glibc 2.41, a library cannot ask for that.
  std::vector<std::string> environment = library_path_setting();
  environment.emplace_back("GLIBC_TUNABLES=glibc.rtld.execstack=2");
  if (entrant.builtin)
    environment.push_back(fmt::format("PB_THREADS={}", setup.traits.mode.threads));
  if (!entrant.tables.empty()) {
    arguments.push_back(entrant.tables);
    environment.push_back("PB_TABLES=" + entrant.tables);
  }
  std::ranges::move(sanitizer_settings(entrant), std::back_inserter(environment));
  if (entrant.is_sanitized)
    environment.push_back("LD_PRELOAD=" + joined(entrant.sanitizer_runtimes, ":"));
  return {arguments, environment};
}

class ConfinedRunner final : public Executor {
 public:
  ConfinedRunner(const RunnerSetup& setup, const Entrant& entrant)
      : entrant_(entrant),
        sandbox_(limits_for(entrant, setup.sandbox)),
        cases_per_cycle_(setup.traits.cases_per_cycle),
        has_threads_(setup.traits.mode.threads > 1),
        exchange_(setup.traits),
        child_(runner_for(setup, entrant), exchange_.memory().file()) {
    constexpr Seconds start_limit{60};
    const Wall::time_point start = Wall::now();
    if (await(start_limit, 0) != Child::Event::replied) {
      const std::string cause = fmt::format("the runner did not start (wait status {}): {}",
                                            child_.exit_status(), trimmed(output()));
      if (!entrant.for_windows) throw std::runtime_error(cause);
      throw EntryFailed{
          load_fault({"under Wine, " + cause, "check that Wine works on this machine"})};
    }
    if (entrant.for_windows && sandbox_.mode != "off") child_.look_inside();
    // OpenMP starts a thread for each of them.
    keep_to_cores(child_.pid(), setup.cores);
    if (has_threads_) child_.stop_at_each_reply();
    launch_time_ = Wall::now() - start;
  }

  void vary_layout(wire::Shifts shifts) override { shifts_ = shifts; }

  void set_time_share(double fraction) override { time_share_ = fraction; }

  bool is_still_loading(std::span<const int> cores, std::chrono::milliseconds patience) override {
    // An unconfined set-up may be writing files, and must not be cut off or run beside another.
    if (sandbox_.mode == "off") return false;
    try_cores(child_.pid(), cores);
    if (!std::exchange(has_begun_, true)) child_.send({.order = wire::Order::load});
    return child_.wait(patience) == Child::Event::nothing && !has_too_many_threads();
  }

  Startup load() override {
    const Nanoseconds start_cpu = child_.cpu_time();
    const Wall::time_point start = Wall::now();
    command({.order = wire::Order::load, .shifts = shifts_.value_or(wire::Shifts{})}, {});
    const Nanoseconds setup_cpu = child_.cpu_time() - start_cpu;
    if (shifts_) command({.order = wire::Order::renew}, {});
    last_cpu_ = child_.cpu_time();
    return {setup_cpu, launch_time_ + (Wall::now() - start), exchange_.author()};
  }

  Reply call(const Cases& cases, Range range, CheckMode mode) override {
    if (mode == CheckMode::timed) touch(cases.extent(range, mode), range);

    // The clock is read before the cases appear and after the answers are copied, so whatever work
    // an entry does on them is inside.
    const Nanoseconds start_cpu = child_.cpu_time();
    const wire::Command run = exchange_.put(cases, range, mode, shifts_.value_or(wire::Shifts{}));
    const Nanoseconds wall = command(run, range);
    Reply reply = exchange_.take(cases, run);
    reply.timing.idle_cpu = start_cpu - last_cpu_;
    last_cpu_ = child_.cpu_time();
    reply.timing.cpu = last_cpu_ - start_cpu;
    reply.timing.wall = wall;
    return reply;
  }

  std::string output() override { return child_.last_words().output; }
  std::string refused_file() override { return exchange_.status().refused_file.data(); }
  std::uint64_t peak_memory() override { return child_.peak_memory(); }

 private:
  void touch(wire::Extent extent, Range range) {
    if (extent.case_bytes <= touched_.case_bytes && extent.answer_bytes <= touched_.answer_bytes) {
      return;
    }
    touched_ = {std::max(extent.case_bytes, touched_.case_bytes),
                std::max(extent.answer_bytes, touched_.answer_bytes)};
    const Nanoseconds start = child_.cpu_time();
    command({.order = wire::Order::touch, .extent = touched_}, range);
    last_cpu_ += child_.cpu_time() - start;
  }

  // Returns how long it took, and only if the runner replied and has no error to report.
  Nanoseconds command(const wire::Command& order, Range range) {
    const bool loading = order.order == wire::Order::load || order.order == wire::Order::renew;
    const Seconds limit(loading ? sandbox_.setup_limit_s : sandbox_.time_limit_s * time_share_);
    const Wall::time_point start = Wall::now();
    child_.send(order);
    const Child::Event event = await(limit, order.cases);
    const Nanoseconds wall = Wall::now() - start;
    const bool is_crowded = has_too_many_threads();
    if (event == Child::Event::replied && !exchange_.has_error() && !is_crowded) return wall;

    const LastWords words = child_.last_words();
    Fault fault = is_crowded                       ? too_many_threads_fault()
                  : is_swollen()                   ? memory_fault("it was stopped", sandbox_)
                  : event == Child::Event::nothing ? timeout_fault(limit, loading)
                  : entrant_.is_sanitized && words.finding ? *words.finding
                                                           : stop_fault(event);
    if (loading && fault.verdict != Verdict::load_error && fault.verdict != Verdict::timeout) {
      fault.detail = "in set-up, " + fault.detail;
    }
    if (!loading) {
      fault.index = range.first + std::min<std::size_t>(exchange_.cases_done(), range.count - 1);
    }
    throw EntryFailed{.fault = std::move(fault), .stack = words.stack};
  }

  // Each finished case renews the limit. An entry could forge that count, so the whole request has
  // a limit too: only a slice of one cycle can be slow, as longer ones are sized to take a
  // millisecond.
  Child::Event await(Seconds limit, std::uint32_t cases) {
    using std::chrono::milliseconds;
    const auto step = std::clamp(std::chrono::ceil<milliseconds>(limit / 8), milliseconds(1),
                                 milliseconds(has_threads_ ? 20 : 100));
    const Seconds whole_limit =
        limit * static_cast<double>(std::min<std::size_t>(cases, cases_per_cycle_) + 1);
    const Wall::time_point start = Wall::now();
    Wall::time_point case_start = start;
    for (std::uint32_t done = 0;;) {
      const Wall::time_point now = Wall::now();
      if (const std::uint32_t claimed = exchange_.cases_done();
          claimed > done && claimed <= cases) {
        done = claimed;
        case_start = now;
      }
      // One more look when overdue, so that a reply that came while the judge was stopped counts.
      const bool overdue = now - case_start > limit || now - start > whole_limit;
      const Child::Event event = child_.wait(overdue ? milliseconds(0) : step);
      if (event != Child::Event::nothing || overdue || has_too_many_threads() || is_swollen())
        return event;
    }
  }

  [[nodiscard]] bool has_too_many_threads() const {
    return has_threads_ && wire::has_too_many_threads(child_.pid());
  }

  [[nodiscard]] bool is_swollen() const { return has_outgrown(entrant_, sandbox_, child_.pid()); }

  [[nodiscard]] Fault stop_fault(Child::Event event) const {
    if (event == Child::Event::garbled) return Fault::garbled();
    if (event == Child::Event::ended) {
      // Bubblewrap and the Windows runner tell of a signal through their exit codes.
      const int status = child_.exit_status();
      const int signal = entrant_.for_windows && WIFEXITED(status) ? WEXITSTATUS(status) - 128 : 0;
      return death_fault(signal > 0 && signal < 32 ? W_EXITCODE(0, signal) : status,
                         exchange_.status(), sandbox_);
    }
    return refusal_fault(exchange_.status(), entrant_, sandbox_);
  }

  const Entrant& entrant_;
  Sandbox sandbox_;
  std::size_t cases_per_cycle_;
  bool has_threads_;
  Exchange exchange_;
  Child child_;
  std::optional<wire::Shifts> shifts_;
  double time_share_ = 1;
  bool has_begun_ = false;
  wire::Extent touched_;
  Nanoseconds launch_time_{};
  Nanoseconds last_cpu_{};
};

}  // namespace

Launcher confined_launcher(const Driver& driver, const Workload::Traits& traits,
                           const Sandbox& sandbox, const HiddenFiles& hidden) {
  prepare_for_children();
  return [setup = RunnerSetup{helper_program("bench-runner"), driver, traits, sandbox, hidden,
                              hidden.system_libraries(), cores_for(traits.mode.threads)}](
             const Entrant& entrant) { return std::make_unique<ConfinedRunner>(setup, entrant); };
}

}  // namespace pb
