#pragma once

// Source code that was written on Windows or a Mac.

#include <optional>

#include "compile/project.hpp"
#include "support/files.hpp"

namespace pb {

// The project with each #include that Linux would not find spelt as its file is: Util.h may be
// util.h or util-1.h, in any folder. `headers` are those that the bench supplies. No line moves.
Project with_mended_includes(Project project, const FileTexts& headers);

// Flags that give Microsoft's keywords their meaning, for those that the project uses.
std::vector<std::string> microsoft_keyword_flags(const Project& project);

// What to do instead, if this header belongs to another system.
std::optional<std::string> remedy_for_header(std::string_view header);

}  // namespace pb
