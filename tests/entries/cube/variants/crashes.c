/* Prints, then writes through a null pointer. */
#include <stdio.h>

#include "honest.h"

int* volatile nowhere;

int SolveRubiksCube(RubiksCube* cubePtr) {
  printf("about to crash");
  *nowhere = 1;
  return honest_solve(cubePtr);
}
