/* Calls a function that nobody defines, on a path that never runs. */
#include "honest.h"

int forgotten_helper(void);

int SolveRubiksCube(RubiksCube* cubePtr) {
  return cubePtr == NULL ? forgotten_helper() : honest_solve(cubePtr);
}
