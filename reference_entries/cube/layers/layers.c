/* cube-layers: the beginner's method, in ANSI C.
 *
 * The first call solves a copy of the cube, layer by
 * layer, and writes down the turns. Each call then plays
 * one of them.
 *
 * Moves are in Singmaster's notation: R turns the right
 * face clockwise and R' turns it back. Letters also name
 * places and pieces: "FR" is the edge between front and
 * right, and the first letter picks one of its stickers.
 *
 * Every loop is bounded, whatever the stickers say. The
 * method solves every legal cube, so a copy that ends
 * unsolved was illegal.
 */
#include <puzzlebench/cube.h>
#include <string.h>

enum { UP, LEFT, FRONT, RIGHT, DOWN, BACK, FACES };

/* The steps below add up to fewer turns than this. */
enum { MAX_TURNS = 512 };

typedef struct Turn {
  unsigned char face;
  unsigned char quarters; /* clockwise: 1 or 3 */
} Turn;

typedef struct Plan {
  Turn turns[MAX_TURNS];
  int length;
} Plan;

typedef struct RubiksCube {
  char stickers[FACES * 9];
  Plan plan;
  int played;
} RubiksCube;

PB_CUBE_PROTOTYPES;

/* ---- The cube ---- */

/* The faces above, right of, below and left of each. */
static const int neighbours[FACES][4] = {
    {BACK, RIGHT, FRONT, LEFT}, {UP, FRONT, DOWN, BACK},
    {UP, RIGHT, DOWN, LEFT},    {UP, BACK, DOWN, FRONT},
    {FRONT, RIGHT, BACK, LEFT}, {DOWN, RIGHT, UP, LEFT}};

/* The twelve stickers around each face, clockwise. */
static const int rings[FACES][12] = {
    {20, 19, 18, 11, 10, 9, 51, 52, 53, 29, 28, 27},
    {0, 3, 6, 18, 21, 24, 36, 39, 42, 45, 48, 51},
    {6, 7, 8, 27, 30, 33, 38, 37, 36, 17, 14, 11},
    {26, 23, 20, 8, 5, 2, 53, 50, 47, 44, 41, 38},
    {24, 25, 26, 33, 34, 35, 47, 46, 45, 15, 16, 17},
    {2, 1, 0, 9, 12, 15, 42, 43, 44, 35, 32, 29}};

/* The eight outer stickers of a face, clockwise. */
static const int rim[8] = {0, 1, 2, 5, 8, 7, 6, 3};

/* Moves each sticker `shift` places along a loop. */
static void cycle(char* stickers, const int* loop,
                  int length, int shift) {
  char old[12];
  int i;
  for (i = 0; i < length; i++) old[i] = stickers[loop[i]];
  for (i = 0; i < length; i++)
    stickers[loop[(i + shift) % length]] = old[i];
}

static void make_turn(char* stickers, Turn turn) {
  char* face = stickers + 9 * turn.face;
  cycle(face, rim, 8, 2 * turn.quarters);
  cycle(stickers, rings[turn.face], 12, 3 * turn.quarters);
}

static int is_solved(const char* stickers) {
  int i;
  for (i = 0; i < FACES * 9; i++)
    if (stickers[i] != i / 9) return 0;
  return 1;
}

/* ---- Looking at the copy, and turning it ---- */

/* The solver walks around the cube, so that one recipe
 * serves all four sides. */
typedef struct Solver {
  char stickers[FACES * 9];
  int view; /* quarter circles walked to the right */
  Plan* plan;
} Solver;

static int face_named(const Solver* s, char letter) {
  static const char letters[] = "FRBL";
  static const int sides[4] = {FRONT, RIGHT, BACK, LEFT};
  int side = 0;
  if (letter == 'U') return UP;
  if (letter == 'D') return DOWN;
  while (letters[side] != letter) side++;
  return sides[(side + s->view) % 4];
}

