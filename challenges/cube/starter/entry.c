/* Solves the cube a piece at a time with 3-cycles, as blindfold solvers do.
 *
 * One sequence of moves cycles three corners and leaves all else alone, and another does the same
 * for edges. Either can cycle any three pieces of its kind: bring them into place with set-up
 * moves, play it, and undo the set-up.
 *
 * A sticker's place is 9*face + 3*row + column. A move is 2*face, plus 1 for anticlockwise. */
#include <puzzlebench/cube.h>
#include <string.h>

/* MAX_MOVES is ample: a plan has at most 36 cycles, of about 20 moves each. */
enum { STICKERS = 54, MOVES = 12, MAX_MOVES = 2048, UNPLANNED = -1 };
enum { CORNER, EDGE };
enum { IN_PLACE = MOVES, UNSEEN };

typedef struct RubiksCube {
  char colour[STICKERS];
  int played, length;
  unsigned char plan[MAX_MOVES];
} RubiksCube;
PB_CUBE_PROTOTYPES;

/* Lower case is anticlockwise. */
static const char move_names[] = "UuLlFfRrDdBb";
static const char* const three_cycle[2] = {"RUrDRurd", "RuRURURuruRR"};

/* Each face's outward, rightward and downward directions. x is right, y is up and z is front. */
static const int axes[6][3][3] = {
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}};

static int moved[MOVES][STICKERS]; /* where a move takes each sticker */
static int piece[STICKERS];        /* a piece is known by the lowest of its places */
/* The next set-up move for cycling three stickers, or IN_PLACE. */
static unsigned char set_up[STICKERS][STICKERS][STICKERS];

