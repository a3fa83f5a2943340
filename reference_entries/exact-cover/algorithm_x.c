/* exact-cover-algorithm-x: Knuth's Algorithm X on a matrix of 0s and 1s, as it is done on paper.
 *
 * A row is an option and a column an item. Take the column with the fewest 1s. For each row with a
 * 1 there, choose that row, delete its columns and every row that shares one, and solve what is
 * left. The matrix itself never changes: what is left is a list of rows and a list of columns. */
#include <puzzlebench/exact_cover.h>
#include <stdlib.h>
#include <string.h>

/* It gives up on a larger matrix, and after looking at this many cells: a few seconds' work. */
#define MOST_CELLS 4000000
#define MOST_LOOKS 3000000000U

typedef struct List {
  uint32_t* numbers;
  uint32_t count;
} List;

typedef struct Search {
  const ExactCover* problem;
  size_t width;
  unsigned char* matrix;
  uint32_t* solution; /* how many rows are chosen, then those rows */
  int64_t found;
  int64_t limit;
  uint32_t* kept;
  int64_t keep;
  uint64_t looks;
} Search;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static int cell(const Search* s, uint32_t row, uint32_t column) {
  return s->matrix[row * s->width + column];
}

static int is_over(const Search* s) {
  return (s->limit != 0 && s->found == s->limit) || s->looks > MOST_LOOKS;
}

static uint32_t sparsest_column(const Search* s, List rows, List columns) {
  uint32_t best = 0;
  uint32_t fewest = UINT32_MAX;
  for (uint32_t c = 0; c < columns.count && fewest > 0; ++c) {
    uint32_t ones = 0;
    for (uint32_t r = 0; r < rows.count; ++r) ones += cell(s, rows.numbers[r], columns.numbers[c]);
    if (ones < fewest) {
      fewest = ones;
      best = columns.numbers[c];
    }
  }
  return best;
}

static int rows_clash(const Search* s, uint32_t chosen, uint32_t other) {
  const ExactCover* p = s->problem;
  for (uint32_t at = p->option_start[chosen]; at < p->option_start[chosen + 1]; ++at) {
    if (cell(s, other, p->items[at])) return 1;
  }
  return 0;
}

/* `columns` holds the primary ones only. The smaller lists go right behind these. */
static void search(Search* s, List rows, List columns) {
  if (columns.count == 0) {
    if (s->found < s->keep) {
      memcpy(s->kept + s->found * (s->problem->primary_items + 1), s->solution,
             (s->solution[0] + 1) * sizeof *s->solution);
    }
    ++s->found;
    return;
  }
  const uint32_t column = sparsest_column(s, rows, columns);
  s->looks += (uint64_t)(rows.count + 8) * (columns.count + 8);

  for (uint32_t r = 0; r < rows.count && !is_over(s); ++r) {
    const uint32_t row = rows.numbers[r];
    if (!cell(s, row, column)) continue;
    List rows_left = {rows.numbers + rows.count, 0};
    List columns_left = {columns.numbers + columns.count, 0};
    for (uint32_t i = 0; i < rows.count; ++i) {
      if (!rows_clash(s, row, rows.numbers[i]))
        rows_left.numbers[rows_left.count++] = rows.numbers[i];
    }
    for (uint32_t i = 0; i < columns.count; ++i) {
      if (!cell(s, row, columns.numbers[i]))
        columns_left.numbers[columns_left.count++] = columns.numbers[i];
    }
    s->looks += (uint64_t)rows.count * 8;
    s->solution[++s->solution[0]] = row;
    search(s, rows_left, columns_left);
    --s->solution[0];
  }
}

/* Returns 0, or why the matrix cannot be made. */
static int fill_matrix(Search* s) {
  const ExactCover* p = s->problem;
  int coloured = 0;
  for (uint32_t row = 0; row < p->options; ++row) {
    for (uint32_t at = p->option_start[row]; at < p->option_start[row + 1]; ++at) {
      const uint32_t item = p->items[at];
      if (item >= s->width || cell(s, row, item)) return PB_ILLEGAL;
      if (p->colours != NULL && p->colours[at] != 0) {
        if (item < p->primary_items) return PB_ILLEGAL;
        coloured = 1;
      }
      s->matrix[row * s->width + item] = 1;
    }
  }
  return coloured ? PB_UNSUPPORTED : 0;
}

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  const size_t width = (size_t)problem->primary_items + problem->secondary_items;
  const size_t height = problem->options;
  if (width + 1 > MOST_CELLS / (height + 1)) return PB_UNSUPPORTED;

  /* Each level of the search deletes at least one row and one column. */
  const size_t levels = 1 + (width < height ? width : height);
  Search s = {.problem = problem,
              .width = width,
              .matrix = calloc(width * height + 1, 1),
              .solution = calloc(levels, sizeof(uint32_t)),
              .limit = limit,
              .kept = solutions,
              .keep = keep};
  const List rows = {malloc((levels * height + 1) * sizeof(uint32_t)), problem->options};
  const List columns = {malloc((levels * width + 1) * sizeof(uint32_t)), problem->primary_items};

  int64_t result =
      s.matrix && s.solution && rows.numbers && columns.numbers ? fill_matrix(&s) : PB_UNSUPPORTED;
  if (result == 0) {
    for (uint32_t r = 0; r < rows.count; ++r) rows.numbers[r] = r;
    for (uint32_t c = 0; c < columns.count; ++c) columns.numbers[c] = c;
    search(&s, rows, columns);
    result = s.looks > MOST_LOOKS ? PB_UNSUPPORTED : s.found;
  }
  free(columns.numbers);
  free(rows.numbers);
  free(s.solution);
  free(s.matrix);
  return result;
}
