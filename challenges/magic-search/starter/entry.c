/* Backtracking. It fills the fullest lines first, and tries
 * in each cell only the numbers that leave all its lines
 * able to reach the magic sum. The last cell of a line thus
 * has one choice at most. */
#include <puzzlebench/magic_search.h>
#include <string.h>

/* Each further empty cell multiplies the work by about
 * ten. */
enum { MAX_EMPTY = 17 };
enum { MAX_ORDER = 8, MAX_CELLS = MAX_ORDER * MAX_ORDER };

/* A line is a row, a column or a diagonal. */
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
  /* The rows come first, then the columns and diagonals. */
  Line lines[2 * MAX_ORDER + 2];
  Cell to_fill[MAX_CELLS];
  uint32_t square[MAX_CELLS];
  char used[MAX_CELLS + 1];
  int64_t found, limit, keep;
  uint32_t* kept;
} Search;

static void add_line(Cell* cell, Line* line) {
  cell->lines[cell->line_count++] = line;
}

static Cell cell_at(Search* s, int index) {
  const int n = s->order, row = index / n, col = index % n;
  Line* diagonals = &s->lines[2 * n];
  Cell cell = {0};
  cell.index = index;
  add_line(&cell, &s->lines[row]);
  add_line(&cell, &s->lines[n + col]);
  if (row == col) add_line(&cell, &diagonals[0]);
  if (row + col == n - 1) add_line(&cell, &diagonals[1]);
  return cell;
}

/* A sign of 1 adds the number to the cell's lines, and -1
 * takes it back. */
static void tally(const Cell* cell, int number, int sign) {
  int i;
  for (i = 0; i < cell->line_count; ++i) {
    cell->lines[i]->missing -= sign * number;
    cell->lines[i]->empty -= sign;
  }
}

/* The weights are steep, so that the cell's fullest line
 * counts most. */
static int urgency(const Cell* cell) {
  int sum = 0, i;
  for (i = 0; i < cell->line_count; ++i) {
    sum += 1 << 2 * (MAX_ORDER - cell->lines[i]->empty);
  }
  return sum;
}

/* The order depends only on which cells are full, so it is
 * chosen once, by filling them with 0. */
static void choose_order(Search* s) {
  Cell *cells = s->to_fill, cell;
  int i, j;
  for (i = 0; i < s->empty; ++i) {
    int best = i;
    for (j = i + 1; j < s->empty; ++j) {
      if (urgency(&cells[j]) > urgency(&cells[best])) {
        best = j;
      }
    }
    cell = cells[best];
    cells[best] = cells[i];
    cells[i] = cell;
    tally(&cell, 0, 1);
  }
  for (i = 0; i < s->empty; ++i) tally(&cells[i], 0, -1);
}

static void record_square(Search* s) {
  if (s->found < s->keep) {
    memcpy(s->kept + s->found * s->cells, s->square,
           s->cells * sizeof(uint32_t));
  }
  ++s->found;
}

static void fill(Search* s, int depth) {
  const Cell* cell = &s->to_fill[depth];
  int low = 1, high = s->cells, number, i;
  if (depth == s->empty) {
    record_square(s);
    return;
  }
  for (i = 0; i < cell->line_count; ++i) {
    /* Each of the line's other empty cells will add from 1
     * to `cells`. */
    const int missing = cell->lines[i]->missing;
    const int others = cell->lines[i]->empty - 1;
    const int least = missing - others * s->cells;
    const int most = missing - others;
    if (low < least) low = least;
    if (high > most) high = most;
  }
  for (number = low; number <= high; ++number) {
    if (s->found >= s->limit) return;
    if (s->used[number]) continue;
    s->square[cell->index] = (uint32_t)number;
    s->used[number] = 1;
    tally(cell, number, 1);
    fill(s, depth + 1);
    tally(cell, number, -1);
    s->used[number] = 0;
  }
}

/* Returns 0 if a given is too large, or comes twice. */
static int place_givens(Search* s, const uint32_t* givens) {
  int i;
  for (i = 0; i < s->cells; ++i) {
    const Cell cell = cell_at(s, i);
    const uint32_t given = givens[i];
    if (given == 0) {
      s->to_fill[s->empty++] = cell;
      continue;
    }
    if (given > (uint32_t)s->cells) return 0;
    if (s->used[given]) return 0;
    s->square[i] = given;
    s->used[given] = 1;
    tally(&cell, (int)given, 1);
  }
  return 1;
}

static int64_t run(Search* s, const uint32_t* givens) {
  const int lines = 2 * s->order + 2;
  int i;
  for (i = 0; i < lines; ++i) {
    s->lines[i].missing = s->order * (s->cells + 1) / 2;
    s->lines[i].empty = s->order;
  }
  if (!place_givens(s, givens)) return PB_ILLEGAL;
  /* The search never looks at a line that the givens
   * fill. */
  for (i = 0; i < lines; ++i) {
    const Line* line = &s->lines[i];
    if (line->empty == 0 && line->missing != 0) return 0;
  }
  if (s->empty > MAX_EMPTY) return PB_UNSUPPORTED;

  choose_order(s);
  fill(s, 0);
  return s->found;
}

PB_EXPORT int64_t FindMagicSquares(int32_t order,
                                   const uint32_t* givens,
                                   int64_t limit,
                                   uint32_t* squares,
                                   int64_t keep) {
  Search s = {0};
  if (order < 1) return PB_ILLEGAL;
  if (order > MAX_ORDER) return PB_UNSUPPORTED;

  s.order = order;
  s.cells = order * order;
  s.limit = limit == 0 ? INT64_MAX : limit;
  s.keep = keep;
  s.kept = squares;
  return run(&s, givens);
}
