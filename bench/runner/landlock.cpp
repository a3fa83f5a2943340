#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>

#include "runner/confine.hpp"

namespace pb::runner {
namespace {

// The kernel's struct as of Landlock ABI 6. Older headers have only the first field, and older
// kernels accept the rest as long as it is zero.
struct Ruleset {
  std::uint64_t files = 0;
  std::uint64_t network = 0;
  std::uint64_t scopes = 0;
};

// Whatever is handled here and not allowed by a rule is refused.
Ruleset everything_known_to(long abi) {
  const int file_rights = abi >= 5 ? 16 : abi >= 3 ? 15 : abi == 2 ? 14 : 13;
  constexpr std::uint64_t bind_and_connect = 3;
  constexpr std::uint64_t sockets_and_signals = 3;
  return {(std::uint64_t{1} << file_rights) - 1, abi >= 4 ? bind_and_connect : 0,
          abi >= 6 ? sockets_and_signals : 0};
}

constexpr std::array system_paths{"/lib",           "/lib64",           "/usr/lib",    "/usr/lib64",
                                  "/usr/local/lib", "/etc/ld.so.cache", "/dev/urandom"};

void allow_reading(int ruleset, const char* path) {
  const int file = open(path, O_PATH | O_CLOEXEC);
  if (file < 0) return;
  const landlock_path_beneath_attr rule{LANDLOCK_ACCESS_FS_READ_FILE, file};
  require(syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
          "landlock_add_rule");
  close(file);
}

}  // namespace

void restrict_files(std::span<const std::string> readable) {
  const long abi =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  require(abi >= 1, "Landlock");
  const Ruleset handled = everything_known_to(abi);
  const auto ruleset =
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0));
  require(ruleset >= 0, "landlock_create_ruleset");
  for (const char* path : system_paths) allow_reading(ruleset, path);
  for (const std::string& path : readable) allow_reading(ruleset, path.c_str());
  require(syscall(SYS_landlock_restrict_self, ruleset, 0) == 0, "landlock_restrict_self");
  close(ruleset);
}

}  // namespace pb::runner
