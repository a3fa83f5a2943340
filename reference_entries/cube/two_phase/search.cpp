// Kociemba's algorithm. Any solution is A h B, where h is a run of turns of the subgroup H. Phase 1
// finds ever longer pairs of A and B that bring the cube into H, and phase 2 looks for an h that is
// short enough.
//
// B is played first, on the solved cube, with the scramble after it. So each B is just another cube
// for phase 1 to start from. Each turn that A and B save makes an h five times as likely to exist,
// so it pays to have many starts: three axes, the cube and its inverse, and up to three turns in B.
#include "search.hpp"

#include <numeric>
#include <optional>
#include <set>
#include <vector>

#include "descent.hpp"
#include "pieces.hpp"

namespace two_phase {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int gods_number = 20;  // no cube needs more face turns
constexpr int surely_shortest = 10;
constexpr int longest_ending = 3;

// Few starts are within reach of a shorter A, and trying the others would cost more than it gains.
constexpr int shortest_opening = 8;

// From this many turns in A and B, the search takes milliseconds.
constexpr int long_search = 12;

// The few hardest cubes that are known would take minutes or more, so after this many nodes, which
// is some seconds, the search settles for one more turn. It does so alike on every machine.
constexpr std::size_t patience = 20'000'000;

// A rotation that lets another axis play the part of UD.
struct Axis {
  Cube rotation;
  std::array<FaceTurn, face_turn_count> real_turn;

  constexpr explicit Axis(std::string_view images)
      : rotation(cubies::carry(images)), real_turn(real_turns(rotation)) {}
};

constexpr std::array axes = {Axis("UDRLFB"), Axis("RLFBUD"), Axis("FBUDRL")};

// The cube or its inverse, on one axis. Solving any of the six solves the cube.
struct View {
  Cube cube;
  const Axis* axis;
  bool is_inverse;

  // What solves the inverse makes the cube, so it is played backwards.
  [[nodiscard]] Sequence for_real_cube(const Sequence& seen) const {
    Sequence real;
    for (int i = 0; i < seen.size(); ++i)
      real.add(axis->real_turn[is_inverse ? undoing(seen[seen.size() - 1 - i]) : seen[i]]);
    return real;
  }
};

// A B. It starts with one of `entering_turns`, or it is empty.
struct Ending {
  Sequence turns;
  Cube cube = Cube::solved();
};

const std::vector<Ending>& endings_of_length(int length) {
  static const auto all = [] {
    std::array<std::vector<Ending>, longest_ending + 1> by_length{{{Ending{}}}};
    for (int size = 1; size <= longest_ending; ++size) {
      for (const Ending& shorter : by_length[size - 1]) {
        TurnSet turns = size == 1 ? entering_turns : turns_after(shorter.turns[size - 2]);
        // A half turn of the opposite face could as well come before, as a part of h.
        if (size == 2) turns &= ~(2U << 3 * (face_turned(shorter.turns[0]) ^ 1));
        for (; turns != 0; turns &= turns - 1) {
          Ending& longer = by_length[size].emplace_back(shorter);
          longer.turns.add(static_cast<FaceTurn>(std::countr_zero(turns)));
          longer.cube = shorter.cube.then(face_turn_cubes[std::countr_zero(turns)]);
        }
      }
    }
    return by_length;
  }();
  return all[length];
}

// Joins the turns of one face, also across a turn of the opposite face.
Sequence tidied(const Sequence& turns) {
  std::vector<FaceTurn> kept;
  for (const FaceTurn turn : turns) {
    const int face = face_turned(turn);
    auto like = kept.rbegin();
    if (like != kept.rend() && face_turned(*like) == (face ^ 1)) ++like;
    if (like == kept.rend() || face_turned(*like) != face) {
      kept.push_back(turn);
    } else if (const int quarters = (quarters_of(*like) + quarters_of(turn)) % 4; quarters > 0) {
      *like = face_turn(face, quarters);
    } else {
      kept.erase(std::next(like).base());
    }
  }
  Sequence result;
  for (const FaceTurn turn : kept) result.add(turn);
  return result;
}

class Search {
 public:
  Search(const Tables& tables, const Cube& cube)
      : tables_(tables),
        phase1_(tables.phase1, tables.hint_of),
        phase2_(tables.phase2, tables.hint_of) {
    for (const bool is_inverse : {false, true}) {
      for (const Axis& axis : axes) {
        const Cube seen = (is_inverse ? cube.inverse() : cube).seen_through(axis.rotation);
        views_.push_back({seen, &axis, is_inverse});
      }
    }
  }

