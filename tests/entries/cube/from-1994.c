/* An entry as the 1994 article would have it: K&R
   definitions, its own typedefs, state in statics and
   tables built on first use. glibc also has functions
   called step and advance.

   It finds every 3-cycle of pieces as a conjugate of
   two known ones, and cycles each piece home. */

/* clang-format off */
typedef struct CubeSide {
  char littleSquare[3][3];
} CubeSide;
typedef struct MikeCube {
  CubeSide face[6];
} MikeCube;
typedef struct { char s[54]; } RubiksCube;

/* Each face's normal, then its rightward and downward
   directions, as signed axes. */
static int frame[6][3] = {
  {2, 1, 3}, {-1, 3, -2}, {3, 1, -2},
  {1, -3, -2}, {-2, 1, -3}, {-3, 1, 2}};
static int place[54][3], piece[54], goes[12][54];
static char via[54][54][54];
static char *base[2] = {"\6\0\7\10\6\1\7\11",
  "\4\4\0\2\7\4\4\3\6\0\4\4"};
static int baseLength[2] = {8, 12};
static char plan[4000];
static int ready, planned, played;
static RubiksCube work;

static void add(v, axis, times)
int *v, axis, times;
{
  if (axis < 0) v[-axis - 1] -= times;
  else v[axis - 1] += times;
}

/* Where a clockwise turn of face f takes sticker s. */
static int image(f, s)
int f, s;
{
  int n[3], to[3], *p = place[s], i, height;
  n[0] = n[1] = n[2] = 0;
  add(n, frame[f][0], 1);
  height = n[0] * p[0] + n[1] * p[1] + n[2] * p[2];
  if (height < 2) return s;
  for (i = 0; i < 3; i++)
    to[i] = n[i] * height
      + p[(i + 1) % 3] * n[(i + 2) % 3]
      - p[(i + 2) % 3] * n[(i + 1) % 3];
  for (i = 0; i < 53; i++)
    if (place[i][0] == to[0] && place[i][1] == to[1]
        && place[i][2] == to[2]) break;
  return i;
}

static int sides(s)
int s;
{
  return s % 9 == 4 ? 1 : s % 9 % 2 ? 2 : 3;
}

/* Marks each cycle with the turn that leads nearer to
   a known one, plus 1, or with 13 + its number. */
static void spread(which)
int which;
{
  static int queue[14000][3];
  int to[54], s, i, t, head, tail = 0, *c, *g;
  for (s = 0; s < 54; s++)
    for (to[s] = s, i = 0; i < baseLength[which]; i++)
      to[s] = goes[(int)base[which][i]][to[s]];
  for (s = 0; s < 54; s++) {
    if (to[s] == s) continue;
    c = queue[tail++];
    c[0] = s; c[1] = to[s]; c[2] = to[to[s]];
    via[c[0]][c[1]][c[2]] = 13 + which;
  }
  for (head = 0; head < tail; head++)
    for (t = 0; t < 12; t++) {
      c = queue[head]; g = goes[t];
      if (via[g[c[0]]][g[c[1]]][g[c[2]]]) continue;
      via[g[c[0]]][g[c[1]]][g[c[2]]] = (t ^ 1) + 1;
      for (i = 0; i < 3; i++) queue[tail][i] = g[c[i]];
      tail++;
    }
}

static void build()
{
  int s, f, *p;
  for (s = 0; s < 54; s++) {
    p = place[s];
    add(p, frame[s / 9][0], 3);
    add(p, frame[s / 9][1], 2 * (s % 3 - 1));
    add(p, frame[s / 9][2], 2 * (s % 9 / 3 - 1));
    piece[s] = p[0] / 2 * 9 + p[1] / 2 * 3 + p[2] / 2;
  }
  for (f = 0; f < 6; f++)
    for (s = 0; s < 54; s++) {
      goes[2 * f][s] = image(f, s);
      goes[2 * f + 1][image(f, s)] = s;
    }
  spread(0);
  spread(1);
  ready = 1;
}

void step(cube, t)
RubiksCube *cube;
int t;
{
  RubiksCube old;
  int s;
  old = *cube;
  for (s = 0; s < 54; s++)
    cube->s[goes[t][s]] = old.s[s];
}

void advance(t)
int t;
{
  plan[planned++] = t;
  step(&work, t);
}

static void cycle(a, b, c)
int a, b, c;
{
  int t = via[a][b][c] - 1, i;
  if (t >= 12) {
    for (i = 0; i < baseLength[t - 12]; i++)
      advance(base[t - 12][i]);
    return;
  }
  advance(t);
  cycle(goes[t][a], goes[t][b], goes[t][c]);
  advance(t ^ 1);
}

static int colours(s, atHome)
int s, atHome;
{
  int i, set = 0;
  for (i = 0; i < 54; i++)
    if (piece[i] == piece[s])
      set |= 1 << (atHome ? i / 9 : work.s[i]);
  return set;
}

/* A sticker of the same kind as t, on a third piece. */
static int other(t, p, done)
int t, p;
char *done;
{
  int s;
  for (s = 0; s < 54; s++)
    if (sides(s) == sides(t) && piece[s] != piece[t]
        && piece[s] != piece[p]
        && !(done && done[piece[s] + 13])) return s;
  return -1;
}

/* Returns 0 if two pieces are left swapped. */
static int sendAllHome()
{
  char done[27];
  int t, p, x, h, wanted;
  for (t = 0; t < 27; t++) done[t] = 0;
  for (t = 0; t < 54; t++) {
    if (sides(t) == 1 || done[piece[t] + 13]) continue;
    done[piece[t] + 13] = 1;
    wanted = colours(t, 1);
    for (p = 0; p < 54; p++)
      if (work.s[p] == t / 9 && sides(p) == sides(t)
          && colours(p, 0) == wanted) break;
    if (p == 54 || p == t) continue;
    x = other(t, p, done);
    if (x < 0) return piece[p] == piece[t];
    if (piece[p] != piece[t]) {
      cycle(p, t, x);
    } else {
      h = other(t, x, (char *)0);
      cycle(p, h, x);
      cycle(h, t, x);
    }
  }
  return 1;
}

int SolveRubiksCube(cubePtr)
RubiksCube *cubePtr;
{
  int s;
  if (!ready) build();
  if (played == planned) {
    work = *cubePtr;
    played = planned = 0;
    if (!sendAllHome()) {
      advance(0);
      sendAllHome();
    }
    for (s = 0; s < 54; s++)
      if (work.s[s] != s / 9) {
        planned = 0;
        return -1;
      }
    if (planned == 0) return 1;
  }
  step(cubePtr, plan[played++]);
  return played == planned;
}

void MikeCubeToRubiksCube(mikePtr, rubikPtr)
MikeCube *mikePtr;
RubiksCube *rubikPtr;
{
  int s;
  for (s = 0; s < 54; s++)
    rubikPtr->s[s] =
      mikePtr->face[s / 9].littleSquare[s % 9 / 3][s % 3];
}

void RubiksCubeToMikeCube(rubikPtr, mikePtr)
RubiksCube *rubikPtr;
MikeCube *mikePtr;
{
  int s;
  for (s = 0; s < 54; s++)
    mikePtr->face[s / 9].littleSquare[s % 9 / 3][s % 3] =
      rubikPtr->s[s];
}
/* clang-format on */
