/* A full group holds every glyph. So if full groups A and B overlap, the rest of A holds the same
 * glyphs as the rest of B. If the rest of B lies within a third group C, the rest of A can stand in
 * for it there, and that makes a new group. In a long row of a Hexamurai:
 *
 *   A    xxxxxxxx xxxxxxxx
 *   B             xxxxxxxx xxxxxxxx
 *   C                      xxxxxxxx xxxxxxxx
 *   new  xxxxxxxx                   xxxxxxxx
 *
 * It rules out no solution, but lets the search see a dead end sooner. */
#include "groups.h"

#include <stdlib.h>

enum { MAX_GLYPHS = 64 };

typedef struct Squares {
  uint32_t count;
  uint32_t at[MAX_GLYPHS];
} Squares;

static void add_group(Groups* g, const uint32_t* squares, uint32_t count) {
  uint32_t m = g->start[g->count];
  for (uint32_t i = 0; i < count; ++i, ++m) {
    g->members[m] = (Member){squares[i], g->count, g->first[squares[i]]};
    g->first[squares[i]] = m;
  }
  g->start[++g->count] = m;
}

static int holds(const Groups* g, uint32_t group, uint32_t square) {
  uint32_t m = g->first[square];
  while (m != NO_MEMBER && g->members[m].group != group) m = g->members[m].next;
  return m != NO_MEMBER;
}

static int holds_all(const Groups* g, uint32_t group, const Squares* squares) {
  for (uint32_t i = 0; i < squares->count; ++i) {
    if (!holds(g, group, squares->at[i])) return 0;
  }
  return 1;
}

/* Whether some group holds them all. There must be at least one. */
static int are_grouped(const Groups* g, const Squares* squares) {
  for (uint32_t m = g->first[squares->at[0]]; m != NO_MEMBER; m = g->members[m].next) {
    if (holds_all(g, g->members[m].group, squares)) return 1;
  }
  return 0;
}

static Squares difference(const Groups* g, uint32_t group, uint32_t without) {
  Squares rest = {0};
  for (uint32_t m = g->start[group]; m < g->start[group + 1]; ++m) {
    if (!holds(g, without, g->members[m].square)) rest.at[rest.count++] = g->members[m].square;
  }
  return rest;
}

/* Adds C with the rest of A in place of the rest of B, unless that is nothing new. */
static void substitute(Groups* g, uint32_t a, uint32_t b, uint32_t c) {
  Squares inferred = difference(g, a, b);
  for (uint32_t m = g->start[c]; m < g->start[c + 1]; ++m) {
    const uint32_t square = g->members[m].square;
    const int in_a = holds(g, a, square), in_b = holds(g, b, square);
    if (in_a && !in_b) return; /* it would be there twice: the search will find no solution */
    if (in_a || !in_b) inferred.at[inferred.count++] = square;
  }
  if (!are_grouped(g, &inferred)) add_group(g, inferred.at, inferred.count);
}

static void infer_from_pair(Groups* g, uint32_t a, uint32_t b, uint32_t room) {
  const Squares rest = difference(g, b, a);
  if (rest.count == 0) return;
  for (uint32_t m = g->first[rest.at[0]]; m != NO_MEMBER; m = g->members[m].next) {
    const uint32_t c = g->members[m].group;
    if (c != b && g->count < room && holds_all(g, c, &rest)) substitute(g, a, b, c);
  }
}

/* `last_met` is by group, and all 0. It keeps a pair from being tried for each shared square. */
static void infer(Groups* g, uint32_t glyphs, uint32_t room, uint32_t* last_met) {
  const uint32_t own = g->count;
  for (uint32_t a = 0; a < own; ++a) {
    if (group_size(g, a) != glyphs) continue;
    for (uint32_t at = g->start[a]; at < g->start[a + 1]; ++at) {
      for (uint32_t m = g->first[g->members[at].square]; m != NO_MEMBER; m = g->members[m].next) {
        const uint32_t b = g->members[m].group;
        if (last_met[b] == a + 1 || group_size(g, b) != glyphs) continue;
        last_met[b] = a + 1;
        infer_from_pair(g, a, b, room);
      }
    }
  }
}

int find_groups(const SudokuLayout* layout, Groups* groups) {
  /* Inference may double the groups. The spare keeps every size above 0. */
  const uint32_t room = 2 * layout->groups;
  const size_t members =
      layout->group_start[layout->groups] + (size_t)layout->groups * layout->glyphs;
  *groups = (Groups){.start = calloc(room + 1, sizeof(uint32_t)),
                     .members = calloc(members + 1, sizeof(Member)),
                     .first = calloc(layout->squares + 1, sizeof(uint32_t))};
  uint32_t* last_met = calloc(room + 1, sizeof(uint32_t));
  const int ready = groups->start && groups->members && groups->first && last_met;
  if (ready) {
    for (uint32_t square = 0; square < layout->squares; ++square) groups->first[square] = NO_MEMBER;
    for (uint32_t group = 0; group < layout->groups; ++group) {
      const uint32_t* start = &layout->group_start[group];
      add_group(groups, layout->group_squares + start[0], start[1] - start[0]);
    }
    /* Nothing new follows from plain rows, columns and boxes. */
    if (layout->box_rows == 0) infer(groups, layout->glyphs, room, last_met);
  }
  free(last_met);
  return ready;
}

void free_groups(Groups* groups) {
  free(groups->start);
  free(groups->members);
  free(groups->first);
}
