#pragma once

// How course systems lay out a class's download. docs/organiser/teaching.md shows each form.

#include <filesystem>
#include <map>
#include <span>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

// What one student or group sent.
struct Delivery {
  std::string name;
  std::optional<HandIn> hand_in;
  std::vector<Sender> senders;
  std::optional<std::string> own_deadline;

  // Where each file or folder lies, by the name that its author gave it. "" is the folder that has
  // them all.
  std::map<std::filesystem::path, std::filesystem::path> files;
};

// The things in a download's folder.
using Children = std::vector<std::filesystem::path>;

// Each takes out of `children` all that its system would have put there. They throw UsageError if a
// file that describes the download is damaged.
std::vector<Delivery> take_moodle(Children& children);
std::vector<Delivery> take_canvas(Children& children);
std::vector<Delivery> take_blackboard(Children& children);
std::vector<Delivery> take_gradescope(Children& children);
std::vector<Delivery> take_clones(Children& children);

// How many characters they all start with, up to and with the last `separator` among those.
std::size_t shared_start(std::span<const std::string> names, char separator);

}  // namespace pb
