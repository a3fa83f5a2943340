/* Writes one byte past the MikeCube. */
#include "honest.h"

volatile size_t past_the_end = sizeof(MikeCube);

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  honest_out(rubikPtr, mikePtr);
  ((char*)mikePtr)[past_the_end] = 0;
}
