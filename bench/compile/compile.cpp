#include "compile/compile.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <list>

#include "compile/diagnostics.hpp"
#include "compile/inspection.hpp"
#include "compile/job.hpp"
#include "compile/layouts.hpp"
#include "compile/other_systems.hpp"
#include "installation/kit.hpp"
#include "submission/sha256.hpp"
#include "support/cache.hpp"
#include "support/cores.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

FileTexts headers_for(const CompileOptions& options) {
  FileTexts headers = kit_files("include");
  headers.insert(options.headers.begin(), options.headers.end());
  return headers;
}

FileTexts files_for(const Project& project, const CompileOptions& options) {
  FileTexts files{{Recipe::linker_script, Recipe::linker_script_text}};
  for (int layout = 0; layout < layout_count; ++layout)
    files[layout_script_name(layout)] = layout_script(layout);
  for (const auto& [name, content] : headers_for(options)) files["include/" + name] = content;
  for (const auto& [name, content] : options.form.shim) files["shim/" + name] = content;
  for (const auto& [name, content] : project.files) files["project/" + name] = content;
  return files;
}

// The code is for this processor, so a cache that is shared between machines must tell them apart.
const std::string& processor() {
  static const std::string lines = [] {
    std::string kept;
    const std::string all = read_system_file("/proc/cpuinfo");
    for (const std::string_view line :
         split(std::string_view(all).substr(0, all.find("\n\n")), '\n')) {
      for (const char* field : {"model", "cpu family", "flags", "Features", "CPU part"}) {
        if (line.starts_with(field)) kept += line;
      }
    }
    return kept;
  }();
  return lines;
}

// A library that was compiled without confinement could hold what it should not have read.
std::string key_of(const FileTexts& files, const Recipe& recipe, bool confined) {
  std::string parts = sha256(fmt::format("{} {} {}", confined, recipe.identity, processor()));
  for (const std::vector<std::string>& command : recipe.commands)
    parts += sha256(joined(command, "\n"));
  for (const auto& [name, content] : files) parts += sha256(name) + sha256(content);
  return sha256(parts);
}

// In a folder of its own, since an entry may load what lies beside it.
fs::path place_in_cache(const Project& project, const Recipe& recipe,
                        const CompileOptions& options) {
  const std::string key = key_of(files_for(project, options), recipe, options.sandbox.landlock);
  return cached_item("compiled", key) / Recipe::product;
}

// The same on every machine, and whatever a lone file is called.
std::string fingerprint_of(const Project& project) {
  std::string parts;
  for (const auto& [name, content] : project.files)
    parts += sha256(project.files.size() == 1 ? "" : name) + sha256(content);
  return sha256(parts);
}

fs::path checksum_file(const fs::path& library) { return library.parent_path() / "sha256"; }

fs::path warnings_file(const fs::path& library) { return library.parent_path() / "warnings"; }

std::vector<std::string> warnings_of(const fs::path& library) {
  const std::string text = read_system_file(warnings_file(library));
  const std::vector<std::string_view> lines = words_of(text, "\n");
  return {lines.begin(), lines.end()};
}

std::string checksum_of(const fs::path& library) {
  std::string sums = sha256(read_file(library, SIZE_MAX));
  for (int layout = 0; layout < layout_count; ++layout) {
    const fs::path other = library.parent_path() / layout_product(layout);
    if (std::error_code error; fs::is_regular_file(other, error))
      sums += sha256(read_file(other, SIZE_MAX));
  }
  return sums;
}

// A full disk or a crash can leave a part of a library in the cache.
bool is_intact(const fs::path& library) {
  std::error_code error;
  return fs::is_regular_file(library, error) &&
         read_system_file(checksum_file(library)) == checksum_of(library);
}

void keep_product(const Job& job, const fs::path& library) {
  job.move_product_to(library);
  const std::vector<std::string> warnings = Diagnostics(job.output()).warnings;
  if (!warnings.empty()) write_atomically(warnings_file(library), joined(warnings, "\n"));
  write_atomically(checksum_file(library), checksum_of(library));
}

void wait_until_over(Job& job) {
  while (!job.is_over()) usleep(2000);
}

