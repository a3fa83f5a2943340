#pragma once

#include <filesystem>

namespace pb {

// A folder of this name in the user's cache, which it makes if need be. Whatever is in it may be
// deleted between runs. Throws UsageError if there is nowhere to write.
std::filesystem::path cache_folder(const char* name);

}  // namespace pb
