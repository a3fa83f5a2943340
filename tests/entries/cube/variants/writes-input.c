/* Uses its input as scratch space. */
#include "honest.h"

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  honest_in(mikePtr, rubikPtr);
  paint_solved(mikePtr);
}
