#pragma once

#include <vector>

#include "challenges/common/definition.hpp"
#include "challenges/cube/referee/puzzle.hpp"

namespace pb::cube {

struct TypedCubes {
  std::vector<Puzzle> cases;
  std::vector<CaseSource> sources;  // one for each case
  std::vector<std::string> notes;
};

// Tells nets, labelled faces, sticker strings, scrambles and titles apart. Throws UsageError.
TypedCubes read_cubes(const TextFile& file);

}  // namespace pb::cube
