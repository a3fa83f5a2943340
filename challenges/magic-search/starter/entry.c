/* Backtracking. It fills the fullest lines first, and tries in each cell only the numbers that
 * leave all its lines able to reach the magic sum. The last cell of a line thus has one choice at
 * most. */
#include <puzzlebench/magic_search.h>
#include <string.h>

/* Each further empty cell multiplies the work by about ten. */
enum { MAX_EMPTY = 17, MAX_ORDER = 8, MAX_CELLS = MAX_ORDER * MAX_ORDER };

/* A row, a column or a diagonal. */
typedef struct Line {
  int missing; /* the magic sum, less the numbers so far */
  int empty;
} Line;

typedef struct Cell {
  int index, line_count;
  Line* lines[4];
} Cell;

typedef struct Search {
  int order, cells, empty;
  Line lines[2 * MAX_ORDER + 2]; /* the rows, the columns, then the diagonals */
  Cell to_fill[MAX_CELLS];
  uint32_t square[MAX_CELLS];
  char used[MAX_CELLS + 1];
  int64_t found, limit, keep;
  uint32_t* kept;
} Search;

static Cell cell_at(Search* s, int index) {
  const int n = s->order, row = index / n, col = index % n;
  Cell cell = {index, 2, {&s->lines[row], &s->lines[n + col], NULL, NULL}};
  if (row == col) cell.lines[cell.line_count++] = &s->lines[2 * n];
  if (row + col == n - 1) cell.lines[cell.line_count++] = &s->lines[2 * n + 1];
  return cell;
}

/* A sign of 1 adds the number to the cell's lines, and -1 takes it back. */
static void tally(const Cell* cell, int number, int sign) {
  for (int i = 0; i < cell->line_count; ++i) {
    cell->lines[i]->missing -= sign * number;
    cell->lines[i]->empty -= sign;
  }
}

/* The weights are steep, so that the cell's fullest line counts most. */
static int urgency(const Cell* cell) {
  int sum = 0;
  for (int i = 0; i < cell->line_count; ++i) sum += 1 << 2 * (MAX_ORDER - cell->lines[i]->empty);
  return sum;
}

/* The order depends only on which cells are full, so it is chosen once, by filling them with 0. */
static void choose_order(Search* s) {
  for (int i = 0; i < s->empty; ++i) {
    int best = i;
    for (int j = i + 1; j < s->empty; ++j) {
      if (urgency(&s->to_fill[j]) > urgency(&s->to_fill[best])) best = j;
    }
    const Cell cell = s->to_fill[best];
    s->to_fill[best] = s->to_fill[i];
    s->to_fill[i] = cell;
    tally(&cell, 0, 1);
  }
  for (int i = 0; i < s->empty; ++i) tally(&s->to_fill[i], 0, -1);
}

static void fill(Search* s, int depth) {
  if (depth == s->empty) {
    if (s->found < s->keep) {
      memcpy(s->kept + s->found * s->cells, s->square, s->cells * sizeof(uint32_t));
    }
    ++s->found;
    return;
  }
  const Cell* cell = &s->to_fill[depth];
  int low = 1, high = s->cells;
  for (int i = 0; i < cell->line_count; ++i) {
    /* Each of the line's other empty cells will add from 1 to `cells`. */
    const int missing = cell->lines[i]->missing, others = cell->lines[i]->empty - 1;
    if (low < missing - others * s->cells) low = missing - others * s->cells;
    if (high > missing - others) high = missing - others;
  }
  for (int number = low; number <= high && s->found < s->limit; ++number) {
    if (s->used[number]) continue;
    s->square[cell->index] = (uint32_t)number;
    s->used[number] = 1;
    tally(cell, number, 1);
    fill(s, depth + 1);
    tally(cell, number, -1);
    s->used[number] = 0;
  }
}

PB_EXPORT int64_t FindMagicSquares(int32_t order, const uint32_t* givens, int64_t limit,
                                   uint32_t* squares, int64_t keep) {
  if (order < 1) return PB_ILLEGAL;
  if (order > MAX_ORDER) return PB_UNSUPPORTED;

  Search s = {.order = order,
              .cells = order * order,
              .limit = limit == 0 ? INT64_MAX : limit,
              .keep = keep,
              .kept = squares};
  const int lines = 2 * order + 2;
  for (int i = 0; i < lines; ++i) s.lines[i] = (Line){order * (s.cells + 1) / 2, order};
  for (int i = 0; i < s.cells; ++i) {
    const Cell cell = cell_at(&s, i);
    const uint32_t given = givens[i];
    if (given == 0) {
      s.to_fill[s.empty++] = cell;
      continue;
    }
    if (given > (uint32_t)s.cells || s.used[given]) return PB_ILLEGAL;
    s.square[i] = given;
    s.used[given] = 1;
    tally(&cell, (int)given, 1);
  }
  /* The search never looks at a line that the givens fill. */
  for (int i = 0; i < lines; ++i) {
    if (s.lines[i].empty == 0 && s.lines[i].missing != 0) return 0;
  }
  if (s.empty > MAX_EMPTY) return PB_UNSUPPORTED;

  choose_order(&s);
  fill(&s, 0);
  return s.found;
}
