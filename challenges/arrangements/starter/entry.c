/* Grows each word a symbol at a time, by recursion. Equal symbols share one pile, so no word can
 * come twice. */
#include <puzzlebench/arrangements.h>

enum { MAX_LENGTH = 4096 };

typedef struct Pile {
  uint8_t symbol, is_last;
  uint32_t left;
} Pile;

typedef struct Lister {
  const Arrangements* problem;
  ArrangementVisitor visit;
  void* context;
  int64_t visits;
  int pile_count;
  Pile piles[256];
  uint8_t word[MAX_LENGTH];
} Lister;

/* Visits the word so far and all that start with it. Returns 0 once the visitor has said stop. */
static int grow(Lister* l, uint32_t length, int only_last) {
  if (length >= l->problem->min_length) {
    ++l->visits;
    if (l->visit(l->context, l->word, length) != 0) return 0;
  }
  if (length == l->problem->max_length) return 1;
  for (Pile* pile = l->piles; pile < l->piles + l->pile_count; ++pile) {
    if (pile->left == 0 || (only_last && !pile->is_last)) continue;
    l->word[length] = pile->symbol;
    --pile->left;
    if (!grow(l, length + 1, pile->is_last)) return 0;
    ++pile->left;
  }
  return 1;
}

PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context) {
  if (problem->min_length > problem->max_length) return PB_ILLEGAL;
  const uint32_t supply =
      problem->reuse && problem->symbol_count > 0 ? UINT32_MAX : problem->symbol_count;
  if (problem->min_length > supply) return 0;
  if (problem->max_length > MAX_LENGTH && supply > MAX_LENGTH) return PB_UNSUPPORTED;

  uint32_t copies[256] = {0};
  uint8_t is_last[256] = {0};
  for (uint32_t i = 0; i < problem->symbol_count; ++i) ++copies[problem->symbols[i]];
  for (uint32_t i = 0; i < problem->last_count; ++i) is_last[problem->last[i]] = 1;

  Lister l = {.problem = problem, .visit = visit, .context = context};
  for (int symbol = 0; symbol < 256; ++symbol) {
    if (copies[symbol] == 0) continue;
    const uint32_t left = problem->reuse ? UINT32_MAX : copies[symbol];
    l.piles[l.pile_count++] = (Pile){(uint8_t)symbol, is_last[symbol], left};
  }
  grow(&l, 0, 0);
  return l.visits;
}
