#include "endgame.hpp"

#include <algorithm>
#include <bit>

namespace general {
namespace {

// With fewer open squares, a wrong guess costs less than looking for hidden singles.
constexpr int least_for_hidden_singles = 32;

// std::has_single_bit counts the bits, which plain x86-64 has no instruction for.
constexpr bool is_single(uint64_t set) { return (set ^ (set - 1)) > set - 1; }

// The squares with at least so many candidates.
struct Census {
  uint64_t one = 0, two = 0, three = 0, four = 0;

  void add(uint64_t squares) {
    four |= three & squares;
    three |= two & squares;
    two |= one & squares;
    one |= squares;
  }

  // Of those that have several.
  int tightest(uint64_t open) const {
    if ((open & ~three) != 0) return std::countr_zero(open & ~three);
    return std::countr_zero((open & ~four) != 0 ? open & ~four : open);
  }
};

}  // namespace

uint64_t Endgame::play(const Layout& layout, const Position& position, Tally& tally) {
  position_ = position;
  tally_ = &tally;
  dead_ends_ = 0;
  find_groups(layout);
  search(first_state(), ~Squares{0} >> (max_squares - position.squares.size()));
  return dead_ends_;
}

void Endgame::find_groups(const Layout& layout) {
  const std::span<const uint32_t> squares = position_.squares;
  members_.make_room(layout.groups.size());
  for (const uint32_t square : squares) {
    for (const uint32_t group : layout.groups_of[square]) members_[group] = 0;
  }
  for (size_t i = 0; i < squares.size(); ++i) {
    for (const uint32_t group : layout.groups_of[squares[i]]) members_[group] |= Squares{1} << i;
  }
  groups_.clear();
  for (size_t i = 0; i < squares.size(); ++i) {
    peers_[i] = 0;
    for (const uint32_t group : layout.groups_of[squares[i]]) {
      const Squares members = members_[group];
      peers_[i] |= members;
      // In a pair, a hidden single is a naked one too.
      const bool is_first = static_cast<size_t>(std::countr_zero(members)) == i;
      if (is_first && has_several(members & (members - 1))) groups_.push_back(members);
    }
  }
}

Endgame::State Endgame::first_state() {
  states_.make_room(size_t{max_squares + 1} * max_glyphs);
  Glyphs all = 0;
  for (const Glyphs candidates : position_.candidates) all |= candidates;
  Homes* end = states_.data();
  for (; all != 0; all &= all - 1) {
    const int bit = std::countr_zero(all);
    Squares squares = 0;
    for (size_t i = 0; i < position_.candidates.size(); ++i) {
      squares |= (position_.candidates[i] >> bit & 1) << i;
    }
    *end++ = {squares, lowest_glyph(all)};
  }
  return {states_.data(), end};
}

inline void Endgame::place(Homes& homes, int square) {
  homes.squares &= ~peers_[square];
  chosen_[square] = homes.glyph;
}

// Returns false if two of them clash.
inline bool Endgame::take_naked_singles(State state, Squares singles) {
  Squares clashes = 0;
  for (Homes& homes : state) {
    for (Squares left = homes.squares & singles; left != 0;) {
      const int square = std::countr_zero(left);
      left &= left - 1;
      clashes |= left & peers_[square];
      place(homes, square);
    }
  }
  return clashes == 0;
}

// A group with just as many glyphs left as open squares needs each of them. Returns false if one
// has fewer.
bool Endgame::take_hidden_singles(State state, Squares& open) {
  for (const Squares group : groups_) {
    const Squares members = group & open;
    if (!has_several(members)) continue;
    int spare = -std::popcount(members);
    Homes* single = nullptr;
    for (Homes& homes : state) {
      const Squares inside = homes.squares & members;
      spare += inside != 0;
      single = is_single(inside) ? &homes : single;
    }
    if (spare < 0) return false;
    if (spare > 0 || single == nullptr) continue;
    const Squares square = single->squares & members;
    place(*single, std::countr_zero(square));
    open &= ~square;
  }
  return true;
}

void Endgame::branch(State state, Squares open, int square) {
  const Squares bit = Squares{1} << square;
  Homes* const next = state.data() + state.size();
  for (Homes& tried : state) {
    if ((tried.squares & bit) == 0) continue;
    const Homes before = tried;
    place(tried, square);
    Homes* end = next;
    for (const Homes& homes : state) {
      *end = homes;
      end += (homes.squares & open & ~bit) != 0;
    }
    search({next, end}, open & ~bit);
    if (tally_->done()) return;
    tried = before;
  }
}

void Endgame::search(State state, Squares open) {
  while (open != 0) {
    Census census;
    for (const Homes& homes : state) census.add(homes.squares);
    const Squares before = open, singles = open & ~census.two;
    bool is_alive = (open & ~census.one) == 0;
    if (singles != 0) {
      is_alive = is_alive && take_naked_singles(state, singles);
      open &= ~singles;
    } else if (std::popcount(open) >= least_for_hidden_singles) {
      is_alive = take_hidden_singles(state, open);
    }
    if (!is_alive) {
      ++dead_ends_;
      return;
    }
    if (open == before) return branch(state, open, census.tightest(open));
  }
  tally_->add([&](uint8_t* grid) {
    std::ranges::copy(position_.grid, grid);
    for (size_t i = 0; i < position_.squares.size(); ++i) grid[position_.squares[i]] = chosen_[i];
  });
}

}  // namespace general
