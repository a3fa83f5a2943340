#pragma once

#include <vector>

#include "challenges/challenge.hpp"
#include "challenges/cube/case.hpp"

namespace pb::cube {

struct TypedCubes {
  std::vector<Case> cases;
  std::vector<Puzzles::Source> sources;  // one for each case
  std::vector<std::string> notes;
};

// Tells nets, labelled faces, sticker strings, scrambles and titles apart. Throws UsageError.
TypedCubes read_cubes(const TextFile& file);

}  // namespace pb::cube
