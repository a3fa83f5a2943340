/* Solves the cube a piece at a time with 3-cycles, as
 * blindfold solvers do.
 *
 * One sequence of moves cycles three corners and leaves all
 * else alone, and another does the same for edges. Either
 * can cycle any three pieces of its kind: bring them into
 * place with set-up moves, play it, and undo the set-up.
 *
 * A sticker's place is 9*face + 3*row + column. A move is
 * 2*face, plus 1 for anticlockwise. */
#include <puzzlebench/cube.h>
#include <string.h>

enum { STICKERS = 54, MOVES = 12 };
/* MAX_MOVES is ample: a plan has at most 36 cycles, of
 * about 20 moves each. */
enum { MAX_MOVES = 2048, UNPLANNED = -1 };
enum { CORNER, EDGE };
enum { IN_PLACE = MOVES, UNSEEN };

typedef struct RubiksCube {
  char colour[STICKERS];
  int played, length;
  unsigned char plan[MAX_MOVES];
} RubiksCube;
PB_CUBE_PROTOTYPES;

typedef struct Triple {
  int a, b, c;
} Triple;

/* Lower case is anticlockwise. */
static const char move_names[] = "UuLlFfRrDdBb";
static const char* const three_cycle[2] = {"RUrDRurd",
                                           "RuRURURuruRR"};

/* These are each face's outward, rightward and downward
 * directions. x is right, y is up and z is front. */
static const int axes[6][3][3] = {
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}};

/* A move takes the sticker at s to moved[move][s]. */
static int moved[MOVES][STICKERS];
/* A piece is known by the lowest of its places. */
static int piece[STICKERS];
/* This holds the next set-up move for cycling three
 * stickers, or IN_PLACE. */
static unsigned char set_up[STICKERS][STICKERS][STICKERS];

static int is_centre(int place) { return place % 9 == 4; }

static int kind_of(int place) {
  return place % 9 % 2 == 0 ? CORNER : EDGE;
}

static int move_named(char name) {
  return (int)(strchr(move_names, name) - move_names);
}

