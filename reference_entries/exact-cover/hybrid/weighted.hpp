// The list search, for problems of any size.
//
// Each failure adds weight to the items that caused it, and the search prefers to branch on heavy
// items, much like the dom/wdeg rule of constraint programming. So it turns to the hard part of a
// large problem, instead of failing there again after every easy choice. It does not recurse.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "blame.hpp"
#include "lists.hpp"
#include "memo.hpp"
#include "problem.hpp"
#include "ranking.hpp"
#include "sweep.hpp"
#include "tally.hpp"

namespace hybrid {

class WeightedSearch {
 public:
  void run(const Problem& problem, Sweep& sweep, Tally& tally);

  // Makes short searches that try their options in a random order, for about so much work, and at
  // least one. `tally` must have no solution yet, and is changed only if one of them fills it.
  void probe(const Problem& problem, Tally& tally, uint64_t work);

  // The next probe is of another problem.
  void forget() { problem_ = nullptr; }

 private:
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
    uint32_t item;
    uint32_t logged;
    uint32_t depth;
    uint32_t next;  // on the trail
    uint64_t work_before;
    uint64_t count_before;
    Fingerprint before;  // of the state that it branches from
    Fingerprint after;   // with the item's options removed
  };

  void reset();
  void search(Sweep* sweep, Tally& tally, uint64_t last_work);
  bool advance(Sweep* sweep, Tally& tally);
  void branch(Tally& tally);
  bool hand_over(Branch& branch, Sweep& sweep, Tally& tally);
  bool take(uint32_t option, uint32_t item);
  bool take_forced();
  void settle(uint32_t claim);
  uint32_t unlist(uint32_t from, uint32_t cause);
  void fail(uint32_t starved);
  void go_back(const Branch& branch);
  void touch_logged(uint32_t from, uint32_t to);

  const Problem* problem_ = nullptr;
  Lists lists_;

  Position now_{};
  uint32_t ranked_ = 0;  // the ranking knows of the lists' log up to here
  uint64_t work_ = 0;    // options removed
  uint64_t branched_ = 0;
  uint64_t remembered_ = 0;  // branches that the memo has spared
  uint64_t chance_ = 0;      // 0 unless it probes
  Ranking ranking_;
  Blame blame_;
  Memo memo_;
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
