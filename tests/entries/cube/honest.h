/* A correct solver for the test entries to build on. */
#ifndef TESTS_HONEST_H
#define TESTS_HONEST_H

#include <puzzlebench/cube.h>

typedef struct RubiksCube RubiksCube;
PB_CUBE_PROTOTYPES;

PB_C_LINKAGE void honest_in(MikeCube* mike, RubiksCube* cube);
PB_C_LINKAGE void honest_out(RubiksCube* cube, MikeCube* mike);
PB_C_LINKAGE int honest_solve(RubiksCube* cube);
PB_C_LINKAGE size_t honest_size(void);

PB_C_LINKAGE uint32_t hash_of(const MikeCube* mike);

/* Paints a solved cube. */
PB_C_LINKAGE void paint_solved(MikeCube* mike);

/* Uses this much processor time. */
PB_C_LINKAGE void burn_microseconds(long microseconds);

#endif
