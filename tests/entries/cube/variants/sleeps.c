/* Works for 50 microseconds and sleeps for a millisecond in each solve. */
#include <unistd.h>

#include "honest.h"

int SolveRubiksCube(RubiksCube* cubePtr) {
  const int result = honest_solve(cubePtr);
  if (result == 1) {
    burn_microseconds(50);
    usleep(1000);
  }
  return result;
}
