#pragma once

#include <filesystem>
#include <string>

namespace pb {

// A folder of this name in the user's cache, which it makes if need be. Whatever is in it may be
// deleted between runs. Throws UsageError if there is nowhere to write.
std::filesystem::path cache_folder(const char* name);

// The place for one file or folder in there. Asking for it counts as using it.
std::filesystem::path cached_item(const char* kind, const std::string& key);

// Removes what has not been used for 30 days, and then the least recently used while the cache is
// over 2 GiB. What was used in the last day stays, since another run may need it. It looks at most
// once an hour.
void prune_cache();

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
