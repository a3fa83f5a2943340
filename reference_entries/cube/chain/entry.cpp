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

namespace {

int solve_portably(RubiksCube* cube) { return chain::Solver<chain::Portable>::call(*cube); }

void paint_portably(RubiksCube* cube, MikeCube* mike) {
  chain::Portable::paint(cube->now(), reinterpret_cast<char*>(mike));
}

}  // namespace

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(CHAIN_PORTABLE)

#include "shuffle.hpp"

namespace {

[[gnu::target("avx2"), gnu::flatten, gnu::aligned(64)]] int solve_with_avx2(RubiksCube* cube) {
  return chain::Solver<chain::Shuffle>::call(*cube);
}

[[gnu::target("avx2"), gnu::flatten]] void paint_with_avx2(RubiksCube* cube, MikeCube* mike) {
  chain::Shuffle::paint(cube->now(), reinterpret_cast<char*>(mike));
}

bool has_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
}

}  // namespace

// The loader asks once and binds each symbol to the answer, so no call pays for the choice.
extern "C" decltype(&solve_portably) chain_choose_solver() {
  return has_avx2() ? solve_with_avx2 : solve_portably;
}

extern "C" decltype(&paint_portably) chain_choose_painter() {
  return has_avx2() ? paint_with_avx2 : paint_portably;
}

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) __attribute__((ifunc("chain_choose_solver")));

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr)
    __attribute__((ifunc("chain_choose_painter")));

#else

PB_EXPORT int SolveRubiksCube(RubiksCube* cubePtr) { return solve_portably(cubePtr); }

PB_EXPORT void RubiksCubeToMikeCube(RubiksCube* rubikPtr, MikeCube* mikePtr) {
  paint_portably(rubikPtr, mikePtr);
}

#endif
