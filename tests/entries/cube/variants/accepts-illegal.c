/* Calls an unsolvable cube solved. */
#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) { return honest_solve(cubePtr) != 0; }
