#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "submission/library.hpp"

namespace pb {

struct PrivateLibrary {
  std::string path;
  std::string sha256;
  std::vector<std::string> needed;
};

using IsRivals = std::function<bool(const std::filesystem::path&, const Library&)>;

// The libraries that an entry brings along, which the sandbox must let it read. An entry can name
// any file as a dependency, so only shared libraries in or below its own folder count, and none for
// which `is_rivals` holds.
std::vector<PrivateLibrary> private_libraries(const std::filesystem::path& entry,
                                              const Library& library, const IsRivals& is_rivals);

}  // namespace pb
