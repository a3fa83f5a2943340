#pragma once

// Puts what one person sent into one folder of the cache, with its archives opened.

#include <filesystem>
#include <map>
#include <vector>

namespace pb {

// Whether it is an archive, or a folder that has archives and no entry beside them.
bool must_be_opened(const std::filesystem::path& path);

// `files` are as in a Delivery. The same content always gets the same folder, so a command that
// names it works afterwards too. Throws Unpackable, or UsageError if the disk is at fault.
std::filesystem::path gather(const std::map<std::filesystem::path, std::filesystem::path>& files);

// What is in it, sorted and without litter.
std::vector<std::filesystem::path> children_in(const std::filesystem::path& folder);

}  // namespace pb
