/* arrangements-recursion: fill one place after another, with a flag on each symbol that is in use.
 */
#include <puzzlebench/arrangements.h>
#include <stdlib.h>
#include <string.h>

typedef struct Search {
  const Arrangements* problem;
  uint8_t* symbols; /* sorted, so that equal ones are neighbours */
  uint8_t* used;
  uint8_t* word;
  uint8_t is_last[256];
  ArrangementVisitor visit;
  void* context;
  int64_t visits;
} Search;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

/* Returns nonzero once the visitor has had enough. */
static int extend(Search* s, uint32_t length) {
  const Arrangements* p = s->problem;
  if (length >= p->min_length) {
    ++s->visits;
    if (s->visit(s->context, s->word, length)) return 1;
  }
  if (length == p->max_length) return 0;

  for (uint32_t i = 0; i < p->symbol_count; ++i) {
    if (s->used[i]) continue;
    /* Equal symbols are taken from left to right, or each word would come several times. */
    if (i > 0 && s->symbols[i] == s->symbols[i - 1] && !s->used[i - 1]) continue;
    if (length > 0 && s->is_last[s->word[length - 1]] && !s->is_last[s->symbols[i]]) continue;
    s->word[length] = s->symbols[i];
    s->used[i] = !p->reuse;
    if (extend(s, length + 1)) return 1;
    s->used[i] = 0;
  }
  return 0;
}

static int by_value(const void* a, const void* b) {
  return *(const uint8_t*)a - *(const uint8_t*)b;
}

PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context) {
  if (problem->min_length > problem->max_length) return PB_ILLEGAL;
  const size_t count = problem->symbol_count;
  const size_t longest = problem->reuse && count > 0 ? problem->max_length : count;
  if (problem->min_length > longest) return 0;
  uint8_t* memory = calloc(2 * count + longest + 1, 1);
  if (memory == NULL) return PB_UNSUPPORTED;

  Search s = {problem, memory, memory + count, memory + 2 * count, {0}, visit, context, 0};
  memcpy(s.symbols, problem->symbols, count);
  qsort(s.symbols, count, 1, by_value);
  for (uint32_t i = 0; i < problem->last_count; ++i) s.is_last[problem->last[i]] = 1;
  extend(&s, 0);
  free(memory);
  return s.visits;
}
