#pragma once

// Why a library cannot be an entry, in words that its author can act on.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "submission/library.hpp"

namespace pb {

// Nothing if it exports them all.
std::optional<LoadProblem> missing_functions(const Library& library,
                                             std::span<const std::string> functions);

// Whether it has any of them in any form: exported, hidden or under a C++ name.
bool attempts(const Library& library, std::span<const std::string> functions);

LoadProblem missing_function(std::string_view name);

LoadProblem sanitizer_build();

// `message` is what dlerror said about the library at `path`.
LoadProblem loader_refused(std::string_view message, std::string_view path);

}  // namespace pb
