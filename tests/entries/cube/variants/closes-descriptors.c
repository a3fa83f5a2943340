/* Closes everything. */
#include <unistd.h>

#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  for (int fd = 0; fd < 16; ++fd) close(fd);
  return honest_solve(cubePtr);
}
