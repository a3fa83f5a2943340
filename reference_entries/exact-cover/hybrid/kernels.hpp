// The sweep's inner loops, and the data that they read.
//
// A state is a row: one bit for each option that is still live. The matrix holds the same bits in
// two layouts, because the two questions about a row run in different directions.
//
//   columns   [claim][word]   the options that a claim rules out. Choosing an option clears the
//                             columns of its claims from the row. A vector spans words.
//   slices    [half][item]    the columns of the primary items again, cut into 32-bit halves of
//                             words. Counting each item's live options ANDs a half of the row with
//                             a slice. A vector spans items, so no sum runs across lanes.
//
// An item without live options is either covered or hopeless. So a state needs no set of covered
// items, only the number that are open: it is viable if just that many have a live option.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hybrid {

inline constexpr uint32_t max_items = 256;
inline constexpr uint32_t max_lanes = 16;  // in any instruction set's vectors

// The words from one row or column to the next. Long rows are padded to whole vectors.
static constexpr uint32_t stride_for(uint32_t words) {
  return words <= 2 ? words : (words + 3) & ~3U;
}

// What choosing an option does.
struct Recipe {
  const uint32_t* columns;
  uint32_t length;
  uint32_t primaries;
};

struct MatrixView {
  uint32_t words;        // in a row or column, without padding
  uint32_t stride;       // with padding, which is zero
  uint32_t claims;       // columns
  uint32_t items;        // primary items
  uint32_t slice_width;  // items, padded
  const uint64_t* columns;
  const uint32_t* slices;
  const uint32_t* item_column;  // by item
  const uint32_t* origin;       // by option: its index in `recipes`
  const Recipe* recipes;
  const uint64_t* compatible;  // by option, if rows are unrolled: the row of those that it leaves
};

struct Move {
  uint32_t state;
  uint32_t option;
};

// Some of the moves from a state: those in one word of its row.
struct MoveSet {
  uint64_t bits;
  Move first;
};

// States side by side.
struct Rows {
  uint64_t* live;
  uint32_t* open;   // primary items still to cover
  uint64_t* paths;  // the ways to reach the state
};

// An item to branch on, as (live options - 1) * max_items + item. The least is the best, and an
// item without options wraps round to become the worst.
using Choice = uint32_t;

// Each kernel takes a whole batch, and has hardly a branch that depends on the data.
struct Kernels {
  // Makes child i by move i.
  void (*play)(const MatrixView& matrix, Rows parents, const Move* moves, size_t count,
               Rows children);

  // Lists the viable ones among the first `count` states, and returns how many they are.
  size_t (*sift)(const MatrixView& matrix, Rows rows, size_t count, uint32_t* viable);

  // Finds the best choice for each of the listed states. It writes `choices` in whole vectors.
  void (*choose)(const MatrixView& matrix, Rows rows, const uint32_t* states, size_t count,
                 Choice* choices);

  // Lists the moves that those choices offer. Both outputs need `spare_moves` more places than
  // there are moves.
  void (*list_moves)(const MatrixView& matrix, Rows rows, const uint32_t* states,
                     const Choice* choices, size_t count, MoveSet* workspace, Move* moves);

  // Packs the bits that `live` selects in each column into the zeroed columns of a narrower matrix.
  void (*pack)(const MatrixView& matrix, const uint64_t* live, uint64_t* columns, size_t stride);
};

inline constexpr size_t spare_moves = 2;

// On a short row a loop costs more than its contents, so each such length has unrolled kernels.
struct KernelSet {
  static constexpr uint32_t longest_unrolled = 2;
  Kernels by_words[longest_unrolled + 1];  // those at 0 take any length
};

extern const KernelSet portable_kernels;
extern const KernelSet avx2_kernels;
extern const KernelSet avx512_kernels;

// The fastest that this processor can run on rows of so many words.
const Kernels& best_kernels(uint32_t words);

}  // namespace hybrid
