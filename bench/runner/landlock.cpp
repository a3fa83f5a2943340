#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <utility>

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

constexpr std::uint64_t read_file = LANDLOCK_ACCESS_FS_READ_FILE;
constexpr std::uint64_t read_folder = LANDLOCK_ACCESS_FS_READ_DIR;

// What the C library and ordinary code open by themselves.
constexpr std::array harmless_paths{"/dev/null",      "/dev/zero",         "/dev/random",
                                    "/dev/urandom",   "/etc/ld.so.cache",  "/etc/locale.alias",
                                    "/etc/localtime", "/usr/share/locale", "/usr/share/zoneinfo",
                                    "/proc/cpuinfo"};

class Rules {
 public:
  Rules() {
    const long abi =
        syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
    require(abi >= 1, "Landlock");
    handled_ = everything_known_to(abi);
    ruleset_ =
        static_cast<int>(syscall(SYS_landlock_create_ruleset, &handled_, sizeof handled_, 0));
    require(ruleset_ >= 0, "landlock_create_ruleset");
  }

  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;
  ~Rules() { close(ruleset_); }

  // A path that does not exist needs no rule.
  void allow(const std::string& path, std::uint64_t rights = read_file) const {
    const int file = open(path.c_str(), O_PATH | O_CLOEXEC);
    if (file < 0) return;
    if (struct stat facts{}; fstat(file, &facts) == 0 && !S_ISDIR(facts.st_mode))
      rights &= ~read_folder;
    const landlock_path_beneath_attr rule{rights & handled_.files, file};
    require(syscall(SYS_landlock_add_rule, ruleset_, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
            "landlock_add_rule");
    close(file);
  }

  void allow_harmless(bool threads) const {
    for (const char* path : harmless_paths) allow(path);
    allow(threads ? "/sys/devices/system/cpu/cpu0" : "/sys/devices/system/cpu");
    // setlocale opens a folder to find out that it is one.
    allow("/usr/lib/locale", read_folder);
  }

  int release() { return std::exchange(ruleset_, -1); }

  void enforce() const {
    require(syscall(SYS_landlock_restrict_self, ruleset_, 0) == 0, "landlock_restrict_self");
  }

 private:
  Ruleset handled_;
  int ruleset_;
};

}  // namespace

void restrict_files(std::span<const std::string> readable, const std::string& listable,
                    bool threads) {
  const Rules rules;
  rules.allow_harmless(threads);
  rules.allow(listable, read_folder);
  for (const std::string& path : readable) rules.allow(path);
  rules.enforce();
}

int program_file_rules(std::span<const std::string> runnable, bool threads) {
  Rules rules;
  rules.allow_harmless(threads);
  for (const std::string& path : runnable)
    rules.allow(path, read_file | LANDLOCK_ACCESS_FS_EXECUTE);
  return rules.release();
}

void allow_own_facts(int file_rules) {
  for (const char* path : {"/proc/self/cmdline", "/proc/self/environ", "/proc/self/maps"}) {
    const landlock_path_beneath_attr rule{read_file, open(path, O_PATH | O_CLOEXEC)};
    syscall(SYS_landlock_add_rule, file_rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
  }
}

void restrict_compiler_files(std::span<const std::string> tools, const std::string& work_folder) {
  const Rules rules;
  for (const std::string& path : tools)
    rules.allow(path, read_file | read_folder | LANDLOCK_ACCESS_FS_EXECUTE);
  for (const char* path : {"/etc/ld.so.cache", "/proc/cpuinfo"}) rules.allow(path);
  rules.allow("/dev/null", read_file | LANDLOCK_ACCESS_FS_WRITE_FILE);
  rules.allow(work_folder,
              ~std::uint64_t{LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_MAKE_CHAR |
                             LANDLOCK_ACCESS_FS_MAKE_BLOCK});
  rules.enforce();
}

}  // namespace pb::runner
