#include "submission/exports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.hpp"

namespace pb {

std::vector<std::string> symbols_for(const std::set<std::string>& symbols,
                                     const std::string& function) {
  if (symbols.contains(function)) return {function};
  std::vector<std::string> found;
  // As GCC and Clang spell a function outside any namespace, and as MSVC does. An I starts the
  // arguments of a template.
  for (const std::string& start :
       {fmt::format("_Z{}{}", function.size(), function), fmt::format("?{}@@Y", function)}) {
    for (auto each = symbols.lower_bound(start); each != symbols.end() && each->starts_with(start);
         ++each) {
      if ((*each)[start.size()] != 'I' && each->find_first_of(".,=") == std::string::npos)
        found.push_back(*each);
    }
  }
  return found;
}

bool exports_any(const Library& library, std::span<const std::string> functions) {
  return std::ranges::any_of(functions, [&](const std::string& function) {
    return !symbols_for(library.exported, function).empty();
  });
}

std::string function_list(const Library& library, std::span<const std::string> functions) {
  std::vector<std::string> words;
  const auto add = [&](const std::string& function, bool is_needed) {
    const std::vector<std::string> symbols = symbols_for(library.exported, function);
    if (symbols.size() == 1 && symbols.front() != function) {
      words.push_back(fmt::format("{}={}", function, symbols.front()));
    } else if (is_needed) {
      words.push_back(function);
    }
  };
  for (const std::string& function : functions) add(function, true);
  for (const char* function : {"EntryAbiVersion", "EntryAuthor", "EntrySetup"})
    add(function, false);
  return joined(words, ",");
}

}  // namespace pb
