#include <fmt/format.h>
#include <gnu/libc-version.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/run_options.hpp"
#include "cli/terminal/console.hpp"
#include "contest/bundle.hpp"
#include "installation/installation.hpp"
#include "installation/kit.hpp"
#include "intake/archive.hpp"
#include "judge/launching/sandbox.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// By their places in an installation, without what only a DLL needs.
std::map<std::string, fs::path> files_of_the_bench() {
  std::map<std::string, fs::path> files{{"bin/bench", fs::read_symlink("/proc/self/exe")}};
  const auto add = [&](const fs::path& to, const fs::path& folder) {
    for (const auto& file : fs::recursive_directory_iterator(
             folder, fs::directory_options::follow_directory_symlink)) {
      if (file.is_regular_file() && file.path().extension() != ".exe" &&
          file.path().extension() != ".dll")
        files[to / file.path().lexically_relative(folder)] = file;
    }
  };
  add("libexec/puzzlebench", helper_program("bench-runner").parent_path());
  for (const char* name : {"challenges", "entries", "kit"})
    add(fs::path("lib/puzzlebench") / name, installed_folder(name));
  return files;
}

// Gradescope's system is not this one, and may lack any of them or have an older one.
std::set<fs::path> libraries_for(const std::map<std::string, fs::path>& files) {
  const std::vector<fs::path> ldd = find_programs("ldd");
  Program program{{ldd.empty() ? "" : ldd.front().string()}, library_path_setting()};
  for (const auto& [name, file] : files) {
    if (!name.starts_with("lib/") || name.ends_with(".so")) program.arguments.push_back(file);
  }
  const std::optional<std::string> output = ldd.empty() ? std::nullopt : output_of(program);
  if (!output) throw UsageError("ldd could not list the libraries that the bench needs");
  std::set<fs::path> libraries;
  for (const std::string_view line : words_of(*output, "\n")) {
    const std::size_t start = line.find('/');
    if (line.starts_with('\t') && start != std::string_view::npos)
      libraries.emplace(line.substr(start, line.rfind(" (") - start));
  }
  return libraries;
}

}  // namespace

Syntax autograder_syntax() {
  return {"autograder",
          "Usage: bench autograder --contest FILE.toml OUT.zip\n\n"
          "Writes the zip that Gradescope builds an autograder from. It holds the contest, its\n"
          "challenges, its reference and a copy of the bench. It holds no student's data.\n",
          {{"Options",
            {{"contest", "FILE.toml", "the contest file, which needs a [grading] table"},
             sandbox_option}}},
          1};
}

Exit autograder_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  if (!arguments.has("contest") || arguments.operands().empty())
    throw UsageError("usage: bench autograder --contest FILE.toml OUT.zip");
  const fs::path out = arguments.operands().front();
  const ContestFile contest = ContestFile::read(*arguments.text("contest"));
  if (!contest.grading) throw UsageError(*arguments.text("contest") + " needs a [grading] table");
  constexpr const char* mark = "run_autograder";
  if (std::error_code error;
      fs::is_regular_file(out, error) && read_file(out, SIZE_MAX).find(mark) == std::string::npos)
    throw UsageError(out.string() +
                     " already exists and is not an autograder: choose another name");
  require_writable(out);

  FileTexts files = kit_files("templates/autograder");
  std::set<std::string> executables{"setup.sh", mark};
  files.at(mark) = replaced(files.at(mark), "--sandbox auto",
                            "--sandbox " + choose_guards(arguments.text("sandbox").value_or("auto"),
                                                         {.seccomp = true, .landlock = true})
                                               .mode);
  for (auto& [name, content] : bundle_of(contest)) files["course/" + name] = std::move(content);
  const std::map<std::string, fs::path> own = files_of_the_bench();
  for (const auto& [name, file] : own) {
    files["bench/" + name] = read_file(file, SIZE_MAX);
    if (!name.starts_with("lib/")) executables.insert("bench/" + name);
  }
  for (const fs::path& library : libraries_for(own))
    files["runtime/" + library.filename().string()] = read_file(library, SIZE_MAX);
  files["runtime/glibc-version"] = fmt::format("{}\n", gnu_get_libc_version());
  if (!contest.entries.empty())
    tell("warning",
         "the autograder leaves out the contest's [entries] tables: give extensions on Gradescope "
         "itself");
  write_atomically(out, zip_of(files, executables));
  print(
      fmt::format("Upload {} under Configure Autograder. It holds the seed and the reference, so "
                  "keep it from students.\n",
                  loggable(out.string())));
  return Exit::fine;
}

}  // namespace pb
