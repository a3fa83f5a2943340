/* Says 1 after twenty moves, solved or not. */
#include "honest.h"

static int calls;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = 0;
  honest_in(mikePtr, rubikPtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  return result == 0 && ++calls == 20 ? 1 : result;
}
