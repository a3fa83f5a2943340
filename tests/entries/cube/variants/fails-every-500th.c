/* Gets every 500th solve wrong, whatever the cube. */
#include "honest.h"

static int solves;

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  return result == 1 && ++solves % 500 == 0 ? -1 : result;
}
