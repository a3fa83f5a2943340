/* sudoku-dlx: reduces the puzzle to exact cover, and solves that with dancing links.
 *
 * An option writes one glyph in one empty square. It covers the item "this square is filled", and
 * for each group of the square, the item "this group has this glyph". A short group may go without
 * a glyph, so its items are secondary. What the givens settle is left out of the matrix. */
#include <puzzlebench/sudoku.h>
#include <stdlib.h>
#include <string.h>

#include "../exact-cover/dancing_links.h"
#include "groups.h"

#define GIVEN UINT32_MAX

typedef struct Move {
  uint32_t square;
  uint8_t glyph;
} Move;

typedef struct Reduction {
  const SudokuLayout* layout;
  const uint8_t* givens;
  uint8_t* solutions;
  Groups groups;
  uint32_t* glyph_items; /* by group and glyph: an item, or GIVEN */
  Move* moves;           /* by option */
  uint32_t* option_start;
  uint32_t* items;
  ExactCover matrix;
} Reduction;

PB_EXPORT const char* EntryAuthor(void) { return "Puzzlebench"; }

static uint32_t* glyph_item(const Reduction* r, uint32_t group, uint32_t glyph) {
  return &r->glyph_items[(size_t)group * r->layout->glyphs + glyph - 1];
}

static int givens_are_glyphs(const SudokuLayout* layout, const uint8_t* givens) {
  for (uint32_t square = 0; square < layout->squares; ++square) {
    if (givens[square] > layout->glyphs) return 0;
  }
  return 1;
}

/* Returns the first group that has a glyph twice, or else the number of groups. */
static uint32_t mark_givens(Reduction* r) {
  for (uint32_t m = 0; m < r->groups.start[r->groups.count]; ++m) {
    const Member member = r->groups.members[m];
    if (r->givens[member.square] == 0) continue;
    uint32_t* item = glyph_item(r, member.group, r->givens[member.square]);
    if (*item == GIVEN) return member.group;
    *item = GIVEN;
  }
  return r->groups.count;
}

/* Numbers the items of the full groups, or of the short ones. Returns the next free number. */
static uint32_t number_glyph_items(Reduction* r, int full, uint32_t next) {
  for (uint32_t group = 0; group < r->groups.count; ++group) {
    if ((group_size(&r->groups, group) == r->layout->glyphs) != full) continue;
    for (uint32_t glyph = 1; glyph <= r->layout->glyphs; ++glyph) {
      if (*glyph_item(r, group, glyph) != GIVEN) *glyph_item(r, group, glyph) = next++;
    }
  }
  return next;
}

/* Adds nothing if a given rules the move out. */
static void add_option(Reduction* r, Move move, uint32_t square_item) {
  uint32_t end = r->option_start[r->matrix.options];
  r->items[end++] = square_item;
  for (uint32_t m = r->groups.first[move.square]; m != NO_MEMBER; m = r->groups.members[m].next) {
    const uint32_t item = *glyph_item(r, r->groups.members[m].group, move.glyph);
    if (item == GIVEN) return;
    r->items[end++] = item;
  }
  r->moves[r->matrix.options] = move;
  r->option_start[++r->matrix.options] = end;
}

/* The items are the empty squares, then the full groups' glyphs, then the short groups'. */
static void build_matrix(Reduction* r) {
  uint32_t empty = 0;
  for (uint32_t square = 0; square < r->layout->squares; ++square) empty += r->givens[square] == 0;
  const uint32_t primary = number_glyph_items(r, 1, empty);
  r->matrix = (ExactCover){.size = sizeof(ExactCover),
                           .primary_items = primary,
                           .secondary_items = number_glyph_items(r, 0, primary) - primary,
                           .option_start = r->option_start,
                           .items = r->items};
  for (uint32_t square = 0, item = 0; square < r->layout->squares; ++square) {
    if (r->givens[square] != 0) continue;
    for (uint8_t glyph = 1; glyph <= r->layout->glyphs; ++glyph) {
      add_option(r, (Move){square, glyph}, item);
    }
    ++item;
  }
}

static void write_solution(void* context, int64_t number, const uint32_t* options, uint32_t count) {
  const Reduction* r = context;
  uint8_t* grid = r->solutions + number * r->layout->squares;
  memcpy(grid, r->givens, r->layout->squares);
  for (uint32_t i = 0; i < count; ++i) {
    const Move move = r->moves[options[i]];
    grid[move.square] = move.glyph;
  }
}

static int64_t reduce_and_solve(Reduction* r, int64_t limit, int64_t keep) {
  const size_t glyphs = r->layout->glyphs, options = r->layout->squares * glyphs;
  const size_t members = r->groups.start[r->groups.count];
  /* One spare each, since calloc may answer a size of 0 with null. */
  r->glyph_items = calloc(r->groups.count * glyphs + 1, sizeof(uint32_t));
  r->moves = calloc(options + 1, sizeof(Move));
  r->option_start = calloc(options + 1, sizeof(uint32_t));
  r->items = calloc(options + members * glyphs + 1, sizeof(uint32_t));
  if (!r->glyph_items || !r->moves || !r->option_start || !r->items) return PB_UNSUPPORTED;

  /* Givens that clash only in an inferred group break no rule, but lead nowhere. */
  const uint32_t clash = mark_givens(r);
  if (clash < r->groups.count) return clash < r->layout->groups ? PB_ILLEGAL : 0;

  build_matrix(r);
  return dance(&r->matrix, FEWEST_OPTIONS_PER_FAILURE, limit, &(Keeper){keep, write_solution, r});
}

PB_EXPORT int64_t SolveSudoku(const SudokuLayout* layout, const uint8_t* givens, int64_t limit,
                              uint8_t* solutions, int64_t keep) {
  if (!givens_are_glyphs(layout, givens)) return PB_ILLEGAL;
  Reduction r = {.layout = layout, .givens = givens, .solutions = solutions};
  const int64_t result =
      find_groups(layout, &r.groups) ? reduce_and_solve(&r, limit, keep) : PB_UNSUPPORTED;
  free_groups(&r.groups);
  free(r.glyph_items);
  free(r.moves);
  free(r.option_start);
  free(r.items);
  return result;
}
