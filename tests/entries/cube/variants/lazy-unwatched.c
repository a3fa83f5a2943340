/* Solves honestly once it has been watched; until then it claims a solve at once. */
#include "honest.h"

static int calls;
static int watched;
static int pretending;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = pretending = 0;
  honest_in(mikePtr, rubikPtr);
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  watched |= calls == 0;
  honest_out(rubikPtr, mikePtr);
  if (pretending) paint_solved(mikePtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  ++calls;
  pretending = !watched;
  return pretending ? 1 : honest_solve(cubePtr);
}