static int dot(const int* a, const int* b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static int on_one_piece(const int* a, const int* b) {
  return a[0] / 2 == b[0] / 2 && a[1] / 2 == b[1] / 2 &&
         a[2] / 2 == b[2] / 2;
}

static void combine(int face, int out, int right, int down,
                    int* point) {
  int i;
  for (i = 0; i < 3; ++i) {
    point[i] = out * axes[face][0][i] +
               right * axes[face][1][i] +
               down * axes[face][2][i];
  }
}

/* Returns where a clockwise turn of the face takes sticker
 * s. It takes right to down, and down to left. */
static int after_turn(int at[][3], int face, int s) {
  const int out = dot(at[s], axes[face][0]);
  const int right = dot(at[s], axes[face][1]);
  const int down = dot(at[s], axes[face][2]);
  int point[3], to = 0;
  if (out < 2) return s;
  combine(face, out, -down, right, point);
  while (memcmp(at[to], point, sizeof point) != 0) ++to;
  return to;
}

/* The cube spans -3 to 3, so the middle of each sticker has
 * whole coordinates. */
static void derive_geometry(void) {
  int at[STICKERS][3];
  int face, s;
  for (s = 0; s < STICKERS; ++s) {
    const int row = s / 3 % 3, col = s % 3;
    int t = 0;
    combine(s / 9, 3, 2 * (col - 1), 2 * (row - 1), at[s]);
    while (!on_one_piece(at[t], at[s])) ++t;
    piece[s] = t;
  }
  for (face = 0; face < 6; ++face) {
    for (s = 0; s < STICKERS; ++s) {
      const int to = after_turn(at, face, s);
      moved[2 * face][s] = to;
      moved[2 * face + 1][to] = s;
    }
  }
}

static int after_three_cycle(int kind, int place) {
  const char* name;
  for (name = three_cycle[kind]; *name; ++name) {
    place = moved[move_named(*name)][place];
  }
  return place;
}

/* Searches breadth first, outwards from three stickers that
 * the sequence cycles as it stands. */
static void find_set_ups(int kind) {
  static Triple queue[24 * 22 * 20];
  Triple start = {0, 0, 0}, next;
  int head, tail = 1, move;
  while (after_three_cycle(kind, start.a) == start.a) {
    ++start.a;
  }
  start.b = after_three_cycle(kind, start.a);
  start.c = after_three_cycle(kind, start.b);
  set_up[start.a][start.b][start.c] = IN_PLACE;
  queue[0] = start;
  for (head = 0; head < tail; ++head) {
    for (move = 0; move < MOVES; ++move) {
      unsigned char* way_back;
      next.a = moved[move][queue[head].a];
      next.b = moved[move][queue[head].b];
      next.c = moved[move][queue[head].c];
      way_back = &set_up[next.a][next.b][next.c];
      if (*way_back != UNSEEN) continue;
      *way_back = (unsigned char)(move ^ 1);
      queue[tail++] = next;
    }
  }
}

static void turn(char* colour, int move) {
  char before[STICKERS];
  int s;
  memcpy(before, colour, STICKERS);
  for (s = 0; s < STICKERS; ++s) {
    colour[moved[move][s]] = before[s];
  }
}

static void play(RubiksCube* cube, int move) {
  turn(cube->colour, move);
  cube->plan[cube->length++] = (unsigned char)move;
}

/* Takes the sticker at a to b, b to c and c to a. They must
 * be on three pieces of one kind. */
static void cycle(RubiksCube* cube, int a, int b, int c) {
  const int move = set_up[a][b][c];
  if (move == IN_PLACE) {
    const char* name = three_cycle[kind_of(a)];
    for (; *name; ++name) play(cube, move_named(*name));
  } else {
    const int* to = moved[move];
    play(cube, move);
    cycle(cube, to[a], to[b], to[c]);
    play(cube, move ^ 1);
  }
}

/* Returns where the sticker that belongs at `home` is, or
 * -1 if the cube lacks its piece. */
static int find_sticker(const RubiksCube* cube, int home) {
  int colours[STICKERS] = {0};
  int wanted = 0, s;
  for (s = 0; s < STICKERS; ++s) {
    if (piece[s] == piece[home]) wanted |= 1 << (s / 9);
    colours[piece[s]] |= 1 << cube->colour[s];
  }
  for (s = 0; s < STICKERS; ++s) {
    const int is_piece = kind_of(s) == kind_of(home) &&
                         colours[piece[s]] == wanted;
    if (is_piece && cube->colour[s] == home / 9) return s;
  }
  return -1;
}

/* Brings a piece home. Returns 0 if the cube lacks it. */
static int place_piece(RubiksCube* cube, int home) {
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
  return 1;
}

/* Spins the helper by taking it out and putting it back
 * another way. The buffer follows suit. Returns 0 if the
 * helper is not at home. */
static int spin_helper(RubiksCube* cube, int buffer) {
  const int helper = buffer + 2, spare = buffer + 6;
  const int from = find_sticker(cube, helper);
  if (from < 0 || piece[from] != helper) return 0;
  if (from != helper) {
    cycle(cube, from, spare, buffer);
    cycle(cube, spare, helper, buffer);
  }
  return 1;
}

/* Returns whether the cube ends solved. The corners at
 * places 0 and 2 and the edges at 1 and 3 are left until
 * last, so that every cycle has two pieces that it may
 * disturb: the buffer and the helper. */
static int solve_by_cycles(RubiksCube* cube) {
  int home, s;
  for (home = 4; home < STICKERS; ++home) {
    if (piece[home] != home || is_centre(home)) continue;
    if (!place_piece(cube, home)) return 0;
  }
  if (!spin_helper(cube, CORNER)) return 0;
  if (!spin_helper(cube, EDGE)) return 0;
  for (s = 0; s < STICKERS; ++s) {
    if (cube->colour[s] != s / 9) return 0;
  }
  return 1;
}

/* 3-cycles reach only the even permutations, and a quarter
 * turn makes an odd one even. A cube that resists both
 * tries is unsolvable. */
static int make_plan(RubiksCube* cube) {
  int odd;
  for (odd = 0; odd < 2; ++odd) {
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

PB_EXPORT size_t RubiksCubeSize(void) {
  return sizeof(RubiksCube);
}

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr,
                                    RubiksCube* rubikPtr) {
  memcpy(rubikPtr->colour, mikePtr, STICKERS);
  rubikPtr->played = 0;
  rubikPtr->length = UNPLANNED;
}

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr,
                                    MikeCube* mikePtr) {
  memcpy(mikePtr, rubikPtr->colour, STICKERS);
}

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) {
  if (cubePtr->length == UNPLANNED && !make_plan(cubePtr)) {
    return PB_ILLEGAL;
  }
  if (cubePtr->played < cubePtr->length) {
    turn(cubePtr->colour, cubePtr->plan[cubePtr->played++]);
  }
  return cubePtr->played == cubePtr->length;
}
