/* Writes one byte past its storage, short of the guard page. */
#include "honest.h"

size_t RubiksCubeSize(void) { return honest_size() | 1; }

int SolveRubiksCube(RubiksCube* cubePtr) {
  ((char*)cubePtr)[RubiksCubeSize()] = 0;
  return honest_solve(cubePtr);
}