  // One view with no B meets every solution. The one that is furthest from H has the fewest paths.
  std::optional<Sequence> shortest_within(int most_turns) {
    const std::vector<Node>& starts = starts_with(0).nodes;
    const Node furthest = std::ranges::max(starts, {}, [&](const Node& start) {
      return tables_.phase1.distances.distance(place_of(tables_.phase1, start.at).index);
    });
    most_turns_ = most_turns;
    for (int opening = 0; opening <= most_turns_; ++opening) try_starts({&furthest, 1}, opening, 0);
    return best_;
  }

  // The first solution, or the best by the deadline.
  Sequence any_within(int most_turns, std::optional<Clock::time_point> deadline) {
    most_turns_ = most_turns;
    is_done_ = [&] { return best_ && (!deadline || Clock::now() > *deadline); };
    for (int outside = 0; outside <= most_turns_; ++outside) {
      if (outside == long_search) drop_like_starts();
      const int longest = std::clamp(outside - shortest_opening, 0, longest_ending);
      for (int step = 0; step <= longest; ++step) {
        // A symmetric cube has lost the most starts among those with a long B.
        const int ending = outside < long_search ? step : longest - step;
        if (try_starts(starts_with(ending).nodes, outside - ending, ending)) return *best_;
      }
    }
    return *best_;
  }

 private:
  // The Bs of one length, in each view.
  struct Starts {
    std::vector<Node> nodes;
    std::vector<Cube> cubes;
  };

  // How a cube of phase 2 came about.
  struct Origin {
    Sequence opening;
    int start;
    bool is_ending_reversed;
  };

  const Starts& starts_with(int ending_length) {
    Starts& starts = starts_[ending_length];
    if (!starts.nodes.empty()) return starts;
    const std::vector<Ending>& endings = endings_of_length(ending_length);
    starts.nodes.reserve(endings.size() * views_.size());
    starts.cubes.reserve(endings.size() * views_.size());
    for (const Ending& ending : endings) {
      for (const View& view : views_) {
        const Cube& cube = starts.cubes.emplace_back(ending.cube.then(view.cube));
        starts.nodes.push_back(
            Node::start(Phase1::position_of(cube), starts.nodes.size(), all_turns));
      }
    }
    return starts;
  }

  // Starts that differ by a symmetry have the same solutions, and a pattern has many such.
  void drop_like_starts() {
    const auto is_like_first = [&](const View& view) {
      return std::ranges::count_if(symmetries, [&](const Cube& symmetry) {
        return view.cube.seen_through(symmetry) == views_.front().cube;
      });
    };
    if (std::transform_reduce(views_.begin(), views_.end(), 0L, std::plus(), is_like_first) == 1)
      return;
    for (int length = 0; length <= longest_ending; ++length) {
      starts_with(length);
      Starts& starts = starts_[length];
      std::set<std::pair<cubies::Stickers, cubies::Stickers>> seen;
      std::erase_if(starts.nodes, [&](const Node& start) {
        const Cube& cube = starts.cubes[start.parent];
        if (seen.contains({cube.edges, cube.corners})) return true;
        for (const Cube& symmetry : symmetries) {
          for (const Cube& way :
               {cube, face_turn_cubes[reversal(length, start.parent)].then(cube)}) {
            const Cube image = way.seen_through(symmetry);
            seen.emplace(image.edges, image.corners);
            if (length == 0) break;
          }
        }
        return false;
      });
    }
  }

  // The half turn that reverses the first turn of a start's B.
  [[nodiscard]] FaceTurn reversal(int ending_length, std::size_t start) const {
    const FaceTurn first = endings_of_length(ending_length)[start / views_.size()].turns[0];
    return face_turn(face_turned(first), 2);
  }

