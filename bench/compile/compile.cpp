#include "compile/compile.hpp"

#include <fmt/core.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <list>

#include "compile/toolchain.hpp"
#include "kit/kit.hpp"
#include "submission/sha256.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

using Files = std::map<std::string, std::string>;

Files files_for(const Project& project) {
  Files files{{Recipe::linker_script, Recipe::linker_script_text}};
  for (auto& [name, content] : kit_files("include/")) files["include/" + name] = std::move(content);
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
std::string key_of(const Files& files, const Recipe& recipe, bool confined) {
  std::string parts = sha256(fmt::format("{} {} {}", confined, recipe.identity, processor()));
  for (const std::vector<std::string>& command : recipe.commands)
    parts += sha256(joined(command, "\n"));
  for (const auto& [name, content] : files) parts += sha256(name) + sha256(content);
  return sha256(parts);
}

LoadProblem failure_from(int status, const std::string& words, double limit_s) {
  constexpr int overdue = 124;
  if (WIFEXITED(status) && WEXITSTATUS(status) == overdue) {
    return {fmt::format("compiling took more than {:g} s", limit_s), "--setup-limit changes that",
            words};
  }
  const std::vector<std::string_view> lines = words_of(words, "\n");
  auto telling = std::ranges::find_if(lines, [](std::string_view line) {
    return std::ranges::any_of(
        std::array{"error", "undefined reference", "multiple definition"},
        [&](const char* sign) { return line.find(sign) != std::string::npos; });
  });
  if (telling == lines.end()) telling = lines.begin();
  std::string cause =
      telling == lines.end() ? "the compiler failed without a word" : std::string(*telling);
  if (cause.starts_with("./")) cause.erase(0, 2);
  const bool clash = words.find("multiple definition") != std::string::npos;
  return {shortened(cause, 300),
          clash ? "a folder is one entry, and --submissions judges each thing in it apart" : "",
          words};
}

// One compilation under way, in a folder of its own. Destroying this ends it and clears that away.
class Job {
 public:
  Job(fs::path library, const Files& files, const Recipe& recipe, const CompileOptions& options)
      : library_(std::move(library)),
        limit_s_(options.sandbox.setup_limit_s),
        output_(memfd_create("compiler-output", MFD_CLOEXEC)) {
    std::string folder = cache_folder("work") / "XXXXXX";
    if (!output_ || mkdtemp(folder.data()) == nullptr)
      throw_system_error("cannot make room to compile");
    folder_ = folder;
    try {
      for (const auto& [name, content] : files) put(name, content);
      pid_ = spawn(helper_for(recipe, options),
                   {{output_.get(), STDOUT_FILENO}, {output_.get(), STDERR_FILENO}});
    } catch (...) {
      clear();
      throw;
    }
  }

  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  ~Job() {
    if (pid_ != 0 && kill(pid_, SIGTERM) == 0) wait_for(pid_);
    clear();
  }

  [[nodiscard]] const fs::path& library() const { return library_; }

  // If it is over, tells those who wait for it, and returns true.
  bool finish() {
    int status = 0;
    if (waitpid(pid_, &status, WNOHANG) != pid_) return false;
    pid_ = 0;
    std::optional<LoadProblem> problem;
    if (status == 0 && fs::is_regular_file(fs::symlink_status(folder_ / Recipe::product))) {
      fs::create_directories(library_.parent_path());
      fs::rename(folder_ / Recipe::product, library_);
    } else {
      problem = failure_from(status, first_words(), limit_s_);
    }
    for (Candidate* candidate : waiting) candidate->problem = problem;
    return true;
  }

  std::vector<Candidate*> waiting;  // several may have sent the same code

 private:
  void put(const std::string& name, const std::string& content) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream file(folder_ / name, std::ios::binary);
    if (!(file << content << std::flush))
      throw_system_error("cannot copy a source into " + folder_.string());
  }

  [[nodiscard]] Program helper_for(const Recipe& recipe, const CompileOptions& options) const {
    const Sandbox& sandbox = options.sandbox;
    Program helper{{options.helper, std::to_string(getpid()),
                    std::string(sandbox.landlock ? "l" : "") + (sandbox.seccomp ? "s" : ""),
                    fmt::format("{}", limit_s_), folder_, joined(recipe.tool_folders, ":")},
                   {"PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C", "TMPDIR=" + folder_.string()}};
    for (const std::vector<std::string>& command : recipe.commands) {
      helper.arguments.insert(helper.arguments.end(), command.begin(), command.end());
      helper.arguments.emplace_back(";");
    }
    return helper;
  }

  // The first error is the one to mend.
  [[nodiscard]] std::string first_words() const {
    constexpr std::size_t most_bytes = 4000;
    constexpr std::size_t most_lines = 30;
    std::string words(most_bytes, '\0');
    words.resize(std::max<ssize_t>(pread(output_.get(), words.data(), words.size(), 0), 0));
    std::vector<std::string> lines;
    for (const std::string_view line : words_of(words, "\n")) {
      lines.push_back(lines.size() < most_lines ? replaced(line, folder_.string() + "/", "") : "…");
      if (lines.size() > most_lines) break;
    }
    return joined(lines, "\n");
  }

  void clear() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  fs::path library_;
  double limit_s_;
  Descriptor output_;
  fs::path folder_;
  pid_t pid_ = 0;
};

std::size_t usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void start(Candidate& candidate, const CompileOptions& options, std::list<Job>& jobs) {
  try {
    const Project project = Project::read(candidate.path, candidate.from_submissions);
    const Recipe recipe = recipe_for(project);
    const Files files = files_for(project);
    // In a folder of its own, since an entry may load what lies beside it.
    candidate.compiled = cache_folder("compiled") /
                         key_of(files, recipe, options.sandbox.landlock) / Recipe::product;
    if (fs::exists(candidate.compiled)) return;
    const auto same = std::ranges::find(jobs, fs::path(candidate.compiled), &Job::library);
    (same != jobs.end() ? *same : jobs.emplace_back(candidate.compiled, files, recipe, options))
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
  std::list<Job> jobs;
  const auto wait_until_below = [&](std::size_t count) {
    while (jobs.size() >= count) {
      if (jobs.remove_if([](Job& job) { return job.finish(); }) == 0) usleep(2000);
    }
  };
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!candidates[i].is_source) continue;
    wait_until_below(usable_cores());
    options.progress(candidates[i].name,
                     static_cast<double>(i) / static_cast<double>(candidates.size()));
    start(candidates[i], options, jobs);
  }
  wait_until_below(1);
}

}  // namespace pb
