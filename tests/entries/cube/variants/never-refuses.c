/* Goes on for ever with an unsolvable cube. */
#include "honest.h"

static int stuck;

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = stuck ? 0 : honest_solve(cubePtr);
  stuck |= result == -1;
  return stuck ? 0 : result;
}