static int is_centre(int place) { return place % 9 == 4; }
static int kind_of(int place) { return place % 9 % 2 == 0 ? CORNER : EDGE; }
static int move_named(char name) { return (int)(strchr(move_names, name) - move_names); }
static int dot(const int* a, const int* b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

static void combine(int face, int out, int right, int down, int* point) {
  for (int i = 0; i < 3; ++i) {
    point[i] = out * axes[face][0][i] + right * axes[face][1][i] + down * axes[face][2][i];
  }
}

/* The cube spans -3 to 3, so the middle of each sticker has whole coordinates. */
static void derive_geometry(void) {
  int at[STICKERS][3];
  for (int s = 0; s < STICKERS; ++s) {
    combine(s / 9, 3, 2 * (s % 3 - 1), 2 * (s / 3 % 3 - 1), at[s]);
    int t = 0;
    while (at[t][0] / 2 != at[s][0] / 2 || at[t][1] / 2 != at[s][1] / 2 ||
           at[t][2] / 2 != at[s][2] / 2) {
      ++t;
    }
    piece[s] = t;
  }
  for (int face = 0; face < 6; ++face) {
    for (int s = 0; s < STICKERS; ++s) {
      const int out = dot(at[s], axes[face][0]);
      int to = s;
      if (out >= 2) {
        /* A clockwise turn takes right to down, and down to left. */
        int point[3];
        combine(face, out, -dot(at[s], axes[face][2]), dot(at[s], axes[face][1]), point);
        to = 0;
        while (memcmp(at[to], point, sizeof point) != 0) ++to;
      }
      moved[2 * face][s] = to;
      moved[2 * face + 1][to] = s;
    }
  }
}

static int after_three_cycle(int kind, int place) {
  for (const char* name = three_cycle[kind]; *name; ++name) place = moved[move_named(*name)][place];
  return place;
}

/* A breadth-first search outwards from three stickers that the sequence cycles as it stands. */
static void find_set_ups(int kind) {
  typedef struct Triple {
    int a, b, c;
  } Triple;
  static Triple queue[24 * 22 * 20];
  Triple start = {0, 0, 0};
  while (after_three_cycle(kind, start.a) == start.a) ++start.a;
  start.b = after_three_cycle(kind, start.a);
  start.c = after_three_cycle(kind, start.b);
  set_up[start.a][start.b][start.c] = IN_PLACE;
  queue[0] = start;
  for (int head = 0, tail = 1; head < tail; ++head) {
    for (int move = 0; move < MOVES; ++move) {
      const int* to = moved[move];
      const Triple next = {to[queue[head].a], to[queue[head].b], to[queue[head].c]};
      if (set_up[next.a][next.b][next.c] != UNSEEN) continue;
      set_up[next.a][next.b][next.c] = (unsigned char)(move ^ 1);
      queue[tail++] = next;
    }
  }
}

static void turn(char* colour, int move) {
  char before[STICKERS];
  memcpy(before, colour, STICKERS);
  for (int s = 0; s < STICKERS; ++s) colour[moved[move][s]] = before[s];
}

static void play(RubiksCube* cube, int move) {
  turn(cube->colour, move);
  cube->plan[cube->length++] = (unsigned char)move;
}

/* Takes the sticker at a to b, b to c and c to a. They must be on three pieces of one kind. */
static void cycle(RubiksCube* cube, int a, int b, int c) {
  const int move = set_up[a][b][c];
  if (move == IN_PLACE) {
    for (const char* name = three_cycle[kind_of(a)]; *name; ++name) play(cube, move_named(*name));
  } else {
    play(cube, move);
    cycle(cube, moved[move][a], moved[move][b], moved[move][c]);
    play(cube, move ^ 1);
  }
}

/* Where the sticker that belongs at `home` is, or -1 if the cube lacks its piece. */
static int find_sticker(const RubiksCube* cube, int home) {
  int wanted = 0;
  int colours[STICKERS] = {0};
  for (int s = 0; s < STICKERS; ++s) {
    if (piece[s] == piece[home]) wanted |= 1 << (s / 9);
    colours[piece[s]] |= 1 << cube->colour[s];
  }
  for (int s = 0; s < STICKERS; ++s) {
    const int is_piece = kind_of(s) == kind_of(home) && colours[piece[s]] == wanted;
    if (is_piece && cube->colour[s] == home / 9) return s;
  }
  return -1;
}

/* Returns whether the cube ends solved. The corners at places 0 and 2 and the edges at 1 and 3 are
 * left until last, so that every cycle has two pieces that it may disturb. */
static int solve_by_cycles(RubiksCube* cube) {
  for (int home = 4; home < STICKERS; ++home) {
    if (piece[home] != home || is_centre(home)) continue;
    const int buffer = kind_of(home), helper = buffer + 2;
    const int from = find_sticker(cube, home);
    if (from < 0) return 0;
    if (piece[from] == buffer) {
      cycle(cube, from, home, helper);
    } else if (piece[from] == helper) {
      cycle(cube, from, home, buffer);
    } else if (from != home) {
      cycle(cube, from, buffer, helper);
      cycle(cube, buffer, home, helper);
    }
  }
  /* Spin the helper by taking it out and putting it back another way. The buffer follows suit. */
  for (int buffer = CORNER; buffer <= EDGE; ++buffer) {
    const int helper = buffer + 2, spare = buffer + 6;
    const int from = find_sticker(cube, helper);
    if (from < 0 || piece[from] != helper) return 0;
    if (from == helper) continue;
    cycle(cube, from, spare, buffer);
    cycle(cube, spare, helper, buffer);
  }
  for (int s = 0; s < STICKERS; ++s) {
    if (cube->colour[s] != s / 9) return 0;
  }
  return 1;
}

/* 3-cycles reach only the even permutations, and a quarter turn makes an odd one even. A cube that
 * resists both tries is unsolvable. */
static int make_plan(RubiksCube* cube) {
  for (int odd = 0; odd < 2; ++odd) {
    RubiksCube trial = *cube;
    trial.length = 0;
    if (odd) play(&trial, move_named('U'));
    if (!solve_by_cycles(&trial)) continue;
    memcpy(cube->plan, trial.plan, trial.length);
    cube->length = trial.length;
    return 1;
  }
  return 0;
}

PB_EXPORT int EntrySetup(void) {
  derive_geometry();
  memset(set_up, UNSEEN, sizeof set_up);
  find_set_ups(CORNER);
  find_set_ups(EDGE);
  return 0;
}

PB_EXPORT size_t RubiksCubeSize(void) { return sizeof(RubiksCube); }

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  memcpy(rubikPtr->colour, mikePtr, STICKERS);
  rubikPtr->played = 0;
  rubikPtr->length = UNPLANNED;
}

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  memcpy(mikePtr, rubikPtr->colour, STICKERS);
}

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) {
  if (cubePtr->length == UNPLANNED && !make_plan(cubePtr)) return PB_ILLEGAL;
  if (cubePtr->played < cubePtr->length) turn(cubePtr->colour, cubePtr->plan[cubePtr->played++]);
  return cubePtr->played == cubePtr->length;
}
