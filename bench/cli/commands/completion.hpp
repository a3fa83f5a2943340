#pragma once

#include <span>
#include <string>

namespace pb {

// For the shells' scripts in packaging/. `words` follow the program's name, and the last is the one
// being typed. Gives what it could become, one to a line; with nothing, the shell offers files.
std::string completions(std::span<const std::string> words);

}  // namespace pb
