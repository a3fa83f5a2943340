/* Backtracking. Each step takes whichever has the fewest
 * choices: the glyph for an empty square, or the square for
 * a glyph that a full group still lacks.
 *
 * A set of glyphs is a mask, with bit 0 for glyph 1. */
#include <puzzlebench/sudoku.h>
#include <stdlib.h>
#include <string.h>

/* Each square has a list of its groups. Link 0 ends a
 * list. */
typedef struct Link {
  uint32_t group, next;
} Link;

/* Every solution has exactly one of these glyphs in one of
 * these squares. */
typedef struct Choice {
  const uint32_t *begin, *end;
  uint64_t glyphs;
  uint32_t ways;
} Choice;

typedef struct Search {
  const SudokuLayout* layout;
  uint64_t all_glyphs;
  Link* links;
  uint32_t* first_link; /* by square */
  uint64_t* used;       /* by group */
  uint32_t* to_fill;    /* the squares without a given */
  uint32_t to_fill_count;
  uint8_t* grid;
  int64_t found, limit, keep;
  uint8_t* kept;
} Search;

static uint64_t bit_of(uint32_t glyph) {
  return (uint64_t)1 << (glyph - 1);
}

static uint32_t count_of(uint64_t glyphs) {
  uint32_t count = 0;
  for (; glyphs != 0; glyphs &= glyphs - 1) ++count;
  return count;
}

/* A square that is filled has none. */
static uint64_t candidates(const Search* s,
                           uint32_t square) {
  uint64_t glyphs = s->all_glyphs;
  uint32_t i = s->first_link[square];
  if (s->grid[square] != 0) return 0;
  for (; i != 0; i = s->links[i].next) {
    glyphs &= ~s->used[s->links[i].group];
  }
  return glyphs;
}

/* Writes the glyph in an empty square, or rubs it out
 * again. */
static void toggle(Search* s, uint32_t square,
                   uint8_t glyph) {
  uint32_t i = s->first_link[square];
  s->grid[square] ^= glyph;
  for (; i != 0; i = s->links[i].next) {
    s->used[s->links[i].group] ^= bit_of(glyph);
  }
}

/* Improves on `best` with a glyph that the group lacks, if
 * it can. A short group may go without any glyph. */
static void consider_group(const Search* s, uint32_t group,
                           Choice* best) {
  const uint32_t* squares = s->layout->group_squares;
  const uint32_t* start = &s->layout->group_start[group];
  uint8_t places[65] = {0};
  uint32_t at, glyph;
  if (start[1] - start[0] < s->layout->glyphs) return;
  for (at = start[0]; at < start[1]; ++at) {
    uint64_t left = candidates(s, squares[at]);
    for (glyph = 1; left != 0; ++glyph, left >>= 1) {
      places[glyph] += left & 1;
    }
  }
  for (glyph = 1; glyph <= s->layout->glyphs; ++glyph) {
    if (s->used[group] & bit_of(glyph)) continue;
    if (places[glyph] >= best->ways) continue;
    best->begin = squares + start[0];
    best->end = squares + start[1];
    best->glyphs = bit_of(glyph);
    best->ways = places[glyph];
  }
}

/* Improves on `best` with an empty square, if it can. */
static void consider_square(const Search* s,
                            const uint32_t* square,
                            Choice* best) {
  const uint64_t glyphs = candidates(s, *square);
  const uint32_t ways = count_of(glyphs);
  if (ways >= best->ways) return;
  best->begin = square;
  best->end = square + 1;
  best->glyphs = glyphs;
  best->ways = ways;
}

static Choice choose(const Search* s) {
  Choice best = {NULL, NULL, 0, UINT32_MAX};
  uint32_t i;
  for (i = 0; i < s->to_fill_count && best.ways > 1; ++i) {
    if (s->grid[s->to_fill[i]] != 0) continue;
    consider_square(s, &s->to_fill[i], &best);
  }
  for (i = 0; i < s->layout->groups && best.ways > 1; ++i) {
    consider_group(s, i, &best);
  }
  return best;
}

static void record_solution(Search* s) {
  const size_t squares = s->layout->squares;
  if (s->found < s->keep) {
    memcpy(s->kept + s->found * squares, s->grid, squares);
  }
  ++s->found;
}

static void search(Search* s, uint32_t empty) {
  Choice choice;
  const uint32_t* square;
  uint8_t glyph;
  if (empty == 0) {
    record_solution(s);
    return;
  }
  choice = choose(s);
  square = choice.begin;
  for (; square != choice.end; ++square) {
    uint64_t left = candidates(s, *square) & choice.glyphs;
    for (glyph = 1; left != 0; ++glyph, left >>= 1) {
      if (!(left & 1)) continue;
      if (s->found >= s->limit) return;
      toggle(s, *square, glyph);
      search(s, empty - 1);
      toggle(s, *square, glyph);
    }
  }
}

static void link_groups(Search* s) {
  const SudokuLayout* layout = s->layout;
  uint32_t group, at;
  for (group = 0; group < layout->groups; ++group) {
    const uint32_t* start = &layout->group_start[group];
    for (at = start[0]; at < start[1]; ++at) {
      const uint32_t square = layout->group_squares[at];
      s->links[at + 1].group = group;
      s->links[at + 1].next = s->first_link[square];
      s->first_link[square] = at + 1;
    }
  }
}

static int64_t run(Search* s, const uint8_t* givens) {
  uint32_t square;
  link_groups(s);
  for (square = 0; square < s->layout->squares; ++square) {
    const uint8_t given = givens[square];
    if (given == 0) {
      s->to_fill[s->to_fill_count++] = square;
      continue;
    }
    if (given > s->layout->glyphs ||
        !(candidates(s, square) & bit_of(given))) {
      return PB_ILLEGAL;
    }
    toggle(s, square, given);
  }
  search(s, s->to_fill_count);
  return s->found;
}

/* Returns 0 if memory runs out. Each array has one spare,
 * since calloc may answer a size of 0 with null. */
static int allocate(Search* s) {
  const uint32_t squares = s->layout->squares;
  const uint32_t groups = s->layout->groups;
  const uint32_t links = s->layout->group_start[groups];
  s->links = calloc(links + 1, sizeof(Link));
  s->first_link = calloc(squares + 1, sizeof(uint32_t));
  s->used = calloc(groups + 1, sizeof(uint64_t));
  s->to_fill = calloc(squares + 1, sizeof(uint32_t));
  s->grid = calloc(squares + 1, 1);
  return s->links && s->first_link && s->used &&
         s->to_fill && s->grid;
}

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout,
                              const uint8_t* givens,
                              int64_t limit,
                              uint8_t* solutions,
                              int64_t keep) {
  Search s = {0};
  int64_t result;
  s.layout = layout;
  s.all_glyphs = UINT64_MAX >> (64 - layout->glyphs);
  s.limit = limit == 0 ? INT64_MAX : limit;
  s.keep = keep;
  s.kept = solutions;
  result = allocate(&s) ? run(&s, givens) : PB_UNSUPPORTED;
  free(s.links);
  free(s.first_link);
  free(s.used);
  free(s.to_fill);
  free(s.grid);
  return result;
}
