#pragma once

// The packages that this process knows: those that came with the bench, and any folder that the
// user has named. They last until it ends.

#include "package/package.hpp"

namespace pb {

using Packages = std::vector<const Package*>;

const Packages& builtin_packages();

// The built-in ones first.
const Packages& known_packages();

// Each that is not built in is read afresh when it is next named.
void forget_packages();

// A built-in's name, or a folder, which is found from `base`. Throws UsageError.
const Package& package_named(const std::string& word, const std::filesystem::path& base = {});

bool is_package_folder(const std::filesystem::path& path);

// What the entries of any known package export.
std::vector<std::string> all_functions();

// Of every known package.
std::vector<Candidate> builtin_entries();

// The first known package's that has one of this name, or null.
const Setting* known_setting(std::string_view name);

// The judge's own clock, and then those of the known packages.
std::vector<std::string> known_clocks();

}  // namespace pb
