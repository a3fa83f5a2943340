/* Traps on every floating-point exception and rounds upward, and checks that both last. */
#include <fenv.h>
#include <stdlib.h>

#include "honest.h"

static int traps;

int EntrySetup(void) {
  feenableexcept(FE_ALL_EXCEPT);
  traps = fegetexcept();
  return fesetround(FE_UPWARD);
}

void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  if (fegetround() != FE_UPWARD || fegetexcept() != traps) abort();
  honest_in(mikePtr, rubikPtr);
}
