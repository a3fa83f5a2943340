/* Uses no processor time, and never returns. */
#include <unistd.h>

#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  (void)cubePtr;
  for (;;) pause();
}
