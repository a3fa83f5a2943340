/* Makes two moves in a call. */
#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  return result != 0 ? result : honest_solve(cubePtr);
}
