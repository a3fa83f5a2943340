#pragma once

// Finding a challenge's functions in a library. Each may have C or C++ linkage.

#include <span>

#include "submission/library.hpp"

namespace pb {

// The function's own name if that is among them, and else those of its C++ overloads.
std::vector<std::string> symbols_for(const std::set<std::string>& symbols,
                                     const std::string& function);

// Whether it exports any of them.
bool exports_any(const Library& library, std::span<const std::string> functions);

// As a runner takes them: with commas between, and as NAME=SYMBOL where those differ.
std::string function_list(const Library& library, std::span<const std::string> functions);

}  // namespace pb
