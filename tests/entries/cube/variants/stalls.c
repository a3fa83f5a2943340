/* Stalls for 2 ms on one cube in twenty, picked by what is on it. */
#include "honest.h"

static int stall;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  stall = hash_of(mikePtr) % 20 == 0;
  honest_in(mikePtr, rubikPtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  if (stall) burn_microseconds(2000);
  stall = 0;
  return honest_solve(cubePtr);
}
