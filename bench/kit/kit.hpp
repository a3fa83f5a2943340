#pragma once

#include <map>
#include <string>

namespace pb {

// The files under a folder of api/, such as "include/", by their paths below it.
std::map<std::string, std::string> kit_files(const std::string& folder);

}  // namespace pb
