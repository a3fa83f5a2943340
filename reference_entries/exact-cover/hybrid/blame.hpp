// Shares the blame for a failure among the items that led to it.
#pragma once

#include <cstdint>
#include <vector>

#include "lists.hpp"
#include "ranking.hpp"

namespace hybrid {

// An item starved because its options were removed, each in the course of covering some other item.
// That item in turn had its choice forced by earlier removals. Weighting this whole chain, back to
// the latest branch, finds the hard part of a problem sooner than weighting the starved item alone.
class Blame {
 public:
  void reset(uint32_t primaries, size_t options) {
    removals_.resize(options);
    blamed_for_.assign(primaries, 0);
    failures_ = 0;
  }

  // The option went to this place on the trail while the item `cause` was being covered.
  void note_removal(uint32_t option, uint32_t place, uint32_t cause) {
    removals_[option] = {place, cause};
  }

  // Removals from the place `recent` on are traced further back. Long lists are not traced, which
  // keeps the cost in proportion to the forced moves that failed.
  void share(uint32_t starved, uint32_t recent, const Lists& lists, Ranking& ranking) {
    ++failures_;
    const auto accuse = [&](uint32_t item, bool trace) {
      if (blamed_for_[item] == failures_) return;
      blamed_for_[item] = failures_;
      ranking.add_weight(item);
      if (trace) to_trace_.push_back(item);
    };
    to_trace_.clear();
    accuse(starved, true);
    for (size_t next = 0; next != to_trace_.size();) {
      lists.for_each_removed_if_short(to_trace_[next++], [&](uint32_t option) {
        accuse(removals_[option].cause, removals_[option].place >= recent);
      });
    }
  }

 private:
  struct Removal {
    uint32_t place;
    uint32_t cause;
  };

  std::vector<Removal> removals_;     // by option
  std::vector<uint32_t> blamed_for_;  // by item: the number of a failure
  std::vector<uint32_t> to_trace_;
  uint32_t failures_ = 0;
};

}  // namespace hybrid
