// A batch of the sweep's states, each one move beyond a state of the level above.
#pragma once

#include <cstdint>

#include "kernels.hpp"
#include "matrix.hpp"
#include "scratch.hpp"

namespace hybrid {

inline constexpr uint32_t none = UINT32_MAX;

struct Level {
  // Makes room for `count` states. Those that prove hopeless keep their places, so no row is
  // copied.
  void reserve(const Matrix& their_matrix, size_t count) {
    matrix = &their_matrix;
    live.reserve(count * matrix->view().stride);
    open.reserve(count);
    paths.reserve(count);
    twin.reserve(count);
    distinct.reserve(count);
    choices.reserve(count + max_lanes);
  }

  static size_t bytes_per_state(const Matrix& matrix) {
    return (matrix.view().stride + 1) * sizeof(uint64_t) + 4 * sizeof(uint32_t) + sizeof(Move);
  }

  size_t bytes() const {
    return live.bytes() + open.bytes() + paths.bytes() + twin.bytes() + distinct.bytes() +
           choices.bytes() + plan.bytes();
  }

  Rows rows() const { return {live.data(), open.data(), paths.data()}; }
  uint64_t* row(uint32_t state) const { return &live[size_t{state} * matrix->view().stride]; }

  const Matrix* matrix = nullptr;
  uint32_t depth = 0;  // options chosen

  // By state.
  const Move* made_by = nullptr;
  Scratch<uint64_t> live;
  Scratch<uint32_t> open;
  Scratch<uint64_t> paths;  // the ways to reach it, or any of its twins
  Scratch<uint32_t> twin;   // the next equal state that was merged into it, or none

  // The states to go on from, and the item that each will branch on.
  size_t size = 0;
  Scratch<uint32_t> distinct;
  Scratch<Choice> choices;

  Scratch<Move> plan;  // the moves that are being followed
};

}  // namespace hybrid
