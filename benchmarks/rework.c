/* cube-layers, solving some of its cubes twice: ordinary code, slowed by a known amount. */
#include <stdlib.h>
#include <string.h>

#include "honest.h"
#include "work_percent.h"

static RubiksCube* spare;
static int solving;
static int extra_percent;
static int owed;

int EntrySetup(void) {
  extra_percent = work_percent() - 100;
  spare = malloc(honest_size());
  return spare == NULL;
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  if (!solving && (owed += extra_percent) >= 100) {
    owed -= 100;
    memcpy(spare, cubePtr, honest_size());
    while (honest_solve(spare) == 0) {
    }
  }
  const int result = honest_solve(cubePtr);
  solving = result == 0;
  return result;
}
