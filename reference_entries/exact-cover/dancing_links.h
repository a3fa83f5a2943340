/* Knuth's dancing links, with colours. */
#ifndef DANCING_LINKS_H
#define DANCING_LINKS_H

#include <puzzlebench/exact_cover.h>

/* Takes the first `keep` solutions, numbered from 0, each as a list of options. */
typedef struct Keeper {
  int64_t keep;
  void (*write)(void* context, int64_t number, const uint32_t* options, uint32_t count);
  void* context;
} Keeper;

/* Which item to cover next. */
typedef enum Branching {
  FEWEST_OPTIONS,
  /* The fewest options for each dead end that the item has caused. That keeps a search with the
   * hard part of a large puzzle. */
  FEWEST_OPTIONS_PER_FAILURE
} Branching;

/* Returns what SolveExactCover returns, or PB_UNSUPPORTED if memory runs out. */
int64_t dance(const ExactCover* problem, Branching branching, int64_t limit, const Keeper* keeper);

#endif
