/* Correct, but aborts if the bench breaks a promise about its storage or order. */
#include <stdlib.h>

#include "honest.h"

static RubiksCube* storage;
static int setups;
static int solving;

int EntrySetup(void) { return setups++; }

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  for (size_t i = 0; storage == NULL && i < honest_size(); ++i) {
    if (((const char*)rubikPtr)[i] != 0) abort();
  }
  if (storage == NULL) storage = rubikPtr;
  if (rubikPtr != storage || (uintptr_t)rubikPtr % 64 != 0 || solving || setups != 1) abort();
  solving = 1;
  honest_in(mikePtr, rubikPtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  if (cubePtr != storage || !solving) abort();
  const int result = honest_solve(cubePtr);
  solving = result == 0;
  return result;
}
