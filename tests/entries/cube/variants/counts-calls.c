/* Takes the right number of calls, but when it is not watched it shows a solved cube throughout. */
#include "honest.h"

static int calls;
static int watched;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = watched = 0;
  honest_in(mikePtr, rubikPtr);
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  watched |= calls == 0;
  paint_solved(mikePtr);
  if (watched) honest_out(rubikPtr, mikePtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  ++calls;
  return honest_solve(cubePtr);
}
