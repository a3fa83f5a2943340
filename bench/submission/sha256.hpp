#pragma once

#include <string>
#include <string_view>

namespace pb {

// In hexadecimal.
std::string sha256(std::string_view bytes);

}  // namespace pb
