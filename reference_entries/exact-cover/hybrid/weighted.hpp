// The list search, for problems of any size.
//
// Each time an item runs out of options it gains weight, and the search branches on the item with
// the most weight for each live option (Boussemart, Hemery, Lecoutre and Sais, 2004). So it turns
// to the hard part of a large problem, instead of failing there again after every easy choice.
//
// The lists never change. A removed option is flagged and put on a trail, and the only other state
// is a count for each item.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "problem.hpp"
#include "ranking.hpp"
#include "sweep.hpp"
#include "tally.hpp"

namespace hybrid {

class WeightedSearch {
 public:
  void run(const Problem& problem, Sweep& sweep, Tally& tally);

 private:
  struct Use {
    uint32_t option;
    uint32_t claim;
  };

  // How far each stack reaches, and what else going back must restore.
  struct Position {
    uint32_t trail;    // removed options
    uint32_t settled;  // items
    uint32_t head;     // of the queue
    uint32_t tail;
    uint32_t open;  // primary items
    uint64_t ways;  // the product of the chosen options' copies
  };

  // A branch on an item. Its options were the last to be removed, so they end the trail.
  struct Branch {
    Position position;
    uint32_t depth;
    uint32_t next;  // on the trail
    uint64_t work_before;
  };

  void index();
  bool advance(Sweep& sweep, Tally& tally);
  void branch();
  bool hand_over(Branch& branch, Sweep& sweep, Tally& tally);
  bool take(uint32_t option);
  bool take_forced();
  void settle(uint32_t claim);
  uint32_t count_removals(uint32_t from);
  void go_back(const Branch& branch);
  void touch_trail(uint32_t from, uint32_t to);

  std::span<const Use> uses_of(uint32_t item) const {
    return {uses_.data() + first_use_[item], uses_.data() + first_use_[item + 1]};
  }

  const Problem* problem_ = nullptr;
  std::vector<uint32_t> first_use_;  // by item
  std::vector<Use> uses_;

  Position now_{};
  uint32_t ranked_ = 0;  // the ranking knows of the trail up to here
  uint64_t work_ = 0;    // list entries read
  Ranking ranking_;
  std::vector<uint8_t> is_live_;     // by option
  std::vector<uint8_t> is_settled_;  // by item: covered, or given its colour
  std::vector<uint32_t> trail_;
  std::vector<uint32_t> settled_;
  std::vector<uint32_t> queue_;  // items that are down to one option, or none
  std::vector<Branch> branches_;
  Path path_;
  std::vector<uint32_t> handed_over_;
};

}  // namespace hybrid
