// cube-two-phase-tables FILE
//
// Succeeds at once if FILE holds the tables, whole and unchanged. Otherwise it makes them, prints
// the percentage that is done on a line now and then, and writes them to the descriptor 3.
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <memory>
#include <string_view>

#include "tables.hpp"

namespace two_phase {
namespace {

std::uint64_t digest_of(const Tables& tables) {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&tables), sizeof tables});
}

bool is_sound(const char* path) {
  const auto file = std::make_unique_for_overwrite<TableFile>();
  std::ifstream in(path, std::ios::binary);
  return in.read(reinterpret_cast<char*>(file.get()), sizeof(TableFile)) && in.peek() == EOF &&
         file->digest == digest_of(file->tables);
}

bool make() {
  const auto file = std::make_unique<TableFile>();
  int shown = -1;
  fill(file->tables, [&](double done) {
    const auto percent = static_cast<int>(100 * done);
    if (std::exchange(shown, percent) != percent) dprintf(STDOUT_FILENO, "%d\n", percent);
  });
  file->digest = digest_of(file->tables);
  return write(3, file.get(), sizeof(TableFile)) == sizeof(TableFile);
}

}  // namespace
}  // namespace two_phase

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): any end but 0 is a failure
  if (argc != 2) {
    std::fputs("cube-two-phase-tables is started by bench, and is of no use alone\n", stderr);
    return 2;
  }
  return two_phase::is_sound(argv[1]) || two_phase::make() ? 0 : 1;
}
