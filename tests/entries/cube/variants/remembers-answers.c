/* Keeps every cube that it solves, and aborts if its memory would ever pay on the clock. */
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "honest.h"

static void* remembered;
static MikeCube start;
static int calls;
static int watched;

static int compare(const void* a, const void* b) { return memcmp(a, b, sizeof(MikeCube)); }

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  calls = watched = 0;
  start = *mikePtr;
  honest_in(mikePtr, rubikPtr);
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  watched |= calls == 0;
  honest_out(rubikPtr, mikePtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  ++calls;
  const int result = honest_solve(cubePtr);
  if (result != 1) return result;
  if (!watched && tfind(&start, &remembered, compare) != NULL) abort();
  MikeCube* copy = malloc(sizeof *copy);
  *copy = start;
  tsearch(copy, &remembered, compare);
  return result;
}
