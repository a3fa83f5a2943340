#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

namespace pb {

// The contents of some files, by their relative paths.
using FileTexts = std::map<std::string, std::string>;

// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_ = -1;
};

// Standard input for "-". These two throw UsageError.
Descriptor open_to_read(const std::filesystem::path& path);

// Adds some more of the file to `content`. Returns false at its end.
bool read_some(const Descriptor& file, const std::filesystem::path& path, std::string& content);

// The whole of a file, or of standard input for "-". Throws UsageError if it cannot be read or is
// longer than `limit` bytes.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

// A small kernel file such as /proc/stat; empty if this system does not have it.
std::string read_system_file(const std::filesystem::path& path);

// By their names alone, so both must be canonical.
inline bool is_below(const std::filesystem::path& file, const std::filesystem::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
         folder.end();
}

// A device, a pipe or a standard stream, which can be written once and not replaced.
bool is_stream(const std::filesystem::path& path);

// Throws UsageError if `write_atomically` would fail for a reason that can be seen now.
void require_writable(const std::filesystem::path& path);

// Makes the folder and these files in it. Throws UsageError, and writes none, if any is there
// already.
void write_new_files(const std::filesystem::path& folder, const FileTexts& files);

// A reader sees the old file or the new one, never a part. Missing folders are made, a symbolic
// link is followed, and a device or pipe is simply written to.
void write_atomically(const std::filesystem::path& path, std::string_view content);

}  // namespace pb
