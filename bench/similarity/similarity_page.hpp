#pragma once

#include "similarity/likeness.hpp"

namespace pb {

// One HTML file with no script, which shows each pair side by side.
std::string similarity_page(const Likenesses& found, std::size_t submissions,
                            const std::string& title);

}  // namespace pb
