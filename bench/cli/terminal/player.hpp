#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <string>

#include "record/picture.hpp"

namespace pb {

struct Playback {
  std::function<std::string(const Frame&)> draw;  // always the same number of lines
  std::chrono::milliseconds delay;
  bool playing = false;  // at the start; a player that starts so also ends by itself
};

// Shows one frame at a time on the terminal that stdout is. Keys step and play, if stdin is a
// terminal too. Returns false if the user quit.
bool play(std::span<const Frame> frames, Playback playback);

}  // namespace pb