/* The colour on the face that place[which] names. */
static int colour_at(const Solver* s, const char* place,
                     int which) {
  static const int steps[4] = {-3, 1, 3, -1};
  int face = face_named(s, place[which]);
  int sticker = 9 * face + 4;
  for (; *place; place++) {
    int other = face_named(s, *place);
    int i;
    for (i = 0; i < 4; i++)
      if (neighbours[face][i] == other) sticker += steps[i];
  }
  return s->stickers[sticker];
}

/* Is the piece there, sticker for sticker? */
static int holds(const Solver* s, const char* place,
                 const char* piece) {
  int i;
  for (i = 0; place[i]; i++)
    if (colour_at(s, place, i) != face_named(s, piece[i]))
      return 0;
  return 1;
}

/* A piece's colours as a set of bits, which is the same
 * however the piece is twisted. */
static int colours_of(const Solver* s, const char* piece) {
  int set = 0;
  for (; *piece; piece++) set |= 1 << face_named(s, *piece);
  return set;
}

static int colours_at(const Solver* s, const char* place) {
  int set = 0;
  int i;
  for (i = 0; place[i]; i++)
    set |= 1 << colour_at(s, place, i);
  return set;
}

/* Makes the moves on the copy and adds them to the plan,
 * where a turn and its reverse cancel. */
static void perform(Solver* s, const char* moves) {
  Plan* plan = s->plan;
  for (; *moves; moves++) {
    const Turn* end = plan->turns + plan->length;
    Turn turn;
    if (*moves == ' ' || *moves == '\'') continue;
    turn.face = (unsigned char)face_named(s, *moves);
    turn.quarters = moves[1] == '\'' ? 3 : 1;
    make_turn(s->stickers, turn);
    if (plan->length > 0 && end[-1].face == turn.face &&
        end[-1].quarters != turn.quarters)
      plan->length--;
    else
      plan->turns[plan->length++] = turn;
  }
}

/* ---- The first two layers ---- */

/* How to bring one piece home from anywhere. */
typedef struct Recipe {
  const char* piece;
  /* Places below the top where it may be stuck, and the
   * moves that lift it out. */
  struct {
    const char *place, *moves;
  } lifts[3];
  /* Ways it may lie in the top layer, and the moves that
   * take it home. A null place ends each list. */
  struct {
    const char *place, *moves;
  } drops[4];
} Recipe;

static const Recipe bottom_edge = {
    "DF",
    {{"DF", "F F"}, {"FR", "R U R'"}},
    {{"UF", "F F"}, {"FU", "U' R' F R"}}};

static const Recipe bottom_corner = {
    "DFR",
    {{"DFR", "R U R'"}},
    {{"RFU", "R U R'"},
     {"FUR", "F' U' F"},
     {"URF", "R U U R' U' R U R'"}}};

static const Recipe middle_edge = {
    "FR",
    {{"FR", "R U' R' U' F' U F"}},
    {{"FU", "U R U' R' U' F' U F"},
     {"UR", "U' F' U F U R U' R'"}}};

static void lift_to_top(Solver* s, const Recipe* recipe) {
  int wanted = colours_of(s, recipe->piece);
  int side, i;
  for (side = 0; side < 4; side++) {
    for (i = 0; recipe->lifts[i].place; i++)
      if (colours_at(s, recipe->lifts[i].place) == wanted)
        perform(s, recipe->lifts[i].moves);
    s->view = (s->view + 1) % 4;
  }
}

static void drop_home(Solver* s, const Recipe* recipe) {
  int tries, i;
  for (tries = 0; tries < 4; tries++) {
    for (i = 0; recipe->drops[i].place; i++) {
      if (holds(s, recipe->drops[i].place, recipe->piece)) {
        perform(s, recipe->drops[i].moves);
        return;
      }
    }
    perform(s, "U");
  }
}

