// cube-two-phase: at most 20 face turns for any cube.
#include "../common/entry.hpp"

#include <fcntl.h>
#include <puzzlebench/cube.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>

#include "search.hpp"

namespace two_phase {
namespace {

const Tables* tables = nullptr;
SpareTime spare_time;

// The bench names a file that it has just checked. Null if it names none.
const Tables* tables_from_file() {
  const char* const path = std::getenv("PB_TABLES");
  const int file = path == nullptr ? -1 : open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* const memory =
      lseek(file, 0, SEEK_END) == sizeof(TableFile)
          ? mmap(nullptr, sizeof(Tables), PROT_READ, MAP_SHARED | MAP_POPULATE, file, 0)
          : MAP_FAILED;
  close(file);
  return memory == MAP_FAILED ? nullptr : static_cast<const Tables*>(memory);
}

const Tables* new_tables() {
  auto* const made = new Tables{};
  fill(*made, [](double /*done*/) {});
  return made;
}

}  // namespace
}  // namespace two_phase

PB_EXPORT int EntrySetup() {
  using namespace two_phase;
  tables = tables_from_file();
  if (tables == nullptr) tables = new_tables();
  return 0;
}

// The rest of the time is for the calls that play the turns, and for a busy machine.
PB_EXPORT void RubiksCubeBudget(double seconds, int is_firm) {
  two_phase::spare_time = {
      std::chrono::round<std::chrono::nanoseconds>(std::chrono::duration<double>(0.9 * seconds)),
      is_firm != 0};
}

cubies::Plan cubies::solve(const Cube& cube) {
  using namespace two_phase;
  Plan plan;
  for (const FaceTurn turn : search(*tables, cube, std::exchange(spare_time, {}))) {
    const auto clockwise = static_cast<Turn>(2 * face_turned(turn));
    const auto quarters = static_cast<std::uint8_t>(quarters_of(turn));
    plan.add(quarters == 3 ? Move{reverse(clockwise), 1} : Move{clockwise, quarters});
  }
  return plan;
}
