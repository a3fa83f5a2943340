/* Ends a solve with a value that the ABI does not have. */
#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  return result == 1 ? 2 : result;
}
