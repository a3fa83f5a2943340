// The file that an entry's generator wrote, linked into its library.
#pragma once

#include <cstdint>

extern "C" [[gnu::visibility("hidden")]] const std::uint8_t embedded_tables[];

namespace cubies {

// Reads every page of the tables, so that no solve takes a page fault.
void page_in_tables();

}  // namespace cubies
