// Writes each phase's exact distances at build time, and fails unless they cover every case.
#include "generator.hpp"
#include "phases.hpp"

namespace thistlethwaite {
namespace {

std::vector<std::uint8_t> generate() {
  std::vector<std::uint8_t> tables;
  int longest_solution = 0;
  for (const Phase& phase : phases) {
    Distances distances = pair_distances(phase.rows, phase.columns, phase.moves, phase.next_moves);
    tables.insert(tables.end(), distances.begin(), distances.end());
    std::erase(distances, unreached);
    require(std::ssize(distances) == phase.cases, "a phase has the wrong number of cases");
    longest_solution += *std::max_element(distances.begin(), distances.end());
  }
  require(longest_solution <= Plan::capacity, "a solution could overflow the plan");
  return tables;
}

}  // namespace
}  // namespace thistlethwaite

int main(int argc, char** argv) {
  return cubies::run_generator(argc, argv, thistlethwaite::generate);
}
