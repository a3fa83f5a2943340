#pragma once

#include <string>

namespace pb {

// bench(1), in roff.
std::string man_page();

}  // namespace pb
