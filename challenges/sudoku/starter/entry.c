/* Backtracking. Each step takes whichever has the fewest choices: the glyph for an empty square, or
 * the square for a glyph that a full group still lacks.
 *
 * A set of glyphs is a mask, with bit 0 for glyph 1. */
#include <puzzlebench/sudoku.h>
#include <stdlib.h>
#include <string.h>

/* Each square has a list of its groups. Link 0 ends a list. */
typedef struct Link {
  uint32_t group, next;
} Link;

/* Every solution has exactly one of these glyphs in one of these squares. */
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

static uint64_t bit_of(uint32_t glyph) { return (uint64_t)1 << (glyph - 1); }

static uint32_t count_of(uint64_t glyphs) {
  uint32_t count = 0;
  for (; glyphs != 0; glyphs &= glyphs - 1) ++count;
  return count;
}

/* A square that is filled has none. */
static uint64_t candidates(const Search* s, uint32_t square) {
  if (s->grid[square] != 0) return 0;
  uint64_t glyphs = s->all_glyphs;
  for (uint32_t i = s->first_link[square]; i != 0; i = s->links[i].next) {
    glyphs &= ~s->used[s->links[i].group];
  }
  return glyphs;
}

/* Writes the glyph in an empty square, or rubs it out again. */
static void toggle(Search* s, uint32_t square, uint8_t glyph) {
  s->grid[square] ^= glyph;
  for (uint32_t i = s->first_link[square]; i != 0; i = s->links[i].next) {
    s->used[s->links[i].group] ^= bit_of(glyph);
  }
}

/* Improves on `best` with a glyph that the group lacks, if it can. */
static void consider_group(const Search* s, uint32_t group, Choice* best) {
  const uint32_t* begin = s->layout->group_squares + s->layout->group_start[group];
  const uint32_t* end = s->layout->group_squares + s->layout->group_start[group + 1];
  if (end - begin < s->layout->glyphs) return; /* a short group may go without */
  uint8_t places[65] = {0};
  for (const uint32_t* square = begin; square != end; ++square) {
    uint64_t left = candidates(s, *square);
    for (uint32_t glyph = 1; left != 0; ++glyph, left >>= 1) places[glyph] += left & 1;
  }
  for (uint32_t glyph = 1; glyph <= s->layout->glyphs; ++glyph) {
    if (s->used[group] & bit_of(glyph)) continue;
    if (places[glyph] < best->ways) *best = (Choice){begin, end, bit_of(glyph), places[glyph]};
  }
}

static Choice choose(const Search* s) {
  Choice best = {NULL, NULL, 0, UINT32_MAX};
  for (uint32_t i = 0; i < s->to_fill_count && best.ways > 1; ++i) {
    const uint32_t* square = &s->to_fill[i];
    if (s->grid[*square] != 0) continue;
    const uint64_t glyphs = candidates(s, *square);
    const uint32_t ways = count_of(glyphs);
    if (ways < best.ways) best = (Choice){square, square + 1, glyphs, ways};
  }
  for (uint32_t group = 0; group < s->layout->groups && best.ways > 1; ++group) {
    consider_group(s, group, &best);
  }
  return best;
}

static void search(Search* s, uint32_t empty) {
  if (empty == 0) {
    const size_t squares = s->layout->squares;
    if (s->found < s->keep) memcpy(s->kept + s->found * squares, s->grid, squares);
    ++s->found;
    return;
  }
  const Choice choice = choose(s);
  for (const uint32_t* square = choice.begin; square != choice.end; ++square) {
    uint64_t left = candidates(s, *square) & choice.glyphs;
    for (uint8_t glyph = 1; left != 0 && s->found < s->limit; ++glyph, left >>= 1) {
      if (!(left & 1)) continue;
      toggle(s, *square, glyph);
      search(s, empty - 1);
      toggle(s, *square, glyph);
    }
  }
}

static void link_groups(Search* s) {
  const SudokuLayout* layout = s->layout;
  for (uint32_t group = 0; group < layout->groups; ++group) {
    for (uint32_t at = layout->group_start[group]; at < layout->group_start[group + 1]; ++at) {
      uint32_t* first = &s->first_link[layout->group_squares[at]];
      s->links[at + 1] = (Link){group, *first};
      *first = at + 1;
    }
  }
}

static int64_t run(Search* s, const uint8_t* givens) {
  link_groups(s);
  for (uint32_t square = 0; square < s->layout->squares; ++square) {
    const uint8_t given = givens[square];
    if (given == 0) {
      s->to_fill[s->to_fill_count++] = square;
      continue;
    }
    if (given > s->layout->glyphs || !(candidates(s, square) & bit_of(given))) return PB_ILLEGAL;
    toggle(s, square, given);
  }
  search(s, s->to_fill_count);
  return s->found;
}

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep) {
  /* One spare each, since calloc may answer a size of 0 with null. */
  Search s = {.layout = layout,
              .all_glyphs = UINT64_MAX >> (64 - layout->glyphs),
              .links = calloc(layout->group_start[layout->groups] + 1, sizeof(Link)),
              .first_link = calloc(layout->squares + 1, sizeof(uint32_t)),
              .used = calloc(layout->groups + 1, sizeof(uint64_t)),
              .to_fill = calloc(layout->squares + 1, sizeof(uint32_t)),
              .grid = calloc(layout->squares + 1, 1),
              .limit = limit == 0 ? INT64_MAX : limit,
              .keep = keep,
              .kept = solutions};
  const int ready = s.links && s.first_link && s.used && s.to_fill && s.grid;
  const int64_t result = ready ? run(&s, givens) : PB_UNSUPPORTED;
  free(s.links);
  free(s.first_link);
  free(s.used);
  free(s.to_fill);
  free(s.grid);
  return result;
}
