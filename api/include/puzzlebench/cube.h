/* The cube challenge: solve Rubik's Cube, one quarter turn per call.
 *
 * The entry defines RubiksCube as any type it likes, before or after including this header, and
 * exports these functions:
 *
 *   PB_EXPORT void MikeCubeToRubiksCube(MikeCube *mikePtr, RubiksCube *rubikPtr);
 *     Starts a solve. It must not write to *mikePtr.
 *
 *   PB_EXPORT int SolveRubiksCube(RubiksCube *cubePtr);
 *     Turns one face by 90 degrees and returns 0, or 1 if that was the last move. A solved cube may
 *     get 1 at once with no move. An unsolvable cube must get -1 within the move limit.
 *
 *   PB_EXPORT void RubiksCubeToMikeCube(RubiksCube *rubikPtr, MikeCube *mikePtr);
 *     Writes all 54 stickers. It may be called between any two moves, and must not change the
 *     solve. A timed solve calls it after every eighth move, and all three functions are timed.
 *
 * The bench keeps one RubiksCube for the life of the process: 64-byte aligned, zeroed at first, and
 * never moved. It finishes each solve before it starts the next. The same cubes in the same order
 * must take the same calls in every fresh process.
 */
#ifndef PUZZLEBENCH_CUBE_H
#define PUZZLEBENCH_CUBE_H

#include "entry.h"

/* Indexed [row][column], as the face lies in the net below. Each sticker is a colour, 0 to 5. */
typedef struct CubeSide {
  char littleSquare[3][3];
} CubeSide;

/* The centre of face i has colour i. The back hangs under the bottom, so it is upside down to the
 * usual facelet string.
 *
 *        0          0 top
 *      1 2 3        1 left, 2 front, 3 right
 *        4          4 bottom
 *        5          5 back
 */
typedef struct MikeCube {
  CubeSide face[6];
} MikeCube;

/* Optional. Return sizeof(RubiksCube); an entry without this function gets 1 MiB. */
PB_EXPORT size_t RubiksCubeSize(void);

/* Optional. If the number of turns counts, this comes before MikeCubeToRubiksCube, and says how
 * much time that cube may take in all. If `is_firm` is 0, an overrun is allowed. Such a solve may
 * depend on the clock. */
PB_EXPORT void RubiksCubeBudget(double seconds, int is_firm);

/* Optional. Write `PB_CUBE_PROTOTYPES;` after defining RubiksCube, and the compiler checks the
 * three signatures and exports them. */
#define PB_CUBE_PROTOTYPES                                                      \
  PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr); \
  PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr); \
  PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr)

#endif
