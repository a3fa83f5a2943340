#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include "cli/commands/commands.hpp"
#include "cli/commands/completion.hpp"
#include "cli/commands/manual.hpp"
#include "cli/planning/run_plan.hpp"
#include "cli/terminal/console.hpp"
#include "installation/installation.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string overview() {
  std::string text =
      "Puzzlebench checks, times and ranks entries to programming challenges.\n\n"
      "  bench list                                 show the challenges\n"
      "  bench new --challenge NAME mine            start an entry\n"
      "  bench --challenge NAME --check mine        check it\n"
      "  bench --challenge NAME entries/*.so        rank some entries beside the built-in ones\n"
      "  bench --challenge NAME --submissions DIR   rank a whole class\n"
      "  bench --contest contest.toml               find a contest's winner\n"
      "  bench --contest F --report grades=OUT.csv  grade a course system's download\n"
      "  bench serve --contest contest.toml         take submissions, with a live board\n"
      "  bench challenge new DIR                    write a challenge of your own\n\n"
      "Commands:\n";
  for (const Command& command : all_commands()) {
    text += fmt::format("  {:<12}{}\n", command.name, command.summary);
  }
  return text +
         "\n"
         "`bench COMMAND --help` describes a command, and `bench --version` gives the version.\n"
         "`bench --docs` prints the folder that holds the manual, its glossary and the examples.\n"
         "Exit status: 0 success; 1 an entry, a regression gate or a puzzle failed; 2 bad usage,\n"
         "unreadable input or a mistake in a challenge; 3 a fault of the bench itself.\n";
}

Exit perform(const Command& command, const Invocation& invocation,
             const std::vector<std::string>& words) {
  learn_packages(words);
  const std::optional<Arguments> arguments = Arguments::parse(command.syntax(), words);
  const Exit status = arguments ? command.run(invocation, *arguments) : Exit::fine;
  throw_if_printing_failed();
  return status;
}

Exit dispatch(const Invocation& invocation, std::vector<std::string> words) {
  if (words.empty()) {
    print_to_stderr(overview());
    return Exit::bad_usage;
  }
  if (words.front() == "--version") {
    print(fmt::format("bench (Puzzlebench) {}\n", version()));
    return Exit::fine;
  }
  if (words.front() == "--docs") {
    print(manual_folder().string() + "\n");
    return Exit::fine;
  }
  if (words.front() == "--man" || words.front() == "--complete") {
    print(words.front() == "--man" ? man_page() : completions(std::span(words).subspan(1)));
    return Exit::fine;
  }
  if (words.front() == "help" || words.front() == "--help" || words.front() == "-h") {
    if (words.size() == 1) print(overview() + "\n");
    words.erase(words.begin());
    words.emplace_back("--help");
  }

  const std::string first = words.front();
  std::vector<std::string> names;
  for (const Command& command : all_commands()) {
    names.emplace_back(command.name);
    if (command.name != first) continue;
    words.erase(words.begin());
    return perform(command, invocation, words);
  }
  std::error_code ignored;
  const std::string hint = suggestion(first, names);
  if (!hint.empty() && !first.starts_with('-') && !std::filesystem::exists(first, ignored)) {
    throw UsageError(fmt::format("there is no command '{}'.{}", first, hint));
  }
  return perform(all_commands().front(), invocation, words);
}

// Otherwise the next file opened would take the place of a closed stdout, and be printed into.
void fill_standard_descriptors() {
  for (int fd = 0; fd < 3; ++fd) {
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

// `bench profile` may run with AddressSanitizer preloaded, which starts at the first allocation. If
// that is the one in p11-kit's constructor, it leaves the C library's locale lock broken, and the
// bench hangs on its way out. So this allocates before any library's constructor runs.
void allocate_early() {
  void* volatile memory = std::malloc(1);
  std::free(memory);
}
[[gnu::used, gnu::section(".preinit_array")]] void (*const before_the_libraries)() = allocate_early;

}  // namespace
}  // namespace pb

int main(int argc, char** argv) {
  using pb::Exit;
  try {
    pb::fill_standard_descriptors();
    return static_cast<int>(pb::dispatch({argv[0]}, {argv + 1, argv + argc}));
  } catch (const pb::Interrupted& interruption) {
    pb::die_of(interruption);
  } catch (const pb::PackageError& error) {
    pb::tell("mistake in the challenge", pb::split(error.what(), '\n').front());
    if (const char* more = std::strchr(error.what(), '\n'))
      pb::print_to_stderr(pb::loggable_lines(more + 1) + "\n");
    return static_cast<int>(Exit::bad_usage);
  } catch (const pb::UsageError& error) {
    pb::tell("", error.what());
    return static_cast<int>(Exit::bad_usage);
  } catch (const std::exception& error) {
    pb::tell("internal error", error.what());
    return static_cast<int>(Exit::bench_fault);
  }
}
