#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include "cli/console.hpp"
#include "cli/stage.hpp"
#include "judge/diagnose.hpp"
#include "judge/exchange.hpp"
#include "judge/machine.hpp"
#include "judge/postmortem.hpp"
#include "report/terminal.hpp"
#include "runner/server.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Wall = std::chrono::steady_clock;

// A leak report needs the entry's symbols after main has returned, and should not list the server.
runner::Server* volatile never_unloaded = nullptr;

class InProcess final : public Executor {
 public:
  InProcess(const std::string& challenge, const Workload::Traits& traits, const Entrant& entrant)
      : entrant_(entrant), exchange_(traits) {
    server_ = new runner::Server(challenge, entrant.file, exchange_.memory(), exchange_.capacity());
    never_unloaded = server_;
  }

  Startup load() override {
    const Nanoseconds time = serve({.order = wire::Order::load}, 0);
    return {time, time, exchange_.author()};
  }

  Reply call(const Cases& cases, Range range, Scrutiny scrutiny) override {
    const wire::Command command = exchange_.put(cases, range, scrutiny);
    const Nanoseconds time = serve(command, range.first);
    Reply reply = exchange_.take(command);
    reply.timing.cpu = reply.timing.wall = time;
    return reply;
  }

 private:
  Nanoseconds serve(const wire::Command& command, std::size_t index) {
    const Wall::time_point start = Wall::now();
    server_->serve(command);
    if (!exchange_.has_trouble()) return Wall::now() - start;
    Fault fault =
        refusal_fault(exchange_.status(), entrant_, {.memory_limit_bytes = available_memory()});
    fault.index = index;
    throw EntryFailed{std::move(fault)};
  }

  const Entrant& entrant_;
  Exchange exchange_;
  runner::Server* server_;
};

// AddressSanitizer ends the process if it is loaded after anything else.
void require_sanitizer_runtime(const Entrant& entrant) {
  if (!entrant.needs_asan || dlsym(RTLD_DEFAULT, "__asan_init") != nullptr) return;
  throw UsageError(
      fmt::format("{} was built with AddressSanitizer, which must be loaded first: put "
                  "LD_PRELOAD=$(gcc -print-file-name=libasan.so) before this command",
                  entrant.path));
}

std::string run_each(Session& session, const std::shared_ptr<const Cases>& cases,
                     const std::function<std::optional<Scrutiny>(std::size_t)>& scrutiny_of) {
  std::size_t done = 0;
  for (std::size_t i = 0; i < cases->size(); ++i) {
    if (const std::optional<Scrutiny> scrutiny = scrutiny_of(i)) {
      session.run({cases}, {i, 1}, *scrutiny);
      ++done;
    }
  }
  return counted(done, "case") + " passed";
}

std::string run_suite(Session& session, const Context& context, std::uint64_t count,
                      Seconds duration) {
  constexpr Seconds long_enough{0.005};
  const Wall::time_point start = Wall::now();
  std::uint64_t done = 0;
  Nanoseconds time{};
  std::size_t slice = context.traits.mix;
  for (std::uint32_t pass = 0; done < count && (done == 0 || Wall::now() - start < duration);
       ++pass) {
    const std::size_t size = std::min(slice, count - done);
    const Batch batch = Batch::drawn(context, {context.seed, Purpose::timed, pass, 0}, size);
    const Nanoseconds took = session.run(batch, {0, size}, Scrutiny::timed).timing.wall;
    time += took;
    done += size;
    if (took < long_enough && 2 * slice <= context.traits.largest_slice) slice *= 2;
  }
  return fmt::format("{} passed, at {} each, all in", counted(done, "case"),
                     format_time(time / static_cast<double>(done)));
}

}  // namespace

Syntax profile_syntax() {
  return {
      "profile",
      "Usage: bench profile --challenge NAME [OPTION...] ENTRY\n\n"
      "Runs one entry inside this process, so that perf, gdb, valgrind and the sanitizers can see\n"
      "it. There is no sandbox and no limit: use it on your own code only.\n",
      {{"Options",
        {challenge_option,
         suite_option,
         cases_option,
         seed_option,
         {"seconds", "N", "how long to run the suite (default: 2)"},
         {"count", "N", "run this many of its cases instead"},
         {"check", nullptr, "run the gate instead, with its edge cases and illegal inputs"},
         {"puzzle", "TEXT", "run this one puzzle instead, such as a failure's case"},
         limit_option,
         keep_option,
         {"move-limit", "CALLS", "for one cube (default: 100000)"}}},
       setting_options(),
       compile_options()},
      1};
}

Exit profile_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  const Challenge& challenge = chosen_challenge(arguments);
  if (arguments.operands().empty()) throw UsageError("say which entry to profile");
  const Entrant entrant = single_entrant(arguments.operands().front(), challenge, arguments, true);
  if (entrant.for_windows)
    throw UsageError("a DLL cannot run in this process: profile its source or a .so");
  require_sanitizer_runtime(entrant);

  const WorkloadOptions options = chosen_workload(arguments, challenge);
  const auto workload = make_workload(challenge, options, !arguments.has("check"));
  const std::optional<std::string> text = arguments.text("puzzle");
  const Puzzles puzzles =
      text ? challenge.read(TextFile::decode("--puzzle", *text), options) : Puzzles{};
  const std::optional<std::uint64_t> count = arguments.whole("count", 1, UINT64_MAX);
  const Seconds duration(arguments.real("seconds", 0, 1e9).value_or(count ? 1e9 : 2));

  prepare_for_children();
  const Workload::Traits traits = traits_for(*workload, puzzles);
  const Context context{.workload = *workload,
                        .traits = traits,
                        .launch =
                            [&](const Entrant& each) {
                              return std::make_unique<InProcess>(challenge.facts().name, traits,
                                                                 each);
                            },
                        .seed = chosen_seed(arguments)};
  // Said first, since a crash takes this process with it.
  if (!text && !arguments.has("seed")) tell("", fmt::format("seed {}", context.seed));
  try {
    Session session(context, entrant);
    std::string summary;
    if (text) {
      summary = run_each(session, puzzles.cases, [&](std::size_t i) {
        return puzzles.sources[i].fits_abi ? std::optional(Scrutiny::watched) : std::nullopt;
      });
    } else if (arguments.has("check")) {
      const Gate gate = workload->gate(context.seed);
      summary =
          run_each(session, gate.cases, [&](std::size_t i) { return gate.steps[i].scrutiny; });
    } else {
      summary = run_suite(session, context, count.value_or(UINT64_MAX), duration);
    }
    print(fmt::format("{}: {}\n", loggable(entrant.name), summary));
    return Exit::fine;
  } catch (const EntryFailed& failed) {
    EntryResult result{.name = entrant.name};
    record_as_found(stage::gate, failed, result);
    print(terminal_failure(result, wants_colour(STDOUT_FILENO)));
    return Exit::failed;
  }
}

}  // namespace pb
