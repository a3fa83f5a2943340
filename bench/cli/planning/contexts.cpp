#include "cli/planning/contexts.hpp"

#include <fmt/format.h>

#include "cli/planning/entrants.hpp"
#include "judge/launching/machine.hpp"
#include "package/build.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string path_word(const Entrant& entrant) {
  const std::string& path = entrant.typed_path();
  return shell_quoted(path.starts_with('-') ? "./" + path : path);
}

Reproducer make_reproducer(const Invocation& invocation, const Arguments& arguments,
                           const Package& package, const std::string& suite, std::uint64_t seed) {
  const Manifest& manifest = package.manifest();
  const bool is_other_suite = suite != manifest.suites.front().name &&
                              std::ranges::count(manifest.suites, suite, &SuiteSpec::name) > 0;
  const std::string program = shell_quoted(invocation.program);
  const std::string challenge = shell_quoted(package.word());
  // The text of a case says which of the other settings it needs.
  std::string shared =
      arguments.repeat(std::array{"time-limit", "setup-limit", "memory-limit", "threads", "sandbox",
                                  "rules", "c-flags", "cxx-flags", "rust-flags"});
  if (arguments.has("sanitize")) shared += " --sanitize";
  std::string own = arguments.repeat(std::array{"cases", "clock"});
  for (const Setting& setting : manifest.settings)
    (setting.use == Setting::Use::always ? shared : own) +=
        arguments.repeat(std::array{setting.name.c_str()});
  const std::string run = fmt::format(
      "{} --challenge {}{} --seed {}{}{}", program, challenge,
      arguments.has("suite") || is_other_suite ? " --suite " + suite : "", seed, own, shared);
  const std::string rounds = arguments.repeat(std::array{"rounds", "budget"});
  return {[=](const Entrant& entrant, const CaseText& text) {
            // A puzzle such as "-1" must not look like an option.
            const std::string& puzzle = text.compact();
            return fmt::format("{} solve --challenge {} --entry {}{}{} --puzzle{}{}", program,
                               challenge, path_word(entrant), shared, text.options,
                               puzzle.starts_with('-') ? "=" : " ", shell_quoted(puzzle));
          },
          [=](const Entrant& entrant, bool timed) {
            return fmt::format("{}{} {}", run, timed ? rounds + " --no-builtins" : " --check",
                               path_word(entrant));
          }};
}

// An entry mostly dies in the same place again, while a simpler case is sought.
auto source_line_finder(const Arguments& arguments, const Package& package,
                        const HiddenFiles& hidden) {
  using Place = std::pair<std::string, std::vector<std::uint64_t>>;
  return [arguments, &package, hidden, known = std::map<Place, std::optional<std::string>>()](
             const Entrant& entrant, std::span<const std::uint64_t> stack) mutable {
    const auto [line, is_new] = known.try_emplace({entrant.file, {stack.begin(), stack.end()}});
    if (!is_new) return line->second;
    const Candidate& candidate = entrant;
    CompileOptions options = chosen_compiling(arguments, {&candidate, 1}, package);
    options.hidden = hidden;
    return line->second = source_line(entrant, stack, std::move(options));
  };
}

}  // namespace

Workload::Traits traits_for(const Workload& workload, const Puzzles& puzzles) {
  Workload::Traits traits = workload.traits();
  wire::Extent& room = traits.capacity;
  for (std::size_t i = 0; i < puzzles.sources.size(); ++i) {
    if (!puzzles.sources[i].fits_abi) continue;
    const wire::Extent extent = puzzles.cases->extent({i, 1}, CheckMode::watched);
    room = {std::max(room.case_bytes, extent.case_bytes),
            std::max(room.answer_bytes, extent.answer_bytes)};
  }
  return traits;
}

Context make_context(const Invocation& invocation, const Arguments& arguments,
                     const Package& package, const Workload& workload, const std::string& suite,
                     std::uint64_t seed, std::span<const Entrant> entrants,
                     const HiddenFiles& hidden, const Puzzles& puzzles) {
  const Sandbox sandbox = chosen_sandbox(arguments);
  const Workload::Traits traits = traits_for(workload, puzzles);
  const auto launcher = [&] {
    if (const std::optional<ProgramSpec>& program = package.manifest().program)
      return program_launcher(*program, traits.mode.threads, sandbox, hidden);
    const bool for_dlls = std::ranges::any_of(entrants, &Entrant::for_windows);
    return confined_launcher(driver_of(package, for_dlls, chosen_compiling(arguments, {})), traits,
                             sandbox, hidden);
  };
  return {.workload = workload,
          .traits = traits,
          .launch = launcher(),
          .seed = seed,
          .rounds = 0,
          .time_limit = Seconds(sandbox.time_limit_s),
          .setup_limit = Seconds(sandbox.setup_limit_s),
          // The command that reproduces an overrun has that one case, and must show it.
          .budget = traits.mode.budget_s ? std::make_shared<Budget>(Seconds(*traits.mode.budget_s),
                                                                    puzzles.sources.empty())
                                         : nullptr,
          .memory_budget = available_memory() * 3 / 4,
          .source_line = source_line_finder(arguments, package, hidden),
          .reproducer = make_reproducer(invocation, arguments, package, suite, seed)};
}

}  // namespace pb
