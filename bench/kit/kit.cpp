#include "kit/kit.hpp"

namespace pb {

std::map<std::string, std::string> kit_files(const std::string& folder) {
  static const std::map<std::string_view, std::string_view> all{
#include "kit_files.inc"
  };
  std::map<std::string, std::string> files;
  for (const auto& [path, content] : all) {
    if (path.starts_with(folder)) files.emplace(path.substr(folder.size()), content);
  }
  return files;
}

}  // namespace pb
