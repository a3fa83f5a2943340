/* exact-cover-dlx: Knuth's dancing links, with colours. The search is in dancing_links.c. */
#include <puzzlebench/exact_cover.h>

#include "dancing_links.h"

typedef struct Output {
  uint32_t* solutions;
  size_t solution_words;
} Output;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static void write_solution(void* context, int64_t number, const uint32_t* options, uint32_t count) {
  const Output* output = context;
  uint32_t* solution = output->solutions + number * output->solution_words;
  solution[0] = count;
  for (uint32_t i = 0; i < count; ++i) solution[i + 1] = options[i];
}

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  Output output = {solutions, (size_t)problem->primary_items + 1};
  return dance(problem, FEWEST_OPTIONS, limit, &(Keeper){keep, write_solution, &output});
}
