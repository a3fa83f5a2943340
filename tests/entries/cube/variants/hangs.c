/* Never returns. */
#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  (void)cubePtr;
  for (;;) burn_microseconds(1000);
}
