#include "submission/load_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/core/demangle.hpp>
#include <vector>

#include "submission/exports.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

bool has_cpp_name(const Library& library, const std::string& function) {
  const std::string mangled = fmt::format("{}{}", function.size(), function);
  const auto matches = [&](const std::string& name) {
    return (name.starts_with("_Z") && name.find(mangled) != std::string::npos) ||
           name.starts_with("?" + function + "@");
  };
  return std::ranges::any_of(library.exported, matches) ||
         std::ranges::any_of(library.internal, matches);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace

std::optional<LoadProblem> missing_functions(const Library& library,
                                             std::span<const std::string> functions) {
  if (!library.symbols_known) return std::nullopt;
  std::vector<std::string> missing;
  for (const std::string& function : functions) {
    const std::size_t overloads = symbols_for(library.exported, function).size();
    if (overloads == 1) continue;
    if (overloads > 1) {
      return LoadProblem{
          fmt::format("it has {} C++ functions called {}", overloads, function),
          "make the others static, or put PB_EXPORT before the one that the challenge calls"};
    }
    if (!symbols_for(library.internal, function).empty()) {
      return LoadProblem{function + " is defined but hidden, so it is not exported",
                         "put PB_EXPORT before it, and drop `static` or -fvisibility=hidden"};
    }
    if (has_cpp_name(library, function)) {
      return LoadProblem{function + " is static, a template, or inside a namespace or a class",
                         "make it a plain function, or put PB_EXPORT before it"};
    }
    missing.push_back(function);
  }
  if (missing.empty()) return std::nullopt;

  LoadProblem problem = missing_function(joined(missing, ", "));
  const std::vector<std::string> exported(library.exported.begin(), library.exported.end());
  if (const std::string hint = suggestion(missing.front(), exported); !hint.empty()) {
    problem.remedy = "check the spelling." + hint;
  } else if (library.internal.empty() && !library.for_windows) {
    problem.remedy += "; -fvisibility=hidden hides any function without it";
  }
  return problem;
}

bool attempts(const Library& library, std::span<const std::string> functions) {
  return std::ranges::any_of(functions, [&](const std::string& function) {
    return library.exported.contains(function) || library.internal.contains(function) ||
           has_cpp_name(library, function);
  });
}

LoadProblem missing_function(std::string_view name) {
  return {fmt::format("it does not export {}", name),
          "define each function of the challenge's header, with PB_EXPORT before it"};
}

LoadProblem sanitizer_build() {
  return {"it was built with a sanitizer, so it cannot be timed fairly",
          "build it without -fsanitize, or give its source with --sanitize"};
}

LoadProblem loader_refused(std::string_view message, std::string_view path) {
  if (const std::string prefix = fmt::format("{}: ", path); message.starts_with(prefix)) {
    message.remove_prefix(prefix.size());
  }
  constexpr std::string_view undefined = "undefined symbol: ";
  if (const std::size_t at = message.find(undefined); at != std::string_view::npos) {
    const std::string symbol(message.substr(at + undefined.size()));
    return {"undefined symbol: " + boost::core::demangle(symbol.c_str()),
            "define it, or link the source file or library that does; building with "
            "-Wl,--no-undefined shows this at once"};
  }
  if (contains(message, "cannot open shared object file")) {
    return {fmt::format("a library that it needs is missing ({})", message),
            "link that library statically, install it on the system, or put it beside the entry "
            "and link with -Wl,-rpath,'$ORIGIN'"};
  }
  if (contains(message, "executable stack")) {
    return {"it needs an executable stack, which this system's loader does not allow",
            "for GCC's nested functions, build it with -ftrampoline-impl=heap; for assembly, link "
            "it with -Wl,-z,noexecstack"};
  }
  if (contains(message, "version `")) {
    return {fmt::format("it needs a newer system library ({})", message),
            "build it on this machine, or on an older system"};
  }
  if (contains(message, "failed to map segment")) {
    return {std::string(message), "move it off any file system that is mounted noexec"};
  }
  return {fmt::format("the loader refused it: {}", message), "build it again on this machine"};
}

}  // namespace pb
