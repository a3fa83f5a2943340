#include "support/location.hpp"

#include <sys/stat.h>

namespace pb {
namespace {

namespace fs = std::filesystem;

// Unlike weakly_canonical, it follows a link to a file that is yet to be made, and a link that
// comes after "missing/..", since a writer makes the missing folder.
fs::path resolved(fs::path so_far, const fs::path& rest, int& links_left) {
  for (const fs::path& part : rest) {
    if (part.empty() || part == ".") continue;
    so_far = part == ".." ? so_far.parent_path() : so_far / part;
    std::error_code no_link;
    const fs::path target = fs::read_symlink(so_far, no_link);
    if (!no_link && links_left-- > 0) so_far = resolved(so_far.parent_path(), target, links_left);
  }
  return so_far;
}

}  // namespace

Location::Location(const fs::path& path) {
  int links_left = 40;
  std::error_code ignored;
  path_ = resolved(fs::current_path(ignored), path, links_left);
  if (struct stat facts{}; stat(path.c_str(), &facts) == 0 || stat(path_.c_str(), &facts) == 0)
    file_.emplace(facts.st_dev, facts.st_ino);
}

bool Location::operator==(const Location& other) const {
  if (file_ || other.file_) return file_ == other.file_;
  return path_.filename() == other.path_.filename() &&
         (!path_.has_relative_path() || parent() == other.parent());
}

bool Location::is_within(const Location& other) const {
  return *this == other || (path_.has_relative_path() && parent().is_within(other));
}

}  // namespace pb