  // These return true if the search is over.
  bool try_starts(std::span<const Node> starts, int opening, int ending) {
    const auto visit = [&](std::span<const Node> nodes, int left) {
      nodes_ += nodes.size();
      if (nodes_ > patience && !best_) most_turns_ = std::max(most_turns_, gods_number + 1);
      return left == 0 ? try_arrivals(nodes, opening, ending) : is_done_();
    };
    while (!starts.empty()) {
      const std::size_t count = std::min(starts.size(), Descent<Phase1>::most_starts);
      if (phase1_.run(starts.first(count), opening, visit)) return true;
      starts = starts.subspan(count);
    }
    return false;
  }

  bool try_arrivals(std::span<const Node> arrivals, int opening, int ending) {
    constexpr std::size_t variants = 4;
    while (!arrivals.empty()) {
      const std::size_t count = std::min(arrivals.size(), Descent<Phase2>::most_starts / variants);
      origins_.clear();
      middles_.clear();
      for (const Node& arrival : arrivals.first(count)) add_middles(arrival, ending);
      arrivals = arrivals.subspan(count);
      while (most_turns_ >= opening + ending && finish(most_turns_ - opening - ending, ending)) {
        if (is_done_()) return true;
      }
    }
    return false;
  }

  // The last turn of A and the first of B can each go either way.
  void add_middles(const Node& arrival, int ending_length) {
    auto [opening, start] = phase1_.path_to(arrival, 0);
    Pieces pieces(starts_[ending_length].cubes[start]);
    for (const FaceTurn turn : opening) pieces = pieces.then(face_turn_pieces[turn]);
    add_both_ways(pieces.position(), {opening, start, false});
    if (ending_length == 0) return;
    const Pieces& half_turn = face_turn_pieces[reversal(ending_length, start)];
    add_both_ways(half_turn.then(pieces).position(), {opening, start, true});
  }

  void add_both_ways(Position at, Origin origin) {
    const auto add = [&](Position middle, TurnSet next) {
      middles_.push_back(Node::start(middle, origins_.size(), next));
      origins_.push_back(origin);
    };
    if (origin.opening.size() == 0) return add(at, all_turns);
    FaceTurn& last = origin.opening[origin.opening.size() - 1];
    const TurnSet next = all_turns & ~turns_of_face(face_turned(last));
    add(at, next);
    const Position other = tables_.phase2.after(at, face_turn(face_turned(last), 2));
    last = undoing(last);
    add(other, next);
  }

  // Returns whether it found a solution, which is then the best so far.
  bool finish(int most_left, int ending_length) {
    return phase2_.run(middles_, most_left, [&](std::span<const Node> nodes, int left) {
      const auto solved = std::ranges::find(nodes, Position{}, &Node::at);
      if (solved == nodes.end()) return false;
      const auto [middle, number] = phase2_.path_to(*solved, left);
      const Origin& origin = origins_[number];
      Sequence ending = endings_of_length(ending_length)[origin.start / views_.size()].turns;
      if (origin.is_ending_reversed) ending[0] = undoing(ending[0]);
      Sequence whole = origin.opening;
      whole.add(middle);
      whole.add(ending);
      best_ = tidied(views_[origin.start % views_.size()].for_real_cube(whole));
      most_turns_ = best_->size() - 1;
      return true;
    });
  }

  const Tables& tables_;
  std::vector<View> views_;
  std::array<Starts, longest_ending + 1> starts_;
  std::vector<Node> middles_;
  std::vector<Origin> origins_;
  std::optional<Sequence> best_;
  int most_turns_ = 0;
  std::size_t nodes_ = 0;  // of phase 1
  std::function<bool()> is_done_ = [] { return false; };
  Descent<Phase1> phase1_;
  Descent<Phase2> phase2_;
};

}  // namespace

Sequence search(const Tables& tables, const Cube& cube, SpareTime spare_time) {
  const Clock::time_point deadline = Clock::now() + spare_time.length;
  const auto by_deadline = [&] {
    return Search(tables, cube).any_within(Sequence::longest, deadline);
  };
  if (spare_time.is_firm) return by_deadline();
  Search search(tables, cube);
  if (const std::optional<Sequence> shortest = search.shortest_within(surely_shortest))
    return *shortest;
  const Sequence usual = search.any_within(gods_number, std::nullopt);
  if (Clock::now() >= deadline) return usual;
  const Sequence other = by_deadline();
  return other.size() < usual.size() ? other : usual;
}

}  // namespace two_phase
