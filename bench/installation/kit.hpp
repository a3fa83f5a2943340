#pragma once

#include "support/files.hpp"

namespace pb {

// The files under a folder of the installed copy of api/, such as "include", by their paths below
// it.
const FileTexts& kit_files(const std::string& folder);

}  // namespace pb