// Takes a project to the cache, or to a problem. Under the rules it is held to the standard. If it
// fails for no other reason, an ordinary compilation tells a violation from a mistake.
class Build {
 public:
  // The rules are for the project as it was `sent`.
  Build(fs::path library, Project project, Project sent, const Recipe& recipe,
        const CompileOptions& options)
      : library_(std::move(library)),
        project_(std::move(project)),
        sent_(std::move(sent)),
        preprocessed_(recipe.preprocessed),
        options_(options) {
    job_.emplace(files_for(project_, options_), recipe, options);
  }

  [[nodiscard]] const fs::path& library() const { return library_; }

  // If it is over, tells those who wait for it, and returns true.
  bool finish() {
    if (!job_->is_over()) return false;
    std::optional<LoadProblem> problem = job_->failure();
    try {
      if (suspicion_) {
        problem = problem ? problem : suspicion_;
      } else if (!preprocessed_.empty() && !inspect(problem)) {
        job_.emplace(files_for(project_, options_),
                     recipe_for(project_, options_.flags, options_.form), options_);
        return false;
      }
    } catch (const UsageError& too_large) {
      problem = {too_large.what(), "", ""};
    }
    if (!problem) keep_product(*job_, library_);
    const std::vector<std::string> warnings = Diagnostics(job_->output()).warnings;
    for (Candidate* candidate : waiting) {
      candidate->problem = problem;
      candidate->compiler_warnings = warnings;
    }
    return true;
  }

  std::vector<Candidate*> waiting;  // several may have sent the same code

 private:
  // Returns false if that leaves it open whether the code is merely wrong.
  bool inspect(std::optional<LoadProblem>& problem) {
    std::vector<std::string> expansions;
    expansions.reserve(preprocessed_.size());
    for (const std::string& name : preprocessed_) expansions.push_back(job_->file(name));
    mactech::Violations found = violations_in(sent_, expansions);
    const mactech::Violations errors = mactech::in_diagnostics(job_->output());
    if (found.empty() && !errors.empty()) {
      suspicion_ = mactech::problem_of(errors);
      return false;
    }
    found.insert(found.end(), errors.begin(), errors.end());
    if (!found.empty()) problem = mactech::problem_of(std::move(found));
    return true;
  }

  fs::path library_;
  Project project_;
  Project sent_;
  std::vector<std::string> preprocessed_;
  const CompileOptions& options_;
  std::optional<Job> job_;
  std::optional<LoadProblem> suspicion_;
};

void start(Candidate& candidate, const CompileOptions& options, std::list<Build>& builds) {
  try {
    Project project = Project::read(candidate.path, candidate.from_submissions);
    std::erase_if(project.files, [&](const auto& file) {
      return options.withholds(candidate, project.home / file.first);
    });
    candidate.dropped_copies = project.restore_names(options.form.files);
    if (!options.form.files.empty()) project.keep_only(options.form.files);
    candidate.source_sha256 = fingerprint_of(project);
    candidate.is_known_to_fail = options.is_known_to_fail(candidate);
    if (candidate.is_known_to_fail) {
      candidate.problem = {"it failed to compile before, and has not changed", "", ""};
      return;
    }
    const bool has_rules = options.mactech && candidate.is_contestant();
    if (has_rules && has_other_languages(project)) {
      candidate.problem = mactech::problem_of(violations_in(project, {}));
      return;
    }
    Project mended = with_mended_includes(project, headers_for(options));
    Recipe recipe = recipe_for(mended, options.flags, options.form, has_rules);
    if (has_rules) recipe.identity += mactech::revision;
    candidate.compiled_with = recipe.compilers;
    candidate.compiled = place_in_cache(mended, recipe, options);
    for (const std::string& name : recipe.layouts)
      candidate.builds.push_back(fs::path(candidate.compiled).replace_filename(name));
    if (options.form.is_sanitized && !mended.crate_root(options.form.is_program))
      candidate.sanitizer_runtimes = sanitizer_runtimes();
    if (is_intact(candidate.compiled)) {
      candidate.compiler_warnings = warnings_of(candidate.compiled);
      return;
    }
    const auto same = std::ranges::find(builds, fs::path(candidate.compiled), &Build::library);
    (same != builds.end() ? *same
                          : builds.emplace_back(candidate.compiled, std::move(mended),
                                                std::move(project), recipe, options))
        .waiting.push_back(&candidate);
  } catch (const Uncompilable& refusal) {
    candidate.problem = {refusal.cause, refusal.remedy, ""};
  } catch (const std::system_error& error) {
    // Paths that are too long or too many are one submission's trouble, and must not stop the rest.
    candidate.problem = {std::string("the bench could not run the compiler on it: ") + error.what(),
                         "", ""};
  }
}

