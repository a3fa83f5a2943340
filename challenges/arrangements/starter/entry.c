/* Grows each word a symbol at a time, by recursion. Equal
 * symbols share one pile, so no word can come twice. */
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

/* Visits the word so far and all that start with it.
 * Returns 0 once the visitor has said stop. */
static int grow(Lister* l, uint32_t length, int only_last) {
  Pile* pile = l->piles;
  if (length >= l->problem->min_length) {
    ++l->visits;
    if (l->visit(l->context, l->word, length)) return 0;
  }
  if (length == l->problem->max_length) return 1;
  for (; pile < l->piles + l->pile_count; ++pile) {
    if (pile->left == 0) continue;
    if (only_last && !pile->is_last) continue;
    l->word[length] = pile->symbol;
    --pile->left;
    if (!grow(l, length + 1, pile->is_last)) return 0;
    ++pile->left;
  }
  return 1;
}

static void make_piles(Lister* l) {
  const Arrangements* p = l->problem;
  uint32_t copies[256] = {0};
  uint8_t is_last[256] = {0};
  uint32_t i, symbol;
  for (i = 0; i < p->symbol_count; ++i) {
    ++copies[p->symbols[i]];
  }
  for (i = 0; i < p->last_count; ++i) {
    is_last[p->last[i]] = 1;
  }
  for (symbol = 0; symbol < 256; ++symbol) {
    Pile* pile;
    if (copies[symbol] == 0) continue;
    pile = &l->piles[l->pile_count++];
    pile->symbol = (uint8_t)symbol;
    pile->is_last = is_last[symbol];
    pile->left = p->reuse ? UINT32_MAX : copies[symbol];
  }
}

PB_EXPORT int64_t
ListArrangements(const Arrangements* problem,
                 ArrangementVisitor visit, void* context) {
  Lister l = {0};
  uint32_t supply = problem->symbol_count;
  if (problem->reuse && supply > 0) supply = UINT32_MAX;
  if (problem->min_length > problem->max_length) {
    return PB_ILLEGAL;
  }
  if (problem->min_length > supply) return 0;
  if (problem->max_length > MAX_LENGTH &&
      supply > MAX_LENGTH) {
    return PB_UNSUPPORTED;
  }

  l.problem = problem;
  l.visit = visit;
  l.context = context;
  make_piles(&l);
  grow(&l, 0, 0);
  return l.visits;
}
