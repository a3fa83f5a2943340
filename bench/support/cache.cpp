#include "support/cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <iterator>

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

fs::path cache_root() {
  std::vector<fs::path> roots;
  if (const auto base = env_var("XDG_CACHE_HOME"))
    roots.push_back(fs::absolute(*base) / "puzzlebench");
  if (const auto home = env_var("HOME"))
    roots.push_back(fs::absolute(*home) / ".cache/puzzlebench");
  roots.push_back(fs::absolute(env_var("TMPDIR").value_or("/tmp")) /
                  ("puzzlebench-" + std::to_string(geteuid())));
  const auto usable = std::ranges::find_if(roots, make_private);
  if (usable != roots.end()) return fs::canonical(*usable);
  throw UsageError("there is nowhere to keep a cache: set XDG_CACHE_HOME to a folder of your own");
}

struct CachedItem {
  fs::file_time_type used;
  fs::path path;
  std::uintmax_t bytes = 0;
};

std::vector<CachedItem> items_in(const fs::path& folder) {
  std::vector<CachedItem> items;
  std::error_code error;
  const auto size_of = [](const fs::directory_entry& file) {
    struct stat facts {};
    return lstat(file.path().c_str(), &facts) == 0 ? facts.st_size : 0;
  };
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    std::error_code gone;
    CachedItem& item = items.emplace_back(CachedItem{each->last_write_time(gone), *each});
    item.bytes = size_of(*each);
    for (fs::recursive_directory_iterator part(*each, gone);
         part != fs::recursive_directory_iterator(); part.increment(gone))
      item.bytes += size_of(*part);
  }
  return items;
}

}  // namespace

fs::path cache_folder(const char* name) {
  fs::path folder = cache_root() / name;
  if (make_private(folder)) return folder;
  throw UsageError(
      folder.string() +
      " must be a folder that only you can write to: delete it, and the bench will make it again");
}

fs::path cached_item(const char* kind, const std::string& key) {
  fs::path item = cache_folder(kind) / key;
  std::error_code not_there_yet;
  fs::last_write_time(item, fs::file_time_type::clock::now(), not_there_yet);
  return item;
}

void prune_cache() {
  using std::chrono::days;
  constexpr std::uintmax_t most_bytes = std::uintmax_t{2} << 30;
  const auto now = fs::file_time_type::clock::now();
  const fs::path stamp = cache_root() / "pruned";
  std::error_code error;
  if (const auto last = fs::last_write_time(stamp, error);
      !error && last <= now && now - last < std::chrono::hours(1))
    return;
  std::ofstream(stamp) << '\n';

  // Only a run that was killed leaves its work behind, but a run may take days.
  for (const CachedItem& item : items_in(cache_folder("work"))) {
    if (now - item.used > days(7)) fs::remove_all(item.path, error);
  }
  std::vector<CachedItem> items;
  for (const char* kind : {"compiled", "programs", "revisions", "tables", "unpacked"})
    std::ranges::move(items_in(cache_folder(kind)), std::back_inserter(items));
  std::ranges::sort(items, std::greater<>(), &CachedItem::used);
  std::uintmax_t bytes = 0;
  for (const CachedItem& item : items) {
    bytes += item.bytes;
    if (now - item.used > (bytes > most_bytes ? days(1) : days(30)))
      fs::remove_all(item.path, error);
  }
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
