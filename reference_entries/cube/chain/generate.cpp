// Writes the solver's tables to a file at build time, and fails unless it can prove them complete.
#include <cstdio>
#include <fstream>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>

#include "search.hpp"

namespace chain {
namespace {

constexpr int half_depth = 6;

// The last stage that has a lower slot free, and so still has short loops in plenty (R U R').
constexpr int loop_stage = 5;

// Pairs of long paths are many, and those above this length rarely cancel into anything shorter.
constexpr int longest_pair = 22;

void require(bool holds, const char* failure) {
  if (!holds) throw std::runtime_error(failure);
}

// How many ways the pieces of a stage can lie on a legal cube.
unsigned case_count(int stage) {
  const Unsolved from = unsolved[stage];
  const Unsolved to = stage == last_stage ? Unsolved{0, 0} : unsolved[stage + 1];
  unsigned count = 1;
  for (int slots = from.edges; slots > to.edges; --slots) count *= 2 * slots;
  for (int slots = from.corners; slots > to.corners; --slots) count *= 3 * slots;
  return stage == last_stage ? count / 12 : count;
}

unsigned index_of(int stage, const Pieces& pieces) {
  return stage == last_stage ? finish_index(pieces) : step_index(stage, pieces);
}

// The shortest sequence seen so far for each index of a stage.
class Cases {
 public:
  explicit Cases(int stage)
      : stage_(stage), best_(stage == last_stage ? finish_count : step_count(stage)) {}

  bool is_complete() const { return found_ == case_count(stage_); }
  const std::vector<std::optional<Sequence>>& best() const { return best_; }

  void try_pairs(const Meetings& meetings, int a_length, int b_length) {
    meetings.for_each(a_length, b_length, [&](const Pieces& start, const auto& a, const auto& b) {
      std::optional<Sequence>& best = best_.at(index_of(stage_, start));
      const Sequence offer = a.then_undo(b);
      if (!best) ++found_;
      if (!best || offer.length() < best->length()) best = offer;
    });
  }

 private:
  int stage_;
  std::vector<std::optional<Sequence>> best_;
  unsigned found_ = 0;
};

// One path to each cube within 12 turns that the stages before `stage` need not touch.
std::vector<Path> loops_before(int stage, std::span<const Path> paths) {
  const Meetings meetings(paths, stage);
  std::set<std::pair<decltype(Pieces::edges), decltype(Pieces::corners)>> seen;
  std::vector<Path> loops;
  for (int length = 0; length <= 2 * half_depth; ++length) {
    meetings.for_each(length - length / 2, length / 2,
                      [&](const Pieces& end, const Sequence& a, const Sequence& b) {
                        if (seen.emplace(end.edges, end.corners).second)
                          loops.push_back({end, b.then_undo(a)});
                      });
  }
  return loops;
}

// Cases within 12 turns get a shortest sequence. The others get the best pair of loops.
Cases search(int stage, std::span<const Path> paths, std::span<const Path> loops) {
  Cases cases(stage);
  const Meetings of_paths(paths, stage);
  for (int length = 0; length <= 2 * half_depth && !cases.is_complete(); ++length)
    cases.try_pairs(of_paths, length - length / 2, length / 2);
  if (cases.is_complete()) return cases;

  const Meetings of_loops(loops, stage);
  for (int length = 2 * half_depth + 1; length <= longest_pair; ++length) {
    if (cases.is_complete() && stage != last_stage) break;
    for (int a_length = 0; a_length <= length; ++a_length)
      cases.try_pairs(of_loops, a_length, length - a_length);
  }
  return cases;
}

// Trusts nothing from the search. Run backwards from the solved cube, each sequence must keep the
// earlier pieces home and arrive at its own index; and there must be one for every case.
void prove(int stage, const Cases& cases) {
  unsigned count = 0;
  int turns = 0;
  for (unsigned index = 0; index < cases.best().size(); ++index) {
    const std::optional<Sequence>& sequence = cases.best()[index];
    if (!sequence) continue;
    Pieces start = Sequence().then_undo(*sequence).motion()(Pieces::solved());
    require(index_of(stage, start) == index, "a sequence solves the wrong case");
    std::copy_n(Pieces::solved().edges.begin(), unsolved[stage].edges, start.edges.begin());
    std::copy_n(Pieces::solved().corners.begin(), unsolved[stage].corners, start.corners.begin());
    require(start.is_solved(), "a sequence disturbs an earlier stage");
    ++count;
    turns += sequence->length();
  }
  require(count == case_count(stage), "a stage has a case with no sequence");
  std::printf("cube-chain stage %d: all %u cases, %.2f turns on average\n", stage + 1, count,
              1.0 * turns / count);
}

template <int Capacity>
void pack(const Sequence& sequence, Turns<Capacity>& packed) {
  require(sequence.length() <= Capacity, "a sequence does not fit its table");
  std::copy_n(sequence.turns().begin(), sequence.length(), packed.turns.begin());
  packed.length = static_cast<std::uint8_t>(sequence.length());
}

void store(int stage, const Cases& cases, Tables& tables) {
  for (unsigned index = 0; index < cases.best().size(); ++index) {
    const std::optional<Sequence>& sequence = cases.best()[index];
    if (!sequence) continue;
    if (stage == last_stage) {
      pack(*sequence, tables.finishes[index]);
    } else {
      Step& step = tables.steps[first_step[stage] + index];
      step.motion = sequence->motion();
      pack(*sequence, step.sequence);
    }
  }
}

void generate(const char* file_name) {
  const std::vector<Path> paths = all_paths(half_depth);
  const std::vector<Path> loops = loops_before(loop_stage, paths);
  const auto tables = std::make_unique<Tables>();
  for (int stage = 0; stage <= last_stage; ++stage) {
    const Cases cases = search(stage, paths, loops);
    prove(stage, cases);
    store(stage, cases, *tables);
  }
  std::ofstream file(file_name, std::ios::binary);
  file.write(reinterpret_cast<const char*>(tables.get()), sizeof(Tables));
  require(file.flush().good(), "cannot write the tables");
}

}  // namespace
}  // namespace chain

int main(int argc, char** argv) {
  try {
    chain::require(argc == 2, "expected one argument, the file to write");
    chain::generate(argv[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cube-chain-generate: %s\n", error.what());
    return 1;
  }
}
