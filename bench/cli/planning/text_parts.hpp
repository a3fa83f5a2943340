#pragma once

#include "support/files.hpp"
#include "workload/workload.hpp"

namespace pb {

// A file of any length, or standard input for "-", in parts of whole lines. They are not decoded.
class TextParts {
 public:
  explicit TextParts(std::string path) : path_(std::move(path)), file_(open_to_read(path_)) {}

  // Empty at the end. Throws UsageError.
  NamedText next();

 private:
  std::string path_;
  Descriptor file_;
  std::string unused_;
  std::size_t line_ = 1;
  bool has_ended_ = false;
};

}  // namespace pb
