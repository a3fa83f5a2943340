/* Correct, but prints more than a pipe holds. */
#include <stdio.h>

#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  if (result != 0) fprintf(result == 1 ? stdout : stderr, "%5000s\n", "chatter");
  return result;
}
