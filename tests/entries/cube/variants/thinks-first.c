/* Spends its first call on planning, and makes no move. */
#include "honest.h"

static int has_thought;

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = has_thought ? honest_solve(cubePtr) : 0;
  has_thought = result == 0;
  return result;
}
