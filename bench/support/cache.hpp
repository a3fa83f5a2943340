#pragma once

#include <filesystem>

namespace pb {

// A folder of this name in the user's cache, which it makes if need be. Whatever is in it may be
// deleted between runs. Throws UsageError if there is nowhere to write.
std::filesystem::path cache_folder(const char* name);

// A new folder in the cache, which is removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace pb
