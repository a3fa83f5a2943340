/* Allocates until that fails, and uses the result unchecked. */
#include <stdlib.h>

#include "honest.h"

void** volatile hoard;

int SolveRubiksCube(RubiksCube* cubePtr) {
  (void)cubePtr;
  for (;;) {
    void** more = malloc(16 << 20);
    *more = hoard;
    hoard = more;
  }
}
