#pragma once

// Which files of a project the rules apply to.

#include "compile/project.hpp"
#include "rules/mactech.hpp"

namespace pb {

// C++, Rust or assembly, which there is no point in compiling.
bool has_other_languages(const Project& project);

// `expansions` are what the preprocessor made of its units.
mactech::Violations violations_in(const Project& project, std::span<const std::string> expansions);

}  // namespace pb
