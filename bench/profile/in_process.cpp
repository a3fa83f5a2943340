#include "profile/in_process.hpp"

#include "judge/launching/exchange.hpp"
#include "judge/launching/machine.hpp"
#include "judge/launching/postmortem.hpp"
#include "runner/confine.hpp"
#include "runner/server.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// A leak report needs the entry's symbols after main has returned, and should not list the server.
runner::Server* volatile never_unloaded = nullptr;

class InProcess final : public Executor {
 public:
  InProcess(const Driver& driver, const Workload::Traits& traits, const Entrant& entrant,
            const CallWatcher& watcher)
      : entrant_(entrant),
        watcher_(watcher),
        exchange_(traits),
        server_(new runner::Server({driver.library, entrant.file, entrant.functions},
                                   exchange_.memory().data(), exchange_.capacity())) {
    never_unloaded = server_;
  }

  Startup load() override {
    const Nanoseconds time = serve({.order = wire::Order::load}, 0);
    return {time, time, exchange_.author()};
  }

  Reply call(const Cases& cases, Range range, CheckMode mode) override {
    const wire::Command command = exchange_.put(cases, range, mode);
    const Nanoseconds time = serve(command, range.first);
    Reply reply = exchange_.take(cases, command);
    reply.timing.cpu = reply.timing.wall = time;
    return reply;
  }

 private:
  Nanoseconds serve(const wire::Command& command, std::size_t index) {
    watcher_(true);
    const Wall::time_point start = Wall::now();
    // An entry's exception must not pass for a fault of the bench.
    [&]() noexcept { server_->serve(command); }();
    const Nanoseconds time = Wall::now() - start;
    watcher_(false);
    if (!exchange_.has_error()) return time;
    Fault fault =
        refusal_fault(exchange_.status(), entrant_, {.memory_limit_bytes = available_memory()});
    fault.index = index;
    throw EntryFailed{std::move(fault)};
  }

  const Entrant& entrant_;
  const CallWatcher& watcher_;
  Exchange exchange_;
  runner::Server* server_;
};

class Watched final : public Executor {
 public:
  Watched(std::unique_ptr<Executor> inner, const CallWatcher& watcher)
      : inner_(std::move(inner)), watcher_(watcher) {}

  Startup load() override { return inner_->load(); }
  std::string output() override { return inner_->output(); }

  Reply call(const Cases& cases, Range range, CheckMode mode) override {
    cases.prepare_check(range.first);
    watcher_(true);
    try {
      Reply reply = inner_->call(cases, range, mode);
      watcher_(false);
      return reply;
    } catch (...) {
      watcher_(false);
      throw;
    }
  }

 private:
  std::unique_ptr<Executor> inner_;
  const CallWatcher& watcher_;
};

}  // namespace

Launcher watched_launcher(const Launcher& launch, const CallWatcher& watcher) {
  return [launch, &watcher](const Entrant& entrant) {
    return std::make_unique<Watched>(launch(entrant), watcher);
  };
}

Launcher in_process_launcher(const Driver& driver, const Workload::Traits& traits,
                             const CallWatcher& watcher) {
  return [driver, traits, &watcher](const Entrant& entrant) {
    return std::make_unique<InProcess>(driver, traits, entrant, watcher);
  };
}

void confine_this_process(std::vector<std::string> readable) {
  readable.emplace_back("/proc/self");
  runner::forbid_new_privileges();
  runner::restrict_files(readable, "/proc/self");
  runner::restrict_tool_calls();
}

}  // namespace pb
