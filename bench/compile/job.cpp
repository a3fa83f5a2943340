#include "compile/job.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iterator>

#include "compile/diagnostics.hpp"
#include "installation/installation.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> tools_for(const Recipe& recipe, const HiddenFiles& hidden) {
  std::vector<std::string> homes{"", "/usr", "/usr/local"};
  homes.insert(homes.end(), recipe.tool_folders.begin(), recipe.tool_folders.end());
  std::vector<std::string> folders;
  for (const std::string& home : homes) {
    for (const char* part : {"/bin", "/lib", "/lib64", "/libexec", "/include"})
      folders.push_back(home + part);
  }
  std::vector<std::string> tools = hidden.rest_of(folders);
  std::ranges::move(hidden.on_library_path(), std::back_inserter(tools));
  return tools;
}

Program helper_for(const Recipe& recipe, const CompileOptions& options, const fs::path& folder) {
  Program helper{
      {helper_program("bench-compile"), std::to_string(getpid()), guard_letters(options.sandbox),
       fmt::format("{}", options.sandbox.setup_limit_s), folder},
      library_path_setting()};
  helper.environment.insert(helper.environment.end(), {"PATH=/usr/local/bin:/usr/bin:/bin",
                                                       "LC_ALL=C", "TMPDIR=" + folder.string()});
  std::ranges::move(tools_for(recipe, options.hidden), std::back_inserter(helper.arguments));
  helper.arguments.emplace_back(";");
  for (const std::vector<std::string>& command : recipe.commands) {
    for (const std::string& word : command)
      helper.arguments.push_back(replaced(word, Recipe::copy_mark, (folder / "project").string()));
    helper.arguments.emplace_back(";");
  }
  return helper;
}

}  // namespace

Job::Job(const FileTexts& files, const Recipe& recipe, const CompileOptions& options)
    : layouts_(recipe.layouts),
      limit_s_(options.sandbox.setup_limit_s),
      output_(memfd_create("compiler-output", MFD_CLOEXEC)) {
  if (!output_) throw_system_error("cannot make a file for the compiler's output");
  for (const auto& [name, content] : files) put(name, content);
  pid_ = spawn(helper_for(recipe, options, folder_),
               {{output_.get(), STDOUT_FILENO}, {output_.get(), STDERR_FILENO}});
}

Job::~Job() {
  if (pid_ != 0 && kill(pid_, SIGTERM) == 0) wait_for(pid_);
}

bool Job::is_over() {
  if (pid_ != 0 && waitpid(pid_, &status_, WNOHANG) == pid_) pid_ = 0;
  return pid_ == 0;
}

std::optional<LoadProblem> Job::failure() const {
  if (status_ == 0 && fs::is_regular_file(fs::symlink_status(folder_ / Recipe::product)))
    return std::nullopt;
  constexpr int overdue = 124;
  const Diagnostics said(output());
  if (!WIFEXITED(status_) || WEXITSTATUS(status_) != overdue) return said.problem();
  return LoadProblem{fmt::format("compiling took more than {:g} s", limit_s_),
                     "--setup-limit sets this limit", said.errors};
}

std::string Job::output() const {
  constexpr off_t most_bytes = 16 << 20;
  std::string words(std::clamp<off_t>(lseek(output_.get(), 0, SEEK_END), 0, most_bytes), '\0');
  words.resize(std::max<ssize_t>(pread(output_.get(), words.data(), words.size(), 0), 0));
  return replaced(words, folder_.string() + "/", "");
}

std::string Job::file(const std::string& name) const {
  constexpr std::size_t most_bytes = std::size_t{256} << 20;
  if (!fs::is_regular_file(fs::symlink_status(folder_ / name))) return "";
  return read_file(folder_ / name, most_bytes);
}

void Job::move_product_to(const fs::path& library) const {
  fs::create_directories(library.parent_path());
  for (const std::string& name : layouts_) fs::rename(folder_ / name, library.parent_path() / name);
  fs::rename(folder_ / Recipe::product, library);
}

void Job::put(const std::string& name, const std::string& content) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream file(folder_ / name, std::ios::binary);
  if (!(file << content << std::flush))
    throw_system_error("cannot copy a source into " + folder_.string());
}

}  // namespace pb
