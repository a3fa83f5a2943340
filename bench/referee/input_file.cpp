#include "referee/input_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <stdio_ext.h>
#include <sys/mman.h>
#include <unistd.h>

#include "referee/board.hpp"
#include "referee/crash_report.hpp"

namespace pb::referee {
namespace {

std::uint64_t bytes_in_all_inputs = 0;

}  // namespace

InputFile::InputFile()
    : file_(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING)),
      buffer_(std::size_t{256} << 10) {
  if (!file_) mistake("it made more inputs at once than a process can have open");
  const auto write_bytes = [](void* self, const char* bytes, std::size_t count) {
    static_cast<InputFile*>(self)->append({bytes, count});
    return static_cast<ssize_t>(count);
  };
  const auto forget_stream = [](void* self) {
    static_cast<InputFile*>(self)->stream_ = nullptr;
    return 0;
  };
  stream_ = fopencookie(this, "w", {.write = write_bytes, .close = forget_stream});
  std::setvbuf(stream_, buffer_.data(), _IOFBF, buffer_.size());
  __fsetlocking(stream_, FSETLOCKING_BYCALLER);
}

InputFile::~InputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (mapped_ != nullptr) munmap(mapped_, size_ + 1);
  bytes_in_all_inputs -= size_;
}

void InputFile::append(std::string_view bytes) {
  count_step();
  size_ += bytes.size();
  bytes_in_all_inputs += bytes.size();
  if (const std::uint64_t room = board().setup.input_room; bytes_in_all_inputs > room) {
    mistake(fmt::format("its inputs take more than {}, which is half of this machine's free memory",
                        format_bytes(room)));
  }
  while (!bytes.empty()) {
    const ssize_t written = write(file_.get(), bytes.data(), bytes.size());
    if (written <= 0) mistake("there is no room for its input");
    bytes.remove_prefix(written);
  }
}

void InputFile::seal() {
  if (stream_ != nullptr) std::fclose(stream_);
  buffer_ = std::vector<char>();
  fcntl(file_.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE | F_SEAL_SEAL);
}

std::string_view InputFile::text() {
  if (mapped_ == nullptr) {
    // The file goes over a mapping that is one byte longer.
    mapped_ = mmap(nullptr, size_ + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped_ == MAP_FAILED ||
        (size_ > 0 &&
         mmap(mapped_, size_, PROT_READ, MAP_PRIVATE | MAP_FIXED, file_.get(), 0) == MAP_FAILED)) {
      mistake("there is no room to read its input");
    }
  }
  return {static_cast<const char*>(mapped_), size_};
}

}  // namespace pb::referee
