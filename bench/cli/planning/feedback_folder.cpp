#include "cli/planning/feedback_folder.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "cli/terminal/console.hpp"
#include "report/feedback.hpp"
#include "submission/sha256.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view seal_start = "\nPuzzlebench checksum ";

// The name counts, so that a copy which someone keeps under another name is theirs.
std::string sealed(const std::string& name, const std::string& text) {
  return fmt::format("{}{}{}\n", text, seal_start, sha256(name + "\n" + text).substr(0, 16));
}

enum class State : std::uint8_t { foreign, edited, untouched };

State state_of(const fs::directory_entry& file) {
  std::error_code ignored;
  if (file.path().extension() != feedback_extension || !file.is_regular_file(ignored) ||
      file.is_symlink(ignored)) {
    return State::foreign;
  }
  const std::string content = read_system_file(file.path());
  const std::size_t seal = content.rfind(seal_start);
  if (seal == std::string::npos) return State::foreign;
  return content == sealed(file.path().filename(), content.substr(0, seal)) ? State::untouched
                                                                            : State::edited;
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

std::string list_of(const std::vector<std::string>& names) {
  return shortened(joined(names, ", "), 1000);
}

}  // namespace

bool is_feedback_zip(const fs::path& path) {
  std::error_code ignored;
  return lower_case(path.extension().string()) == ".zip" && !fs::is_directory(path, ignored);
}

std::vector<std::string> renew_feedback(const fs::path& folder,
                                        const std::map<std::string, std::string>& files) {
  std::vector<std::string> problems;
  std::map<std::string, State> found;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    found[each->path().filename()] = state_of(*each);
  }

  // First, since a file system that minds no capitals would take ann.txt for a stale Ann.txt.
  std::vector<std::string> orphans;
  for (const auto& [name, state] : found) {
    if (files.contains(name)) continue;
    if (state == State::edited) orphans.push_back(name);
    if (state == State::untouched && !fs::remove(folder / name, error) && error) {
      problems.push_back(
          fmt::format("cannot remove {}: {}", (folder / name).string(), error.message()));
    }
  }

  std::vector<std::string> diverted;
  for (const auto& [wanted, text] : files) {
    std::string name = wanted;
    const bool is_ours = found.contains(name) && found.at(name) == State::untouched;
    for (int copy = 1;
         !is_ours && (is_there(folder / name) || (name != wanted && files.contains(name)));
         ++copy) {
      name = fmt::format("{}.new{}{}", fs::path(wanted).stem().string(),
                         copy == 1 ? "" : std::to_string(copy), feedback_extension);
    }
    if (name != wanted) diverted.push_back(name);
    try {
      write_atomically(folder / name, sealed(name, text));
    } catch (const UsageError& failure) {
      problems.emplace_back(failure.what());
    }
  }

  if (!diverted.empty()) {
    tell("warning", fmt::format("{} has files that were edited, or that the bench did not write. "
                                "They are kept, and the new feedback is beside them: {}",
                                folder.string(), list_of(diverted)));
  }
  if (!orphans.empty()) {
    tell("warning",
         fmt::format(
             "{} still has earlier feedback, which was kept because it was edited or renamed: {}",
             folder.string(), list_of(orphans)));
  }
  return problems;
}

}  // namespace pb
