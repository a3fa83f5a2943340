#include "intake/gathering.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "intake/archive.hpp"
#include "intake/contents.hpp"
#include "submission/sha256.hpp"
#include "submission/sources.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// Sorted, and without litter or links.
std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator each(folder, fs::directory_options::skip_permission_denied,
                                             error);
       each != fs::recursive_directory_iterator(); each.increment(error)) {
    std::error_code gone;
    if (is_litter(*each)) {
      each.disable_recursion_pending();
    } else if (fs::is_regular_file(each->symlink_status(gone))) {
      files.push_back(*each);
    }
  }
  std::ranges::sort(files);
  return files;
}

void copy_into(const fs::path& to, const fs::path& from, Allowance& allowance) {
  const bool is_folder = fs::is_directory(from);
  for (const fs::path& file : is_folder ? files_below(from) : std::vector{from}) {
    const fs::path name = is_folder ? file.lexically_relative(from) : "";
    const fs::path copy = is_folder ? to / name : to;
    allowance.take_file(name);
    allowance.take_bytes(fs::file_size(file));
    fs::create_directories(copy.parent_path());
    fs::copy_file(file, copy, fs::copy_options::overwrite_existing);
  }
}

// Of lab.zip and lab-1.zip, only the later.
void open_archives(const fs::path& folder, Allowance& allowance) {
  std::map<fs::path, std::map<unsigned, fs::path>> versions;
  for (const fs::path& file : files_below(folder)) {
    if (!is_archive(file)) continue;
    const NumberedCopy copy(file);
    versions[copy.original][copy.number] = file;
  }
  for (const auto& [original, copies] : versions) {
    const fs::path& latest = copies.rbegin()->second;
    const TemporaryFolder contents;
    unpack(latest, contents.path(), allowance);
    for (const auto& [number, file] : copies) fs::remove(file);
    fs::rename(contents.path(), original);
  }
}

std::string fingerprint_of_folder(const fs::path& folder) {
  std::string parts;
  for (const fs::path& file : files_below(folder))
    parts += sha256(file.lexically_relative(folder).string()) + sha256(read_file(file, SIZE_MAX));
  return sha256(parts).substr(0, 32);
}

fs::path kept_in_cache(const fs::path& folder) {
  const std::string fingerprint = fingerprint_of_folder(folder);
  fs::path kept = cached_item("unpacked", fingerprint);
  const auto is_whole = [&] {
    return fs::is_directory(kept) && fingerprint_of_folder(kept) == fingerprint;
  };
  if (is_whole()) return kept;
  // Someone may have edited it, and another run may be putting it there just now.
  std::error_code error;
  if (fs::exists(kept) && !is_whole()) fs::remove_all(kept, error);
  fs::rename(folder, kept, error);
  if (!error || is_whole()) return kept;
  throw UsageError(fmt::format("cannot write {}: {}", kept.string(), error.message()));
}

}  // namespace

std::vector<fs::path> children_in(const fs::path& folder) {
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    if (!is_litter(*each)) children.push_back(*each);
  }
  if (error)
    throw UsageError(
        fmt::format("cannot read the submissions in {}: {}", folder.string(), error.message()));
  std::ranges::sort(children);
  return children;
}

bool must_be_opened(const fs::path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) return is_archive(path);
  return !has_sources(path) && std::ranges::any_of(files_below(path), is_archive) &&
         libraries_in(path).empty();
}

fs::path gather(const std::map<fs::path, fs::path>& files) {
  constexpr int deepest = 3;
  const TemporaryFolder work;
  fs::path folder = work.path() / "files";
  try {
    fs::create_directory(folder);
    Allowance allowance;
    for (const auto& [name, from] : files) copy_into(folder / name, from, allowance);
    for (int depth = 1; must_be_opened(folder); ++depth) {
      if (depth > deepest)
        throw Unpackable{"it is past the limit of 3 archives inside one another",
                         "send one archive"};
      open_archives(folder, allowance);
    }
  } catch (const fs::filesystem_error& error) {
    if (error.code() == std::errc::no_space_on_device) throw UsageError(error.what());
    throw Unpackable{"its files cannot be copied: " + error.code().message(), "send them again"};
  }
  for (std::vector<fs::path> children;
       (children = children_in(folder)).size() == 1 && fs::is_directory(children[0]);)
    folder = children[0];
  return kept_in_cache(folder);
}

}  // namespace pb
