/* Prints for ever. */
#include <stdio.h>

#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  (void)cubePtr;
  for (;;) printf("%100000s\n", "flood");
}
