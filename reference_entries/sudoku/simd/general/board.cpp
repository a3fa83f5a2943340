#include "board.hpp"

#include <algorithm>
#include <bit>

namespace general {
namespace {

// A long chain of deductions could take a sweep for each link, which the search does not need.
constexpr uint32_t max_sweeps = 256;

struct Census {
  Glyphs seen = 0;
  Glyphs repeated = 0;

  Census(std::span<const uint32_t> members, const Glyphs* sets) {
    for (const uint32_t member : members) {
      repeated |= seen & sets[member];
      seen |= sets[member];
    }
  }

  Glyphs once() const { return seen & ~repeated; }
};

}  // namespace

bool Board::reset(const Layout& layout, const uint8_t* givens) {
  layout_ = &layout;
  grid_.make_room(layout.squares);
  candidates_.make_room(layout.squares);
  used_.make_room(layout.groups.size());
  open_.make_room(layout.squares);
  sweeps_left_ = max_sweeps;
  failed_ = false;

  // At first, `sets` holds just the givens.
  Glyphs* const sets = candidates_.data();
  uint32_t* open = open_.data();
  uint8_t highest = 0;
  for (uint32_t square = 0, squares = layout.squares; square < squares; ++square) {
    const uint8_t given = givens[square];
    highest = std::max(highest, given);
    sets[square] = Glyphs{given != 0} << ((given - 1U) % max_glyphs);
    *open = square;
    open += given == 0;
  }
  open_count_ = static_cast<uint32_t>(open - open_.data());
  if (highest > layout.glyphs) return false;
  for (uint32_t group = 0; group < layout.groups.size(); ++group) {
    const Census census(layout.groups[group], sets);
    if (census.repeated != 0) return false;
    used_[group] = census.seen;
  }
  std::copy_n(givens, layout.squares, grid_.data());
  std::fill_n(sets, layout.squares, 0);
  for (const uint32_t square : this->open()) sets[square] = layout.all_glyphs();
  return true;
}

inline Glyphs Board::fresh_candidates(uint32_t square) const {
  Glyphs glyphs = candidates_[square];
  for (const uint32_t group : layout_->groups_of[square]) glyphs &= ~used_[group];
  return glyphs;
}

inline void Board::place(uint32_t square, Glyphs glyph) {
  candidates_[square] = 0;
  for (const uint32_t group : layout_->groups_of[square]) used_[group] |= glyph;
  grid_[square] = lowest_glyph(glyph);
}

// Fills each square that has one candidate. Returns how many have been filled since last time.
uint32_t Board::sweep_squares() {
  uint32_t still_open = 0;
  const uint32_t before = open_count_;
  for (const uint32_t square : open()) {
    const Glyphs glyphs = fresh_candidates(square);
    if (has_several(glyphs)) {
      candidates_[square] = glyphs;
      open_[still_open++] = square;
    } else if (glyphs != 0) {
      place(square, glyphs);
    } else if (grid_[square] == 0) {  // the sweep of the groups leaves its squares in open_
      failed_ = true;
    }
  }
  open_count_ = still_open;
  return before - still_open;
}

// Puts each glyph that has one place in a full group there. Returns how many groups had any.
uint32_t Board::sweep_groups() {
  const Glyphs all = layout_->all_glyphs();
  uint32_t found = 0;
  for (uint32_t group = 0; group < layout_->groups.size(); ++group) {
    if (used_[group] == all || !layout_->is_full(group)) continue;
    const Census census(layout_->groups[group], candidates_.data());
    failed_ |= (census.seen | used_[group]) != all;
    const Glyphs hidden = census.once() & ~used_[group];
    if (hidden == 0) continue;
    ++found;
    for (const uint32_t square : layout_->groups[group]) {
      const Glyphs own = candidates_[square] & hidden;
      if (own == 0) continue;
      failed_ |= has_several(own) || (own & fresh_candidates(square)) == 0;
      place(square, own);
    }
  }
  return found;
}

bool Board::take_singles() {
  for (; sweeps_left_ > 0; --sweeps_left_) {
    const uint32_t filled = sweep_squares();
    if (failed_ || open_count_ == 0) return !failed_;
    // The sweep of the groups is the dearer, so it waits until the other slows down.
    if (filled * 16 < open_count_ && sweep_groups() == 0 && filled == 0) return !failed_;
  }
  uint32_t still_open = 0;
  for (const uint32_t square : open()) {
    candidates_[square] = fresh_candidates(square);
    if (grid_[square] == 0) open_[still_open++] = square;
  }
  open_count_ = still_open;
  return !failed_;
}

// A glyph that a full group can hold in only one part is certain to be there. So it is struck from
// the other parts of every split that has that part. Returns whether that removed a candidate.
bool Board::sweep_splits(const Segments& segments) {
  const uint32_t squares = layout_->squares, parts = squares + segments.parts.size();
  possible_.make_room(parts);
  certain_.assign(parts, 0);
  struck_.assign(parts, 0);
  std::copy_n(candidates_.data(), squares, possible_.data());
  for (uint32_t part = squares; part < parts; ++part) {
    possible_[part] = Census(segments.parts[part - squares], possible_.data()).seen;
  }
  for (uint32_t split = 0; split < segments.splits.size(); ++split) {
    if (!layout_->is_full(segments.group_of[split])) continue;
    const Glyphs locked = Census(segments.splits[split], possible_.data()).once();
    for (const uint32_t part : segments.splits[split]) certain_[part] |= locked & possible_[part];
  }
  for (uint32_t split = 0; split < segments.splits.size(); ++split) {
    const Glyphs taken = Census(segments.splits[split], certain_.data()).seen;
    for (const uint32_t part : segments.splits[split]) struck_[part] |= taken & ~certain_[part];
  }
  for (uint32_t part = parts; part-- > squares;) {
    for (const uint32_t inner : segments.parts[part - squares]) struck_[inner] |= struck_[part];
  }
  Glyphs removed = 0;
  for (const uint32_t square : open()) {
    removed |= candidates_[square] & struck_[square];
    candidates_[square] &= ~struck_[square];
  }
  return removed != 0;
}

bool Board::take_locked_candidates(const Segments& segments) {
  while (open_count_ > 0 && sweeps_left_ > 0 && sweep_splits(segments)) {
    --sweeps_left_;
    if (!take_singles()) return false;
  }
  return true;
}

void Board::set_aside_loose(std::vector<uint32_t>& loose) {
  const auto has_company = [&](uint32_t group) {
    return static_cast<size_t>(std::popcount(used_[group])) + 1 < layout_->groups[group].size();
  };
  loose.clear();
  uint32_t still_open = 0;
  for (const uint32_t square : open()) {
    const auto groups = layout_->groups_of[square];
    if (has_several(candidates_[square]) && std::ranges::none_of(groups, has_company)) {
      loose.push_back(square);
    } else {
      open_[still_open++] = square;
    }
  }
  open_count_ = still_open;
}

}  // namespace general
