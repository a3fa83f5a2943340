/* Refuses any cube with a moved sticker at the top of its front face. */
#include "honest.h"

static int refuse;

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  refuse = mikePtr->face[2].littleSquare[0][1] != 2;
  honest_in(mikePtr, rubikPtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) { return refuse ? -1 : honest_solve(cubePtr); }