static void solve_four(Solver* s, const Recipe* recipe) {
  int side;
  for (side = 0; side < 4; side++) {
    s->view = side;
    if (holds(s, recipe->piece, recipe->piece)) continue;
    lift_to_top(s, recipe);
    drop_home(s, recipe);
  }
}

/* ---- The last layer ---- */

static int faces_up(const Solver* s, const char* place) {
  return colour_at(s, place, 0) == UP;
}

static int is_placed(const Solver* s, const char* piece) {
  return colours_at(s, piece) == colours_of(s, piece);
}

/* A dot becomes a hook, a line and then a cross. */
static void flip_top_edges(Solver* s) {
  int tries;
  for (tries = 0; tries < 3; tries++) {
    for (s->view = 0; s->view < 4; s->view++)
      if (faces_up(s, "UL") && !faces_up(s, "UF")) break;
    if (faces_up(s, "UF")) return;
    perform(s, "F R U R' U' F'");
  }
}

static void place_top_edges(Solver* s) {
  int tries;
  s->view = 0;
  for (tries = 0; tries < 3 && !is_placed(s, "UF"); tries++)
    perform(s, "U");
  /* This cycles the other three. */
  for (tries = 0; tries < 2 && !is_placed(s, "UR"); tries++)
    perform(s, "R U R' U R U U R'");
  /* This swaps the last two. */
  if (!is_placed(s, "UB"))
    perform(s, "F U F' U F U U F' U");
}

/* The moves keep URF and cycle the other three. */
static void place_top_corners(Solver* s) {
  int tries;
  for (tries = 0; tries < 3; tries++) {
    for (s->view = 0; s->view < 4; s->view++)
      if (is_placed(s, "URF")) break;
    if (is_placed(s, "URF") && is_placed(s, "UFL")) return;
    perform(s, "U R U' L' U R' U' L");
  }
}

/* Each twist disturbs the lower layers. A legal cube
 * needs a multiple of three, which restores them. */
static void twist_top_corners(Solver* s) {
  int corner, tries;
  for (corner = 0; corner < 4; corner++) {
    for (tries = 0; tries < 2; tries++)
      if (!faces_up(s, "URF"))
        perform(s, "R' D' R D R' D' R D");
    perform(s, "U");
  }
}

/* Returns 0 if the cube cannot be solved. */
static int make_plan(RubiksCube* cube) {
  Solver s;
  memcpy(s.stickers, cube->stickers, sizeof s.stickers);
  s.plan = &cube->plan;
  s.plan->length = 0;
  solve_four(&s, &bottom_edge);
  solve_four(&s, &bottom_corner);
  solve_four(&s, &middle_edge);
  flip_top_edges(&s);
  place_top_edges(&s);
  place_top_corners(&s);
  twist_top_corners(&s);
  return is_solved(s.stickers);
}

/* ---- What the bench calls ---- */

uint32_t EntryAbiVersion(void) { return PB_ABI_VERSION; }

const char* EntryAuthor(void) { return "Puzzlebench"; }

size_t RubiksCubeSize(void) { return sizeof(RubiksCube); }

void MikeCubeToRubiksCube(MikeCube* mikePtr,
                          RubiksCube* rubikPtr) {
  memcpy(rubikPtr->stickers, mikePtr, sizeof *mikePtr);
  rubikPtr->played = 0;
}

void RubiksCubeToMikeCube(RubiksCube* rubikPtr,
                          MikeCube* mikePtr) {
  memcpy(mikePtr, rubikPtr->stickers, sizeof *mikePtr);
}

int SolveRubiksCube(RubiksCube* cubePtr) {
  const Plan* plan = &cubePtr->plan;
  if (cubePtr->played == 0) {
    if (is_solved(cubePtr->stickers)) return 1;
    if (!make_plan(cubePtr)) return PB_ILLEGAL;
  }
  make_turn(cubePtr->stickers,
            plan->turns[cubePtr->played++]);
  return cubePtr->played == plan->length;
}
