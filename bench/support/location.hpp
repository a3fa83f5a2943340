#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <utility>

namespace pb {

// Where a path leads, whether or not anything is there yet. Two are equal if they lead to the same
// file, through any links, mounts and spellings.
class Location {
 public:
  explicit Location(const std::filesystem::path& path);

  bool operator==(const Location& other) const;

  [[nodiscard]] Location parent() const { return Location(path_.parent_path()); }

  // Whether it is `other`, or lies below it.
  [[nodiscard]] bool is_within(const Location& other) const;

 private:
  std::filesystem::path path_;                   // absolute, with no links, dots or final slash
  std::optional<std::pair<dev_t, ino_t>> file_;  // if it exists
};

}  // namespace pb
