/* Solves on a second thread. */
#include <pthread.h>

#include "honest.h"

static int result;

static void* work(void* cube) {
  result = honest_solve(cube);
  return NULL;
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  pthread_t thread;
  if (pthread_create(&thread, NULL, work, cubePtr) != 0) return 5;
  pthread_join(thread, NULL);
  return result;
}
