#pragma once

#include "package/package.hpp"

namespace pb {

// The files that contestants may have, by their paths. Throws PackageError if the package cannot be
// judged without its secrets.
FileTexts public_files(const Package& package);

// A first entry whose source has this extension, by its files' names. Empty if the package has
// none.
FileTexts starter_sources(const Package& package, const std::string& extension);

// The text of statement.md, or else the summary.
std::string statement_of(const Package& package);

}  // namespace pb
