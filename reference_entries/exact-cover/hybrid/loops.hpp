// The kernels, written once for any instruction set.
//
// `Isa` supplies vectors of 32-bit `Lanes` and of 64-bit `Words`, and the few operations that the
// compiler's own vector arithmetic lacks. Files with different compiler flags include this one, so
// it calls no inline function of the standard library: the linker might hand one file's copy to the
// others.
#pragma once

#include <type_traits>

#include "kernels.hpp"
#include "packing.hpp"

namespace hybrid {

using WordPair = uint64_t __attribute__((vector_size(16)));

// `fixed_words` is the length of a row, or 0 for any.
template <typename Isa, uint32_t fixed_words>
class Loops {
  using Lanes = typename Isa::Lanes;
  using Words =
      std::conditional_t<fixed_words == 1, uint64_t,
                         std::conditional_t<fixed_words == 2, WordPair, typename Isa::Words>>;
  using Half = uint32_t __attribute__((may_alias));

  static constexpr uint32_t lanes = sizeof(Lanes) / sizeof(uint32_t);
  static constexpr uint32_t max_vectors = 5;  // as many sums as stay in registers

  template <uint32_t N>
  struct Vectors {
    static constexpr uint32_t count = N;
  };

  static uint32_t words(const MatrixView& matrix) {
    if constexpr (fixed_words > 0) return fixed_words;
    return matrix.words;
  }

  static size_t stride(const MatrixView& matrix) {
    if constexpr (fixed_words > 0) return stride_for(fixed_words);
    return matrix.stride;
  }

  // Calls body(first item, Vectors<N>) for blocks of items that together hold them all.
  template <uint32_t N = max_vectors, typename Body>
  static void for_each_block(const MatrixView& matrix, uint32_t first, Body body) {
    for (; first + (N - 1) * lanes < matrix.items; first += N * lanes) body(first, Vectors<N>{});
    if constexpr (N > 1) for_each_block<N - 1>(matrix, first, body);
  }

  static const Lanes* slice(const MatrixView& matrix, uint32_t first_item) {
    return reinterpret_cast<const Lanes*>(matrix.slices + first_item);
  }

  static const Half* halves(const MatrixView& matrix, Rows rows, size_t state) {
    return reinterpret_cast<const Half*>(rows.live + state * stride(matrix));
  }

  static void play(const MatrixView& view, Rows parents, const Move* moves, size_t count,
                   Rows children) {
    const MatrixView matrix = view;
    for (size_t child = 0; child < count; ++child) {
      const Move move = moves[child];
      const Recipe recipe = matrix.recipes[matrix.origin[move.option]];
      children.open[child] = parents.open[move.state] - recipe.primaries;
      children.paths[child] = parents.paths[move.state];
      const auto* before =
          reinterpret_cast<const Words*>(parents.live + move.state * stride(matrix));
      auto* after = reinterpret_cast<Words*>(children.live + child * stride(matrix));
      if constexpr (fixed_words > 0) {
        *after = *before & reinterpret_cast<const Words*>(matrix.compatible)[move.option];
      } else {
        for (size_t word = 0; word < stride(matrix); word += sizeof(Words) / 8) {
          Words live = *before++;
          for (uint32_t claim = 0; claim < recipe.length; ++claim) {
            const uint64_t* column = matrix.columns + recipe.columns[claim] * stride(matrix);
            live &= ~*reinterpret_cast<const Words*>(column + word);
          }
          *after++ = live;
        }
      }
    }
  }

  static size_t sift(const MatrixView& view, Rows rows, size_t count, uint32_t* viable) {
    const MatrixView matrix = view;
    const size_t width = matrix.slice_width / lanes;
    uint32_t* const supported = viable;  // each is read before its place is reused
    for_each_block(matrix, 0, [=](uint32_t first, auto vectors) {
      for (size_t state = 0; state < count; ++state) {
        const Half* live = halves(matrix, rows, state);
        const Lanes* items = slice(matrix, first);
        Lanes any[vectors.count] = {};
        const uint32_t length = words(matrix);
#pragma GCC unroll 2
        for (uint32_t word = 0; word < length; ++word, live += 2, items += 2 * width) {
#pragma GCC unroll 8
          for (uint32_t v = 0; v < vectors.count; ++v) {
            any[v] |= items[v] & live[0];
            any[v] |= items[width + v] & live[1];
          }
        }
        uint32_t sum = first == 0 ? 0 : supported[state];
#pragma GCC unroll 8
        for (uint32_t v = 0; v < vectors.count; ++v) sum += Isa::nonzero_lanes(any[v]);
        supported[state] = sum;
      }
    });

    // Each state is written before it is known to count, which takes no branch. The verdicts are
    // gathered first, so that no load has to wait for the address of such a store.
    size_t found = 0;
    for (uint32_t first = 0; first < count; first += 64) {
      const uint32_t end = count - first < 64 ? static_cast<uint32_t>(count) : first + 64;
      uint64_t verdicts = 0;
      for (uint32_t state = end; state-- > first;) {
        verdicts = 2 * verdicts + (supported[state] == rows.open[state]);
      }
      for (uint32_t state = first; state < end; ++state, verdicts /= 2) {
        viable[found] = state;
        found += verdicts % 2;
      }
    }
    return found;
  }

