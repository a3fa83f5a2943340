#pragma once

#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace pb {

// What an entry and its compiler must not read, even inside a folder that they are shown: the
// bench itself, the built-in entries, the rivals and the cases.
class HiddenFiles {
 public:
  // A file, or a folder with all that is in it.
  void add(const std::filesystem::path& path);

  // The hidden paths at or below `folder`, with any installation of the bench that is there.
  [[nodiscard]] std::set<std::filesystem::path> within(const std::filesystem::path& folder) const;

  // Files and folders that together hold all of `folders` but what is hidden. Landlock can only
  // allow, so a folder with something hidden in it has to be allowed piece by piece.
  [[nodiscard]] std::vector<std::string> rest_of(std::span<const std::string> folders) const;

  // The shared libraries that LD_LIBRARY_PATH leads to, but for the hidden ones. Those folders can
  // hold anything else too, so they are never shown whole.
  [[nodiscard]] std::vector<std::string> on_library_path() const;

  // What a confined process may read so that its libraries load.
  [[nodiscard]] std::vector<std::string> system_libraries() const;

 private:
  std::set<std::filesystem::path> paths_;
};

// The LD_LIBRARY_PATH for a helper's environment, if the bench has one. On a cluster with modules,
// neither a runner nor a compiler starts without it.
std::vector<std::string> library_path_setting();

}  // namespace pb
