#pragma once

#include <string>

namespace pb {

// The seccomp program that the Windows runner installs once Wine is up, and before it loads a DLL.
const std::string& wine_filter();

}  // namespace pb
