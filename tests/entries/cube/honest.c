#include "honest.h"

#include <string.h>
#include <time.h>

#define UNLESS_OVERRIDDEN __attribute__((weak))

UNLESS_OVERRIDDEN void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  honest_in(mikePtr, rubikPtr);
}

UNLESS_OVERRIDDEN void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  honest_out(rubikPtr, mikePtr);
}

UNLESS_OVERRIDDEN int SolveRubiksCube(RubiksCube* cubePtr) { return honest_solve(cubePtr); }

UNLESS_OVERRIDDEN size_t RubiksCubeSize(void) { return honest_size(); }

void paint_solved(MikeCube* mike) {
  for (int face = 0; face < 6; ++face) memset(&mike->face[face], face, sizeof(CubeSide));
}

uint32_t hash_of(const MikeCube* mike) {
  uint32_t hash = 0;
  for (size_t i = 0; i < sizeof *mike; ++i) hash = hash * 31 + ((const unsigned char*)mike)[i];
  return hash >> 4;
}

static long microseconds_used(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

void burn_microseconds(long microseconds) {
  const long end = microseconds_used() + microseconds;
  while (microseconds_used() < end) {
  }
}
