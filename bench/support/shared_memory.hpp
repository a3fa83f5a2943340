#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "support/files.hpp"

namespace pb {

// Zeroed memory that child processes can map. It costs nothing until it is touched.
class SharedMemory {
 public:
  explicit SharedMemory(std::size_t bytes);

  [[nodiscard]] std::byte* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  // No other in this process has had it.
  [[nodiscard]] std::uint64_t id() const { return id_; }

  // It expires with this.
  [[nodiscard]] std::weak_ptr<std::byte> lifetime() const { return memory_; }

  [[nodiscard]] const Descriptor& file() const { return file_; }

  // For when all who need it have mapped it.
  void close_file() { file_ = {}; }

 private:
  Descriptor file_;
  std::shared_ptr<std::byte> memory_;
  std::size_t size_;
  std::uint64_t id_;
};

// Maps a whole file for reading and writing, until the last copy of the result is gone.
std::shared_ptr<std::byte> map_shared(int file, std::size_t bytes);

}  // namespace pb
