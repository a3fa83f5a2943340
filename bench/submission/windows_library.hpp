#pragma once

#include <string_view>

#include "submission/library.hpp"

namespace pb {

// For a file that starts with "MZ". Boost.DLL reads this format on Windows only.
void read_windows_library(std::string_view bytes, Library& library);

}  // namespace pb
