#include "segments.hpp"

#include <algorithm>
#include <bit>

namespace general {
namespace {

// Any choice of segments and splits is sound. These bounds keep the work in proportion to the
// layout, however much its groups overlap.
constexpr size_t max_groups_of_square = 16;
constexpr size_t max_segments_of_group = 24;
constexpr size_t max_splits_of_group = 3;

constexpr uint32_t none = UINT32_MAX;

// Some squares of the group in hand, by their places in it.
using Places = uint64_t;

struct Overlap {
  Places places;
  int size;
  uint32_t part;
};

std::span<const uint32_t> groups_to_compare(const Layout& layout, uint32_t square) {
  const auto groups = layout.groups_of[square];
  return groups.first(std::min(groups.size(), max_groups_of_square));
}

class Finder {
 public:
  Finder(const Layout& layout, Segments& result)
      : layout_(layout),
        result_(result),
        shared_with_(layout.groups.size()),
        place_of_(layout.squares),
        latest_at_(layout.squares, none) {}

  void add(uint32_t group) {
    squares_ = layout_.groups[group];
    for (size_t i = 0; i < squares_.size(); ++i) place_of_[squares_[i]] = Places{1} << i;
    find_overlaps();
    for (size_t i = overlaps_.size(); i-- > 0;) overlaps_[i].part = find_or_add_segment(i);
    add_splits(group);
    for (const uint32_t square : squares_) place_of_[square] = 0;
  }

 private:
  Places whole() const { return squares_.empty() ? 0 : ~Places{0} >> (64 - squares_.size()); }

  // Lists each once, the largest first.
  void find_overlaps() {
    neighbours_.clear();
    for (const uint32_t square : squares_) {
      for (const uint32_t other : groups_to_compare(layout_, square)) {
        const Places before = shared_with_[other];
        shared_with_[other] = before | place_of_[square];
        if (before != 0 && !has_several(before)) neighbours_.push_back(other);
      }
    }
    overlaps_.clear();
    for (const uint32_t other : neighbours_) {
      const Places places = shared_with_[other];
      if (places == whole() || overlaps_.size() == max_segments_of_group) continue;
      if (std::ranges::count(overlaps_, places, &Overlap::places) > 0) continue;
      const int size = std::popcount(places);
      const auto smaller = [&](const Overlap& overlap) { return overlap.size < size; };
      overlaps_.insert(std::ranges::find_if(overlaps_, smaller), {places, size, none});
    }
    for (const uint32_t square : squares_) {
      for (const uint32_t other : groups_to_compare(layout_, square)) shared_with_[other] = 0;
    }
  }

  // Writes parts that make up `places`: the overlaps that fit, from `first` on, and then squares.
  // Adds the overlaps that it takes, and those within them, to the set `taken`.
  uint32_t* divide(Places places, size_t first, uint32_t* out, uint32_t& taken) const {
    for (size_t i = first; i < overlaps_.size(); ++i) {
      if ((overlaps_[i].places & ~places) != 0 || (taken >> i & 1) != 0) continue;
      places &= ~overlaps_[i].places;
      *out++ = overlaps_[i].part;
      for (size_t j = i; j < overlaps_.size(); ++j) {
        taken |= uint32_t{(overlaps_[j].places & ~overlaps_[i].places) == 0} << j;
      }
    }
    for (; places != 0; places &= places - 1) *out++ = squares_[std::countr_zero(places)];
    return out;
  }

  bool lies_within(uint32_t part, Places places) const {
    if (part < layout_.squares) return (place_of_[part] & places) != 0;
    return std::ranges::all_of(result_.parts[part - layout_.squares],
                               [&](uint32_t inner) { return lies_within(inner, places); });
  }

  uint32_t find_or_add_segment(size_t index) {
    const Overlap& overlap = overlaps_[index];
    uint32_t lowest = none;
    for (Places left = overlap.places; left != 0; left &= left - 1) {
      lowest = std::min(lowest, squares_[std::countr_zero(left)]);
    }
    for (uint32_t segment = latest_at_[lowest]; segment != none; segment = known_[segment].next) {
      const uint32_t part = layout_.squares + segment;
      if (known_[segment].size == overlap.size && lies_within(part, overlap.places)) return part;
    }
    known_.push_back({overlap.size, latest_at_[lowest]});
    latest_at_[lowest] = result_.parts.size();
    uint32_t taken = 0;
    result_.parts.close(divide(overlap.places, index + 1, result_.parts.next(), taken));
    return layout_.squares + latest_at_[lowest];
  }

  void add_splits(uint32_t group) {
    const uint32_t all = (uint32_t{1} << overlaps_.size()) - 1;
    uint32_t taken = 0;
    for (size_t count = 0; count == 0 || (taken != all && count < max_splits_of_group); ++count) {
      result_.splits.close(divide(whole(), 0, result_.splits.next(), taken));
      result_.group_of.push_back(group);
    }
  }

  struct Known {
    int size;       // in squares
    uint32_t next;  // an earlier segment with the same lowest square
  };

  const Layout& layout_;
  Segments& result_;
  std::span<const uint32_t> squares_;  // of the group in hand
  std::vector<uint32_t> neighbours_;   // the groups that share several of them
  std::vector<Overlap> overlaps_;
  std::vector<Places> shared_with_;  // by group
  std::vector<Places> place_of_;     // by square
  std::vector<uint32_t> latest_at_;  // by square: the last segment whose lowest it is
  std::vector<Known> known_;         // by segment
};

}  // namespace

void Segments::find(const Layout& layout) {
  // A square lies in no more of a group's segments than it has groups to compare.
  size_t members = 0;
  for (uint32_t square = 0; square < layout.squares; ++square) {
    members += layout.groups_of[square].size() * groups_to_compare(layout, square).size();
  }
  parts.reset(members / 2, members);
  splits.reset(max_splits_of_group * layout.groups.size(),
               max_splits_of_group * layout.groups.total());
  group_of.clear();
  Finder finder(layout, *this);
  for (uint32_t group = 0; group < layout.groups.size(); ++group) finder.add(group);
}

}  // namespace general
