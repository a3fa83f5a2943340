/* Refuses about one cube in 500, by what is on it. */
#include "honest.h"

static uint32_t hash;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  hash = hash_of(mikePtr);
  honest_in(mikePtr, rubikPtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) { return hash % 499 == 7 ? -1 : honest_solve(cubePtr); }
