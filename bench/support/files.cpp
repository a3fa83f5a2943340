#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(std::string_view action, const fs::path& path, int error = errno) {
  throw UsageError(fmt::format("cannot {} {}: {}", action, path.string(), std::strerror(error)));
}

void write_all(int fd, std::string_view content, const fs::path& name) {
  while (!content.empty()) {
    const ssize_t written = write(fd, content.data(), content.size());
    if (written < 0 && errno == EPIPE) return;  // the reader has all that it wants
    if (written < 0 && errno != EINTR) refuse("write", name);
    if (written > 0) content.remove_prefix(written);
  }
}

// These are written through the descriptor, since opening them again can be refused. -1 for others.
int standard_stream(const fs::path& path) {
  return path == "/dev/stdout" ? STDOUT_FILENO : path == "/dev/stderr" ? STDERR_FILENO : -1;
}

fs::path final_target(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  for (int hops = 0; hops < 40 && fs::is_symlink(target, error); ++hops) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  if (!target.has_filename() || fs::is_directory(target, error)) refuse("write", path, EISDIR);
  return target;
}

// A new file in `folder` that is removed again unless it has been renamed.
class Draft {
 public:
  Draft(const fs::path& folder, const fs::path& name)
      : path_((folder / ".bench-XXXXXX").string()), file_(mkostemp(path_.data(), O_CLOEXEC)) {
    if (!file_) refuse("write", name);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  [[nodiscard]] int fd() const { return file_.get(); }
  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
  Descriptor file_;
};

mode_t mode_for(const fs::path& target) {
  if (struct stat old{}; stat(target.c_str(), &old) == 0) return old.st_mode & 0777;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

Descriptor open_to_read(const fs::path& path) {
  Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) refuse("read", path);
  return file;
}

bool read_some(const Descriptor& file, const fs::path& path, std::string& content) {
  std::array<char, 65536> chunk;
  const ssize_t got = read(file.get(), chunk.data(), chunk.size());
  if (got < 0 && errno != EINTR) refuse("read", path);
  if (got < 0) throw_if_interrupted();
  if (got > 0) content.append(chunk.data(), got);
  return got != 0;
}

std::string read_file(const fs::path& path, std::size_t limit) {
  const Descriptor file = open_to_read(path);
  std::string content;
  while (read_some(file, path, content)) {
    if (content.size() <= limit) continue;
    throw UsageError(
        fmt::format("{} is larger than the limit of {}", path.string(), format_bytes(limit)));
  }
  return content;
}

std::string read_system_file(const fs::path& path) {
  try {
    return read_file(path, std::size_t{16} << 20);
  } catch (const UsageError&) {
    return {};
  }
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return standard_stream(path) >= 0 || fs::is_other(path, ignored);
}

void require_writable(const fs::path& path) {
  if (standard_stream(path) >= 0) return;
  if (access(path.c_str(), W_OK) != 0 && errno != ENOENT) refuse("write", path);
  if (is_stream(path)) return;
  fs::path folder = final_target(path).parent_path();
  for (std::error_code ignored; !fs::exists(folder, ignored);) folder = folder.parent_path();
  const Draft trial(folder, path);
}

void write_atomically(const fs::path& path, std::string_view content) {
  if (const int fd = standard_stream(path); fd >= 0) return write_all(fd, content, path);
  if (is_stream(path)) {
    const Descriptor stream(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!stream) refuse("write", path);
    write_all(stream.get(), content, path);
    return;
  }
  const fs::path target = final_target(path);
  std::error_code error;
  fs::create_directories(target.parent_path(), error);
  if (error) refuse("write", path, error.value());
  const Draft draft(target.parent_path(), path);
  write_all(draft.fd(), content, path);
  if (fchmod(draft.fd(), mode_for(target)) != 0 || fsync(draft.fd()) != 0 ||
      rename(draft.path(), target.c_str()) != 0) {
    refuse("write", path);
  }
}

void write_new_files(const fs::path& folder, const FileTexts& files) {
  std::error_code error;
  for (const auto& [name, content] : files) {
    if (fs::exists(fs::symlink_status(folder / name, error))) {
      throw UsageError(fmt::format("{} already exists, so nothing was written: choose a new folder",
                                   (folder / name).string()));
    }
    require_writable(folder / name);
  }
  for (const auto& [name, content] : files) write_atomically(folder / name, content);
}

}  // namespace pb
