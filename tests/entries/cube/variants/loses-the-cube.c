/* Converts back with two stickers of the back face swapped. */
#include "honest.h"

void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  honest_out(rubikPtr, mikePtr);
  CubeSide* back = &mikePtr->face[5];
  const char first = back->littleSquare[0][0];
  back->littleSquare[0][0] = back->littleSquare[2][2];
  back->littleSquare[2][2] = first;
}
