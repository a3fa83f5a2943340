// What the bench calls, apart from the converters. The first call plans, and each call turns.
#include "entry.hpp"

#include <puzzlebench/cube.h>

#include "laws.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT size_t RubiksCubeSize() { return sizeof(RubiksCube); }

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) {
  RubiksCube& cube = *cubePtr;
  if (cube.played == 0) {
    if (!cubies::is_legal(cube.now)) return PB_ILLEGAL;
    cube.plan = cubies::solve(cube.now);
  }
  if (cube.played < cube.plan.size())
    cube.now = cube.now.then(cubies::turn_cubes[cube.plan[cube.played++]]);
  return cube.played == cube.plan.size();
}
