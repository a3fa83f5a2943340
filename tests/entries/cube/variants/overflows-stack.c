/* Recurses without end. */
#include "honest.h"

volatile int keep_going = 1;

static int descend(volatile char* above) {
  volatile char frame[3000];
  frame[0] = above[0];
  return keep_going ? descend(frame) + frame[0] : 0;
}

int SolveRubiksCube(RubiksCube* cubePtr) { return descend((char*)cubePtr); }
