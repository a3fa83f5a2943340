/* Makes its first move, takes it back, and so on for ever. */
#include "honest.h"

static MikeCube states[2];
static int calls;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = 0;
  states[0] = *mikePtr;
  honest_in(mikePtr, rubikPtr);
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  (void)rubikPtr;
  *mikePtr = states[calls % 2];
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  if (++calls > 1) return 0;
  const int result = honest_solve(cubePtr);
  honest_out(cubePtr, &states[1]);
  return result;
}
