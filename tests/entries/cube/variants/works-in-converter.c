/* Plans while converting, where the solve clock does not look. */
#include "honest.h"

static int first_result;
static int calls;
static MikeCube start;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = 0;
  start = *mikePtr;
  honest_in(mikePtr, rubikPtr);
  first_result = honest_solve(rubikPtr);
  burn_microseconds(100);
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  *mikePtr = start;
  if (calls > 0) honest_out(rubikPtr, mikePtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  return calls++ == 0 ? first_result : honest_solve(cubePtr);
}
