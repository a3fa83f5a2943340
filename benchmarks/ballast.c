/* A correct cube entry that does a known amount of extra work in each solve. */
#include "honest.h"
#include "work_percent.h"

/* Far larger than a core's own caches. */
#define TABLE_SIZE (1U << 21)

static uint32_t next[MEMORY_BOUND ? TABLE_SIZE : 1];
static volatile uint32_t position;
static int steps;
static int solving;

int honest_setup(void);

int EntrySetup(void) {
  /* A full-period generator: one cycle through the table, in an order that defeats prefetching. */
  for (uint32_t i = 0; i < sizeof next / sizeof *next; ++i) {
    next[i] = (i * 1664525U + 1013904223U) % TABLE_SIZE;
  }
  steps = (MEMORY_BOUND ? 10 : 160) * work_percent();
  return honest_setup();
}

/* Each step needs the result of the one before. */
static void work(void) {
  uint32_t at = position;
  for (int step = 0; step < steps; ++step) at = MEMORY_BOUND ? next[at] : (at * at) ^ 12345U;
  position = at;
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  if (!solving) work();
  const int result = honest_solve(cubePtr);
  solving = result == 0;
  return result;
}
