// cube-chain: the exported solver, and the choice of a path for this processor.
#include <puzzlebench/cube.h>

#include "solver.hpp"

PB_EXPORT uint32_t EntryAbiVersion() { return PB_ABI_VERSION; }

PB_EXPORT const char* EntryAuthor() { return "Puzzlebench"; }

PB_EXPORT size_t RubiksCubeSize() { return sizeof(RubiksCube); }

PB_EXPORT int EntrySetup() {
  chain::page_in_tables();
  return 0;
}

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(CHAIN_PORTABLE)

#include "shuffle.hpp"

namespace {

int solve_portably(RubiksCube* cube) { return chain::Solver<chain::Motion>::call(*cube); }

[[gnu::target("avx2"), gnu::flatten, gnu::aligned(64)]] int solve_with_avx2(RubiksCube* cube) {
  return chain::Solver<chain::Shuffle>::call(*cube);
}

}  // namespace

// The loader asks once and binds the symbol to the answer, so no call pays for the choice.
extern "C" decltype(&solve_portably) chain_choose_solver() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") ? solve_with_avx2 : solve_portably;
}

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) __attribute__((ifunc("chain_choose_solver")));

#else

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) {
  return chain::Solver<chain::Motion>::call(*cubePtr);
}

#endif
