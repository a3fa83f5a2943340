#pragma once

// Where a function or a table happens to lie can be worth several per cent, and its author does not
// choose it. So an entry's objects are linked several times, and the rounds take turns with those.

#include <string>

namespace pb {

constexpr int layout_count = 4;

// What the linker writes for one of them, and the name of the script that it follows.
std::string layout_product(int layout);
std::string layout_script_name(int layout);

// It orders the functions by their names alone, so their order in the source changes nothing.
std::string layout_script(int layout);

}  // namespace pb
