#pragma once

#include "support/text_file.hpp"

namespace pb::exact_cover {

// The file's lines, less Knuth's comments, which start with a bar, and those after a #. A name may
// have a # in it too, as C# and #1 do. Throws UsageError.
std::vector<Line> content_of(const TextFile& file);

}  // namespace pb::exact_cover