  // The best choice in each lane.
  template <uint32_t N>
  static Lanes best_in_block(const MatrixView& matrix, const Half* live, uint32_t first) {
    const Lanes* items = slice(matrix, first);
    Lanes options[N] = {};
    const size_t width = matrix.slice_width / lanes;
    for (uint32_t left = words(matrix); left > 0;) {
      const uint32_t length = left < Isa::words_per_total ? left : Isa::words_per_total;
      left -= length;
      Lanes partial[N] = {};
#pragma GCC unroll 2
      for (uint32_t word = 0; word < length; ++word, live += 2, items += 2 * width) {
#pragma GCC unroll 8
        for (uint32_t v = 0; v < N; ++v) {
          partial[v] += Isa::partial_count(items[v] & live[0]) +
                        Isa::partial_count(items[width + v] & live[1]);
        }
      }
#pragma GCC unroll 8
      for (uint32_t v = 0; v < N; ++v) options[v] += Isa::total(partial[v]);
    }
    Lanes best = ~Lanes{};
#pragma GCC unroll 8
    for (uint32_t v = 0; v < N; ++v) {
      const Lanes choice = options[v] * max_items + (Isa::indices + first + v * lanes - max_items);
      best = choice < best ? choice : best;
    }
    return best;
  }

  // With N = lanes, lane i of the result is the least lane of vector i, for i < count. Folding the
  // vectors into each other takes a third of the work of reducing each alone.
  template <uint32_t N>
  [[gnu::always_inline]] static Lanes least_of_each(const Lanes* vectors, size_t count) {
    if constexpr (N == 1) {
      return *vectors;
    } else {
      const Lanes low = least_of_each<N / 2>(vectors, count);
      const Lanes high = count > N / 2 ? least_of_each<N / 2>(vectors + N / 2, count - N / 2) : low;
      return Isa::least_of_pairs(low, high);
    }
  }

  static void choose(const MatrixView& view, Rows rows, const uint32_t* states, size_t count,
                     Choice* choices) {
    const MatrixView matrix = view;
    for_each_block(matrix, 0, [=](uint32_t first, auto vectors) {
      for (size_t at = 0; at < count; at += lanes) {
        const size_t group = count - at < lanes ? count - at : lanes;
        Lanes best[lanes];
        for (size_t member = 0; member < group; ++member) {
          const Half* live = halves(matrix, rows, states[at + member]);
          best[member] = best_in_block<vectors.count>(matrix, live, first);
        }
        Lanes& result = *reinterpret_cast<Lanes*>(choices + at);
        const Lanes least = least_of_each<lanes>(best, group);
        const Lanes earlier = first == 0 ? least : result;
        result = least < earlier ? least : earlier;
      }
    });
  }

  static const uint64_t* chosen_column(const MatrixView& matrix, Choice choice) {
    return matrix.columns + matrix.item_column[choice % max_items] * stride(matrix);
  }

  static void list_moves(const MatrixView& view, Rows rows, const uint32_t* states,
                         const Choice* choices, size_t count, MoveSet* workspace, Move* moves) {
    const MatrixView matrix = view;
    MoveSet* end = workspace;
    for (size_t at = 0; at < count; ++at) {
      const uint32_t state = states[at];
      const uint64_t* live = rows.live + state * stride(matrix);
      const uint64_t* item = chosen_column(matrix, choices[at]);
      if constexpr (fixed_words > 0) {
        const size_t options = choices[at] / max_items + 1;
        const uint64_t high = fixed_words == 2 ? live[1] & item[1] : 0;
        unpack<Isa, fixed_words == 2>({state, 0}, live[0] & item[0], high, options, moves);
        moves += options;
      } else {
        // Most words of a long row offer no move.
        for (uint32_t word = 0; word < matrix.words; ++word) {
          const uint64_t bits = live[word] & item[word];
          *end = {bits, {state, 64 * word}};
          end += bits != 0;
        }
      }
    }
    for (const MoveSet* set = workspace; set != end; ++set) {
      const size_t options = __builtin_popcountll(set->bits);
      unpack<Isa, false>(set->first, set->bits, 0, options, moves);
      moves += options;
    }
  }

 public:
  static constexpr Kernels kernels{play, sift, choose, list_moves, pack<Isa>};
};

template <typename Isa>
constexpr KernelSet kernel_set{
    {Loops<Isa, 0>::kernels, Loops<Isa, 1>::kernels, Loops<Isa, 2>::kernels}};

}  // namespace hybrid
