#pragma once

// What a whole program reads. It is a file in the page cache, so it takes none of this process's
// memory, every entry finds it equally warm, and it is gone when the run ends, however that is.

#include <cstdio>
#include <string_view>
#include <vector>

#include "support/files.hpp"

namespace pb::referee {

class InputFile {
 public:
  InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  // Null once it is sealed.
  [[nodiscard]] std::FILE* stream() const { return stream_; }

  // Closes the stream. Nobody can change the file after this.
  void seal();

  [[nodiscard]] int descriptor() const { return file_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }

  // Of a sealed file. A zero follows it.
  [[nodiscard]] std::string_view text();

 private:
  void append(std::string_view bytes);

  Descriptor file_;
  std::vector<char> buffer_;
  std::FILE* stream_ = nullptr;
  std::size_t size_ = 0;
  void* mapped_ = nullptr;
};

}  // namespace pb::referee
