// Solves the cube a piece at a time with 3-cycles, as blindfold solvers do.
//
// One sequence of moves cycles three corners and leaves all else alone, and another does the same
// for edges. Either can cycle any three pieces of its kind: bring them into place with set-up
// moves, play it, and undo the set-up.
//
// A sticker's place is 9*face + 3*row + column. A move is 2*face, plus 1 for anticlockwise.
#include <puzzlebench/cube.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <queue>
#include <string_view>
#include <vector>

namespace {

constexpr int stickers = 54;
constexpr int moves = 12;
constexpr int corner = 0, edge = 1;

using Colours = std::array<char, stickers>;
using Point = std::array<int, 3>;
using Triple = std::array<int, 3>;

// Lower case is anticlockwise.
constexpr std::string_view move_names = "UuLlFfRrDdBb";
constexpr std::array<std::string_view, 2> three_cycle = {"RUrDRurd", "RuRURURuruRR"};

bool is_centre(int place) { return place % 9 == 4; }
int kind_of(int place) { return place % 9 % 2 == 0 ? corner : edge; }
int move_named(char name) { return static_cast<int>(move_names.find(name)); }
int dot(Point a, Point b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

// x is right, y is up and z is front.
struct Face {
  Point out, right, down;

  Point point(int outwards, int rightwards, int downwards) const {
    Point p{};
    for (int i = 0; i < 3; ++i)
      p[i] = outwards * out[i] + rightwards * right[i] + downwards * down[i];
    return p;
  }

  // A clockwise turn takes right to down, and down to left.
  Point turned(Point p) const {
    return dot(p, out) < 2 ? p : point(dot(p, out), -dot(p, down), dot(p, right));
  }
};

constexpr Face faces[6] = {{{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                           {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
                           {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 0, -1}, {1, 0, 0}, {0, 1, 0}}};

struct Tables {
  std::array<std::array<int, stickers>, moves> moved{};  // where a move takes each sticker
  std::array<int, stickers> piece{};            // a piece is known by the lowest of its places
  std::map<Triple, std::optional<int>> set_up;  // the next set-up move, if one is needed

  // The cube spans -3 to 3, so the middle of each sticker has whole coordinates.
  Tables() {
    std::map<Point, int> sticker_at, piece_at;
    for (int s = 0; s < stickers; ++s) {
      const Point p = faces[s / 9].point(3, 2 * (s % 3 - 1), 2 * (s / 3 % 3 - 1));
      sticker_at[p] = s;
      piece[s] = piece_at.try_emplace(Point{p[0] / 2, p[1] / 2, p[2] / 2}, s).first->second;
    }
    for (int face = 0; face < 6; ++face) {
      for (const auto& [p, from] : sticker_at) {
        const int to = sticker_at.at(faces[face].turned(p));
        moved[2 * face][from] = to;
        moved[2 * face + 1][to] = from;
      }
    }
    for (const std::string_view sequence : three_cycle) find_set_ups(sequence);
  }

  Triple after(int move, Triple t) const {
    return {moved[move][t[0]], moved[move][t[1]], moved[move][t[2]]};
  }

  // A breadth-first search outwards from three stickers that the sequence cycles as it stands.
  void find_set_ups(std::string_view sequence) {
    const auto cycled = [&](int place) {
      for (const char name : sequence) place = moved[move_named(name)][place];
      return place;
    };
    int first = 0;
    while (cycled(first) == first) ++first;
    std::queue<Triple> queue;
    queue.push({first, cycled(first), cycled(cycled(first))});
    set_up[queue.front()] = std::nullopt;
    for (; !queue.empty(); queue.pop()) {
      for (int move = 0; move < moves; ++move) {
        const Triple next = after(move, queue.front());
        if (set_up.try_emplace(next, move ^ 1).second) queue.push(next);
      }
    }
  }
};

const Tables& tables() {
  static const Tables instance;
  return instance;
}

Colours turned(const Colours& before, int move) {
  const auto& to = tables().moved[move];
  Colours colours{};
  for (int s = 0; s < stickers; ++s) colours[to[s]] = before[s];
  return colours;
}

// Turns a copy of the cube, and records the moves.
struct Planner {
  Colours colours;
  std::vector<int> plan{};

  void play(int move) {
    colours = turned(colours, move);
    plan.push_back(move);
  }

  // Takes each sticker to the place of the next. They must be on three pieces of one kind.
  void cycle(Triple places) {
    if (const std::optional<int> move = tables().set_up.at(places)) {
      play(*move);
      cycle(tables().after(*move, places));
      play(*move ^ 1);
    } else {
      for (const char name : three_cycle[kind_of(places[0])]) play(move_named(name));
    }
  }

  // Where the sticker that belongs at `home` is, unless the cube lacks its piece.
  std::optional<int> find_sticker(int home) const {
    const auto& piece = tables().piece;
    int wanted = 0;
    std::array<int, stickers> colour_set{};
    for (int s = 0; s < stickers; ++s) {
      if (piece[s] == piece[home]) wanted |= 1 << (s / 9);
      colour_set[piece[s]] |= 1 << colours[s];
    }
    for (int s = 0; s < stickers; ++s) {
      const bool is_piece = kind_of(s) == kind_of(home) && colour_set[piece[s]] == wanted;
      if (is_piece && colours[s] == home / 9) return s;
    }
    return std::nullopt;
  }

  // Returns whether the cube ends solved. The corners at places 0 and 2 and the edges at 1 and 3
  // are left until last, so that every cycle has two pieces that it may disturb.
  bool solve() {
    const auto& piece = tables().piece;
    for (int home = 4; home < stickers; ++home) {
      if (piece[home] != home || is_centre(home)) continue;
      const int buffer = kind_of(home), helper = buffer + 2;
      const std::optional<int> from = find_sticker(home);
      if (!from) return false;
      if (piece[*from] == buffer) {
        cycle({*from, home, helper});
      } else if (piece[*from] == helper) {
        cycle({*from, home, buffer});
      } else if (*from != home) {
        cycle({*from, buffer, helper});
        cycle({buffer, home, helper});
      }
    }
    // Spin the helper by taking it out and putting it back another way. The buffer follows suit.
    for (const int buffer : {corner, edge}) {
      const int helper = buffer + 2, spare = buffer + 6;
      const std::optional<int> from = find_sticker(helper);
      if (!from || piece[*from] != helper) return false;
      if (*from == helper) continue;
      cycle({*from, spare, buffer});
      cycle({spare, helper, buffer});
    }
    for (int s = 0; s < stickers; ++s) {
      if (colours[s] != s / 9) return false;
    }
    return true;
  }
};

// 3-cycles reach only the even permutations, and a quarter turn makes an odd one even. A cube that
// resists both tries is unsolvable.
std::optional<std::vector<int>> make_plan(const Colours& colours) {
  for (const bool odd : {false, true}) {
    Planner planner{colours};
    if (odd) planner.play(move_named('U'));
    if (planner.solve()) return planner.plan;
  }
  return std::nullopt;
}

}  // namespace

// The bench hands over zeroed bytes and runs no constructor, so this holds plain data only.
struct RubiksCube {
  Colours colours;
  bool is_planned;
  std::size_t played, length;
  std::array<int, 2048> plan;  // ample: at most 36 cycles, of about 20 moves each
};
PB_CUBE_PROTOTYPES;

PB_EXPORT int EntrySetup() {
  tables();
  return 0;
}

PB_EXPORT size_t RubiksCubeSize() { return sizeof(RubiksCube); }

PB_EXPORT void MikeCubeToRubiksCube(MikeCube* mikePtr, RubiksCube* rubikPtr) {
  std::memcpy(rubikPtr->colours.data(), mikePtr, stickers);
  rubikPtr->is_planned = false;
}

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  std::memcpy(mikePtr, rubikPtr->colours.data(), stickers);
}

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) {
  RubiksCube& cube = *cubePtr;
  if (!cube.is_planned) {
    const auto plan = make_plan(cube.colours);
    if (!plan) return PB_ILLEGAL;
    std::ranges::copy(*plan, cube.plan.begin());
    cube.is_planned = true;
    cube.played = 0;
    cube.length = plan->size();
  }
  if (cube.played < cube.length) cube.colours = turned(cube.colours, cube.plan[cube.played++]);
  return cube.played == cube.length ? 1 : 0;
}
