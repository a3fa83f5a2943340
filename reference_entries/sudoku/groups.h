/* The groups of a layout, seen from its squares, with the groups that follow from them. */
#ifndef GROUPS_H
#define GROUPS_H

#include <puzzlebench/sudoku.h>

#define NO_MEMBER UINT32_MAX

/* One square's place in one group. */
typedef struct Member {
  uint32_t square, group;
  uint32_t next; /* the same square's place in another group, or NO_MEMBER */
} Member;

typedef struct Groups {
  uint32_t count;
  uint32_t* start; /* count+1 offsets into members */
  Member* members;
  uint32_t* first; /* by square: the head of its list of members */
} Groups;

static inline uint32_t group_size(const Groups* groups, uint32_t group) {
  return groups->start[group + 1] - groups->start[group];
}

/* The layout's own groups keep their numbers. Returns 0 if memory runs out. Either way, the caller
 * frees the result. */
int find_groups(const SudokuLayout* layout, Groups* groups);

void free_groups(Groups* groups);

#endif
