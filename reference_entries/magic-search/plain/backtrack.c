#include <puzzlebench/magic_search.h>
#include <string.h>

#include "method.h"

/* It gives up on a larger square, and after placing this many numbers: a few seconds' work. */
#define MOST_ORDER 8
#define MOST_CELLS (MOST_ORDER * MOST_ORDER)
#define MOST_PLACINGS 400000000

/* Longer lines end later, so every method needs more givens from order 5 on. */
#define MOST_EMPTY_IN_LONG_LINES 14

typedef struct Step {
  int cell;
  int ends_row; /* no later step is in its row */
  int ends_column;
  int ends_diagonal; /* the one that falls to the right */
  int ends_other_diagonal;
} Step;

typedef struct Search {
  int order;
  uint32_t magic_sum;
  uint32_t square[MOST_CELLS];
  uint8_t used[MOST_CELLS + 1];
  Step steps[MOST_CELLS];
  int step_count;
  int64_t placings;
  int64_t found;
  int64_t limit;
  uint32_t* kept;
  int64_t keep;
} Search;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

void reading_order(int order, int* cells) {
  for (int cell = 0; cell < order * order; ++cell) cells[cell] = cell;
}

static int adds_up(const Search* s, int first, int stride) {
  uint32_t sum = 0;
  for (int i = 0; i < s->order; ++i) sum += s->square[first + i * stride];
  return sum == s->magic_sum;
}

static int is_magic(const Search* s) {
  const int n = s->order;
  for (int i = 0; i < n; ++i) {
    if (!adds_up(s, i * n, 1) || !adds_up(s, i, n)) return 0;
  }
  return adds_up(s, 0, n + 1) && adds_up(s, n - 1, n - 1);
}

static void fill(Search* s, int depth) {
  const int n = s->order;
  if (depth == s->step_count) {
    if (!is_magic(s)) return;
    if (s->found < s->keep) memcpy(s->kept + s->found * n * n, s->square, sizeof(uint32_t) * n * n);
    ++s->found;
    return;
  }
  const Step step = s->steps[depth];
  for (int number = 1; number <= n * n; ++number) {
    if (s->used[number]) continue;
    if (s->found == s->limit || ++s->placings > MOST_PLACINGS) return;
    s->square[step.cell] = number;
    if (step.ends_row && !adds_up(s, step.cell / n * n, 1)) continue;
    if (step.ends_column && !adds_up(s, step.cell % n, n)) continue;
    if (step.ends_diagonal && !adds_up(s, 0, n + 1)) continue;
    if (step.ends_other_diagonal && !adds_up(s, n - 1, n - 1)) continue;
    s->used[number] = 1;
    fill(s, depth + 1);
    s->used[number] = 0;
  }
}

static void plan_steps(Search* s) {
  const int n = s->order;
  int cells[MOST_CELLS];
  method.order_cells(n, cells);
  for (int i = 0; i < n * n; ++i) {
    if (s->square[cells[i]] != 0) continue;
    const int row = cells[i] / n;
    const int column = cells[i] % n;
    for (Step* earlier = s->steps; earlier != s->steps + s->step_count; ++earlier) {
      if (earlier->cell / n == row) earlier->ends_row = 0;
      if (earlier->cell % n == column) earlier->ends_column = 0;
      if (row == column) earlier->ends_diagonal = 0;
      if (row + column == n - 1) earlier->ends_other_diagonal = 0;
    }
    s->steps[s->step_count++] = (Step){cells[i], method.checks_rows, method.checks_columns,
                                       method.checks_diagonals && row == column,
                                       method.checks_diagonals && row + column == n - 1};
  }
}

PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep) {
  if (order < 1) return PB_ILLEGAL;
  if (order > MOST_ORDER) return PB_UNSUPPORTED;
  const uint32_t cells = order * order;
  Search s = {.order = order,
              .magic_sum = order * (cells + 1) / 2,
              .limit = limit == 0 ? INT64_MAX : limit,
              .kept = squares,
              .keep = keep};
  for (uint32_t cell = 0; cell < cells; ++cell) {
    const uint32_t given = s.square[cell] = givens[cell];
    if (given > cells || (given != 0 && s.used[given])) return PB_ILLEGAL;
    s.used[given] = 1;
  }
  plan_steps(&s);
  if (s.step_count > method.most_empty || (order > 4 && s.step_count > MOST_EMPTY_IN_LONG_LINES))
    return PB_UNSUPPORTED;
  fill(&s, 0);
  return s.placings > MOST_PLACINGS ? PB_UNSUPPORTED : s.found;
}
