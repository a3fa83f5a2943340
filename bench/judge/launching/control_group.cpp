#include "judge/launching/control_group.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "support/files.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

struct Version {
  std::string_view file_system;
  std::string_view controller;  // as /proc lists it; the second version lists none
  std::array<const char*, 2> limits;
  std::string_view in_use;  // the key in memory.stat of what cannot be dropped to make room
};

constexpr std::array versions{
    Version{"cgroup", "memory", {"memory.limit_in_bytes", nullptr}, "total_rss"},
    Version{"cgroup2", "", {"memory.max", "memory.high"}, "anon"}};

bool lists(std::string_view list, std::string_view item) {
  return list == item || std::ranges::count(split(list, ','), item) > 0;
}

// Each line is "4:memory:/slurm/job_7".
std::optional<fs::path> own_group(const fs::path& root, const Version& version) {
  const std::string groups = read_system_file(root / "proc/self/cgroup");
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> parts = split(line, ':');
    if (parts.size() >= 3 && lists(parts[1], version.controller))
      return line.substr(parts[0].size() + parts[1].size() + 2);
  }
  return std::nullopt;
}

// The folders of the group and of those above it, as far as they are mounted. A container's mount
// often starts at its own group.
std::vector<fs::path> folders_of(const fs::path& group, const fs::path& root,
                                 const Version& version) {
  std::vector<fs::path> folders;
  const std::string mounts = read_system_file(root / "proc/self/mountinfo");
  for (const std::string_view line : split(mounts, '\n')) {
    // "40 36 0:36 TOP MOUNT_POINT rw ... - FILE_SYSTEM SOURCE OPTIONS"
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() < 9 || words[words.size() - 3] != version.file_system ||
        (!version.controller.empty() && !lists(words.back(), version.controller))) {
      continue;
    }
    const auto path_at = [&](std::size_t i) {
      return fs::path(replaced(replaced(words[i], "\\040", " "), "\\134", "\\"));
    };
    folders.push_back(root / path_at(4).relative_path());
    for (const fs::path& part : group.lexically_relative(path_at(3))) {
      if (part == "." || part == "..") break;
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

std::uint64_t in_use(const fs::path& folder, const Version& version) {
  const std::string figures = read_system_file(folder / "memory.stat");
  for (const std::string_view line : split(figures, '\n')) {
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() == 2 && words[0] == version.in_use)
      return parse_number<std::uint64_t>(words[1]).value_or(0);
  }
  return 0;
}

}  // namespace

std::optional<std::uint64_t> memory_left_in_groups(const fs::path& root) {
  std::optional<std::uint64_t> least;
  for (const Version& version : versions) {
    const std::optional<fs::path> group = own_group(root, version);
    if (!group) continue;
    for (const fs::path& folder : folders_of(*group, root, version)) {
      for (const char* file : version.limits) {
        if (file == nullptr) continue;
        const auto limit = parse_number<std::uint64_t>(trimmed(read_system_file(folder / file)));
        if (!limit) continue;
        const std::uint64_t left = *limit - std::min(*limit, in_use(folder, version));
        least = std::min(left, least.value_or(left));
      }
    }
  }
  return least;
}

}  // namespace pb