void compile_each(std::span<Candidate> candidates, const CompileOptions& options) {
  std::list<Build> builds;
  const auto wait_until_below = [&](std::size_t count) {
    while (builds.size() >= count) {
      if (builds.remove_if([](Build& build) { return build.finish(); }) == 0) usleep(2000);
    }
  };
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!candidates[i].is_source) {
      const bool has_rules = options.mactech && candidates[i].is_contestant();
      if (has_rules) candidates[i].problem = mactech::no_source();
      continue;
    }
    wait_until_below(usable_core_count());
    options.progress(candidates[i].name,
                     static_cast<double>(i) / static_cast<double>(candidates.size()));
    start(candidates[i], options, builds);
  }
  wait_until_below(1);
}

void add_sanitized_builds(std::span<Candidate> candidates, CompileOptions options) {
  std::vector<Candidate*> owners;
  std::vector<Candidate> copies;
  for (Candidate& each : candidates) {
    if (!each.is_contestant() || each.problem) continue;
    if (each.is_source) {
      owners.push_back(&each);
      copies.push_back(each);
    } else {
      each.problem = {.cause = "it is not source code, so the sanitizers cannot check it",
                      .remedy = "the source files",
                      .violations = ""};
    }
  }
  options.mactech = options.form.is_timed = false;
  options.form.is_sanitized = options.form.has_symbols = true;
  compile_each(copies, options);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    owners[i]->sanitized_build = copies[i].compiled;
    owners[i]->sanitizer_runtimes = copies[i].sanitizer_runtimes;
    owners[i]->problem = copies[i].problem;
    if (owners[i]->problem) owners[i]->problem->cause.insert(0, "with the sanitizers, ");
  }
}

}  // namespace

void compile_sources(std::span<Candidate> candidates, const CompileOptions& options) {
  compile_each(candidates, options);
  for (Candidate& each : candidates)
    std::ranges::copy(each.dropped_copies, std::back_inserter(each.compiler_warnings));
  if (options.sanitizes) add_sanitized_builds(candidates, options);
}

Compiled compile_library(const Project& project, const Recipe& recipe,
                         const CompileOptions& options) {
  Compiled result{place_in_cache(project, recipe, options)};
  if (is_intact(result.library)) return result;
  Job job(files_for(project, options), recipe, options);
  wait_until_over(job);
  result.problem = job.failure();
  if (!result.problem) keep_product(job, result.library);
  return result;
}

std::string lines_at(const fs::path& library, std::span<const std::uint64_t> offsets,
                     const CompileOptions& options) {
  const std::vector<fs::path> found = find_programs("addr2line");
  if (found.empty()) return "";
  Recipe recipe{{{found.front(), "-i", "-e", "library"}},
                {fs::canonical(found.front()).parent_path().parent_path()}};
  for (const std::uint64_t offset : offsets)
    recipe.commands.front().push_back(fmt::format("{:#x}", offset));
  Job job({{"project/library", read_file(library, SIZE_MAX)}}, recipe, options);
  wait_until_over(job);
  return job.output();
}

std::optional<std::string> source_line(const Entrant& entrant, std::span<const std::uint64_t> stack,
                                       CompileOptions options) {
  fs::path library = entrant.file;
  if (!entrant.is_sanitized) {
    Candidate again = entrant;
    options.form.is_timed = library.filename() != Recipe::product;
    options.form.has_symbols = true;
    compile_each({&again, 1}, options);
    if (again.problem || again.source_sha256 != entrant.source_sha256) return std::nullopt;
    library = fs::path(again.compiled).replace_filename(library.filename());
    if (inspect(library).code_bytes != inspect(entrant.file).code_bytes) return std::nullopt;
  }
  const fs::path home = symbols_folder(Project::home_of(entrant.path));
  const std::string lines = lines_at(library, stack, options);
  for (const std::string_view line : words_of(lines, "\n")) {
    const fs::path place =
        fs::path(line.substr(0, line.find(" (discriminator"))).lexically_normal();
    const auto number = parse_number<unsigned>(split(place.native(), ':').back());
    if (number > 0U && is_below(place, home)) return place.lexically_relative(home);
  }
  return std::nullopt;
}

}  // namespace pb
