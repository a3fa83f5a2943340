#include "compile/compile.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <list>

#include "compile/inspection.hpp"
#include "compile/job.hpp"
#include "compile/layouts.hpp"
#include "installation/kit.hpp"
#include "submission/sha256.hpp"
#include "support/cache.hpp"
#include "support/cores.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

FileTexts files_for(const Project& project, const CompileOptions& options) {
  FileTexts files{{Recipe::linker_script, Recipe::linker_script_text}};
  for (int layout = 0; layout < layout_count; ++layout)
    files[layout_script_name(layout)] = layout_script(layout);
  for (const FileTexts* headers : {&options.headers, &kit_files("include")}) {
    for (const auto& [name, content] : *headers) files["include/" + name] = content;
  }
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
  return cache_folder("compiled") /
         key_of(files_for(project, options), recipe, options.sandbox.landlock) / Recipe::product;
}

// The same on every machine, and whatever a lone file is called.
std::string fingerprint_of(const Project& project) {
  std::string parts;
  for (const auto& [name, content] : project.files)
    parts += sha256(project.files.size() == 1 ? "" : name) + sha256(content);
  return sha256(parts);
}

fs::path checksum_file(const fs::path& library) { return library.parent_path() / "sha256"; }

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
  write_atomically(checksum_file(library), checksum_of(library));
}

void wait_until_over(Job& job) {
  while (!job.is_over()) usleep(2000);
}

// Takes a project to the cache, or to a problem. Under the rules it is held to the standard. If it
// fails for no other reason, an ordinary compilation tells a violation from a mistake.
class Build {
 public:
  Build(fs::path library, Project project, const Recipe& recipe, const CompileOptions& options)
      : library_(std::move(library)),
        project_(std::move(project)),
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
    for (Candidate* candidate : waiting) candidate->problem = problem;
    return true;
  }

  std::vector<Candidate*> waiting;  // several may have sent the same code

 private:
  // Returns false if that leaves it open whether the code is merely wrong.
  bool inspect(std::optional<LoadProblem>& problem) {
    std::vector<std::string> expansions;
    expansions.reserve(preprocessed_.size());
    for (const std::string& name : preprocessed_) expansions.push_back(job_->file(name));
    mactech::Violations found = violations_in(project_, expansions);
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
  std::vector<std::string> preprocessed_;
  const CompileOptions& options_;
  std::optional<Job> job_;
  std::optional<LoadProblem> suspicion_;
};

void start(Candidate& candidate, const CompileOptions& options, std::list<Build>& builds) {
  try {
    Project project = Project::read(candidate.path, candidate.from_submissions);
    const fs::path path = candidate.path;
    const fs::path home = fs::is_directory(path) ? path : path.parent_path();
    std::erase_if(project.files, [&](const auto& file) {
      return options.withholds(candidate, home / file.first);
    });
    if (!options.form.files.empty()) project.keep_only(options.form.files);
    candidate.source_sha256 = fingerprint_of(project);
    candidate.is_known_to_fail = options.is_known_to_fail(candidate);
    if (candidate.is_known_to_fail) {
      candidate.problem = {"it failed before, and has not changed", "", ""};
      return;
    }
    const bool has_rules = options.mactech && candidate.is_contestant();
    if (has_rules && has_other_languages(project)) {
      candidate.problem = mactech::problem_of(violations_in(project, {}));
      return;
    }
    Recipe recipe = recipe_for(project, options.flags, options.form, has_rules);
    if (has_rules) recipe.identity += mactech::revision;
    candidate.compiled = place_in_cache(project, recipe, options);
    for (const std::string& name : recipe.layouts)
      candidate.builds.push_back(fs::path(candidate.compiled).replace_filename(name));
    if (is_intact(candidate.compiled)) return;
    const auto same = std::ranges::find(builds, fs::path(candidate.compiled), &Build::library);
    (same != builds.end() ? *same
                          : builds.emplace_back(candidate.compiled, project, recipe, options))
        .waiting.push_back(&candidate);
  } catch (const Uncompilable& refusal) {
    candidate.problem = {refusal.cause, refusal.remedy, ""};
  } catch (const std::system_error& error) {
    // Paths that are too long or too many are one submission's trouble, and must not stop the rest.
    candidate.problem = {std::string("it could not be put to the compiler: ") + error.what(), "",
                         ""};
  }
}

}  // namespace

void compile_sources(std::span<Candidate> candidates, const CompileOptions& options) {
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

std::string lines_at(const fs::path& library, std::uint64_t offset, const CompileOptions& options) {
  const std::vector<fs::path> found = find_programs("addr2line");
  if (found.empty()) return "";
  const Recipe recipe{{{found.front(), "-i", "-e", "library", fmt::format("{:#x}", offset)}},
                      {fs::canonical(found.front()).parent_path().parent_path()}};
  Job job({{"project/library", read_file(library, SIZE_MAX)}}, recipe, options);
  wait_until_over(job);
  return job.output();
}

}  // namespace pb
