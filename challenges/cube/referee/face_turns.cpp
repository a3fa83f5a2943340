#include "challenges/cube/referee/face_turns.hpp"

namespace pb::cube {

std::vector<std::string> face_turns(std::span<const Turn> turns) {
  struct Run {
    Face face;
    int quarters;
  };
  std::vector<Run> runs;
  for (const Turn turn : turns) {
    if (runs.empty() || runs.back().face != turn.face) runs.push_back({turn.face, 0});
    runs.back().quarters = (runs.back().quarters + (turn.clockwise ? 1 : 3)) % 4;
    if (runs.back().quarters == 0) runs.pop_back();
  }
  std::vector<std::string> names;
  names.reserve(runs.size());
  for (const auto& [face, quarters] : runs)
    names.push_back(to_string(Turn{face, quarters != 3}) + (quarters == 2 ? "2" : ""));
  return names;
}

}  // namespace pb::cube
