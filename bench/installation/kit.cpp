#include "installation/kit.hpp"

#include "installation/installation.hpp"

namespace pb {

const FileTexts& kit_files(const std::string& folder) {
  static std::map<std::string, FileTexts> known;
  const auto [found, is_new] = known.try_emplace(folder);
  if (!is_new) return found->second;
  const std::filesystem::path home = installed_folder("kit") / folder;
  for (const auto& file : std::filesystem::recursive_directory_iterator(home)) {
    if (file.is_regular_file())
      found->second[file.path().lexically_relative(home)] = read_file(file, SIZE_MAX);
  }
  return found->second;
}

}  // namespace pb
