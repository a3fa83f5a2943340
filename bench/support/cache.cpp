#include "support/cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "support/errors.hpp"
#include "support/process.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// The bench runs what it finds here, so nobody else may be able to put anything in.
bool make_private(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder.parent_path(), error);
  mkdir(folder.c_str(), S_IRWXU);
  struct stat facts {};
  return lstat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) &&
         facts.st_uid == geteuid() && (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0 &&
         access(folder.c_str(), W_OK) == 0;
}

}  // namespace

fs::path cache_folder(const char* name) {
  std::vector<fs::path> roots;
  if (const auto base = env_var("XDG_CACHE_HOME"))
    roots.push_back(fs::absolute(*base) / "puzzlebench");
  if (const auto home = env_var("HOME"))
    roots.push_back(fs::absolute(*home) / ".cache/puzzlebench");
  roots.push_back(fs::absolute(env_var("TMPDIR").value_or("/tmp")) /
                  ("puzzlebench-" + std::to_string(geteuid())));
  for (const fs::path& root : roots) {
    if (make_private(root) && make_private(root / name)) return fs::canonical(root / name);
  }
  throw UsageError("there is nowhere to keep a cache: set XDG_CACHE_HOME to a folder of your own");
}

TemporaryFolder::TemporaryFolder() {
  std::string name = cache_folder("work") / "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_system_error("cannot make a folder in the cache");
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace pb
