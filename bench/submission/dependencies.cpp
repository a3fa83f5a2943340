#include "submission/dependencies.hpp"

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// Where the loader looks for `name`, besides the system's folders.
std::vector<fs::path> places(const std::string& name, const fs::path& origin,
                             const std::vector<std::string>& search_path) {
  const auto expanded = [&](std::string path) {
    for (const std::string_view variable : {"$ORIGIN", "${ORIGIN}"}) {
      if (path.starts_with(variable)) path.replace(0, variable.size(), origin.string());
    }
    return fs::path(path);
  };
  if (name.find('/') != std::string::npos) return {expanded(name)};
  std::vector<fs::path> found;
  found.reserve(search_path.size());
  for (const std::string& folder : search_path) found.push_back(expanded(folder) / name);
  return found;
}

// Windows looks beside the entry, and minds no capitals.
std::vector<fs::path> places_beside(const std::string& name, const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator each(folder, error); each != fs::directory_iterator();
       each.increment(error)) {
    if (lower_case(each->path().filename().string()) == lower_case(name)) found.push_back(*each);
  }
  return found;
}

}  // namespace

std::vector<PrivateLibrary> private_libraries(const fs::path& entry, const Library& library,
                                              const IsRivals& is_rivals) {
  constexpr std::size_t most = 64;
  std::error_code error;
  const fs::path home = fs::canonical(entry, error).parent_path();
  std::vector<PrivateLibrary> found;
  std::vector<std::pair<fs::path, Library>> pending{{home, library}};
  while (!pending.empty() && found.size() < most) {
    const auto [origin, user] = std::move(pending.back());
    pending.pop_back();
    for (const std::string& name : user.needed) {
      for (const fs::path& place :
           user.for_windows ? places_beside(name, home) : places(name, origin, user.search_path)) {
        const fs::path file = fs::canonical(place, error);
        if (error || !is_below(file, home) ||
            std::ranges::count(found, file.string(), &PrivateLibrary::path) > 0)
          continue;
        Library dependency = inspect(file);
        if (dependency.problem || is_rivals(file, dependency)) continue;
        found.push_back({file, dependency.sha256.value_or(""), dependency.needed});
        pending.emplace_back(file.parent_path(), std::move(dependency));
      }
    }
  }
  return found;
}

}  // namespace pb
