#include "encoding.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace general {

void Encoding::make_room(const Layout& layout, const Segments& segments, const Board& board) {
  const size_t parts = layout.squares + segments.parts.size();
  const size_t open = board.open().size();
  const size_t lists = segments.parts.size() + segments.splits.size();
  const size_t members = open + lists + segments.parts.total() + segments.splits.total();
  // A reason has 30 bits for a literal.
  if (members * layout.glyphs >= size_t{1} << 29) throw std::bad_alloc();
  formula_.variables = 0;
  formula_.rules.reset(open + lists * layout.glyphs, members * layout.glyphs);
  possible_.assign(parts, 0);
  first_.assign(parts, 0);
  literals_.make_room(parts * layout.glyphs);
  literal_count_ = 0;
  drafts_.make_room(layout.glyphs);
}

// Drafts a rule for each glyph that one of the parts may hold. Returns those glyphs.
Glyphs Encoding::gather(std::span<const uint32_t> parts) {
  Glyphs seen = 0;
  for (const uint32_t part : parts) {
    const Literal* literal = &literals_[first_[part]];
    seen |= possible_[part];
    for (Glyphs left = possible_[part]; left != 0; left &= left - 1) {
      const int glyph = std::countr_zero(left);
      drafts_[glyph][draft_size_[glyph]++] = *literal++;
    }
  }
  return seen;
}

void Encoding::add_rule(int glyph) {
  Literal* const rule = formula_.rules.next();
  const uint32_t size = draft_size_[glyph];
  constexpr size_t block = Buffer<Literal>::slack;
  for (size_t i = 0; i < size; i += block) {
    std::memcpy(rule + i, &drafts_[glyph][i], block * sizeof(Literal));
  }
  formula_.rules.close(rule + size);
  draft_size_[glyph] = 0;
}

void Encoding::add_segment(uint32_t part, std::span<const uint32_t> inner) {
  possible_[part] = gather(inner);
  first_[part] = literal_count_;
  for (Glyphs left = possible_[part]; left != 0; left &= left - 1) {
    const int glyph = std::countr_zero(left);
    if (draft_size_[glyph] == 1) {
      // With one place for the glyph, the segment borrows that place's variable.
      literals_[literal_count_++] = drafts_[glyph][0];
      draft_size_[glyph] = 0;
    } else {
      const Literal holds = add_variable();
      literals_[literal_count_++] = holds;
      drafts_[glyph][draft_size_[glyph]++] = negation(holds);
      add_rule(glyph);
    }
  }
}

void Encoding::add_split(std::span<const uint32_t> parts, Glyphs needed, bool is_full) {
  const Glyphs seen = gather(parts);
  for (Glyphs left = is_full ? needed : seen; left != 0; left &= left - 1) {
    const int glyph = std::countr_zero(left);
    if (!is_full) drafts_[glyph][draft_size_[glyph]++] = negation(add_variable());
    has_short_group_ |= !is_full;
    add_rule(glyph);
  }
}

const Formula& Encoding::encode(const Layout& layout, const Segments& segments,
                                const Board& board) {
  make_room(layout, segments, board);
  for (const uint32_t square : board.open()) {
    possible_[square] = board.candidates(square);
    first_[square] = literal_count_;
    Literal* rule = formula_.rules.next();
    for (Glyphs left = possible_[square]; left != 0; left &= left - 1) {
      *rule++ = literals_[literal_count_++] = add_variable();
    }
    formula_.rules.close(rule);
  }
  formula_.leading_rules = formula_.rules.size();
  square_variables_ = formula_.variables;
  has_short_group_ = false;
  for (uint32_t segment = 0; segment < segments.parts.size(); ++segment) {
    add_segment(layout.squares + segment, segments.parts[segment]);
  }
  for (uint32_t split = 0; split < segments.splits.size(); ++split) {
    const uint32_t group = segments.group_of[split];
    add_split(segments.splits[split], layout.all_glyphs() & ~board.used(group),
              layout.is_full(group));
  }
  return formula_;
}

Glyphs Encoding::candidates(uint32_t square, const Trail& trail) const {
  Glyphs glyphs = 0;
  const Literal* literal = &literals_[first_[square]];
  for (Glyphs left = possible_[square]; left != 0; left &= left - 1) {
    glyphs |= trail.is_false(*literal++) ? 0 : left & -left;
  }
  return glyphs;
}

// That a segment holds a glyph shows in the rest of its full group, which loses that candidate. In
// a short group, nothing would make the glyph appear.
bool Encoding::squares_tell_all(const Trail& trail) const {
  for (uint32_t level = 1; has_short_group_ && level <= trail.level(); ++level) {
    if (variable_of(trail.guess_at(level)) >= square_variables_) return false;
  }
  return true;
}

}  // namespace general
