#pragma once

// The boards are rendered when they change, and not for each of their readers.

#include "serve/live.hpp"

namespace pb {

void publish(Live& live);

// As it would be if it were not frozen.
std::string organisers_board(Live& live);

}  // namespace pb
