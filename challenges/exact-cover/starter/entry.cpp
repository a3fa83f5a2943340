// Knuth's Algorithm X with dancing links: take the primary item with the fewest options left, and
// try each of them.
//
// Node i stands for problem.items[i], so an option's nodes are neighbours. Each item has a circular
// list of its nodes, whose head comes after all those. An unlinked node keeps its own links, which
// is all it needs to go back in, so long as changes are undone in reverse order.
#include <puzzlebench/exact_cover.h>

#include <algorithm>
#include <optional>
#include <vector>

namespace {

struct Node {
  uint32_t up, down, item, option, colour;

  bool clashes_with(uint32_t other_colour) const { return colour == 0 || colour != other_colour; }
};

struct Item {
  uint32_t length = 0;  // of its list
  uint32_t covers = 0;  // above 1 where options share a colour
};

class Search {
 public:
  Search(const ExactCover& problem, int64_t limit, uint32_t* kept, int64_t keep)
      : problem_(problem),
        first_head_(problem.option_start[problem.options]),
        items_(problem.primary_items + problem.secondary_items),
        nodes_(first_head_ + items_.size()),
        limit_(limit == 0 ? INT64_MAX : limit),
        keep_(keep),
        kept_(kept) {}

  int64_t run() {
    if (!link_nodes()) return PB_ILLEGAL;
    search();
    return found_;
  }

 private:
  uint32_t begin_of(uint32_t option) const { return problem_.option_start[option]; }
  uint32_t end_of(uint32_t option) const { return problem_.option_start[option + 1]; }

  // Returns whether the problem is legal.
  bool link_nodes() {
    for (uint32_t head = first_head_; head < nodes_.size(); ++head) {
      nodes_[head].up = nodes_[head].down = head;
    }
    for (uint32_t option = 0; option < problem_.options; ++option) {
      for (uint32_t n = begin_of(option); n < end_of(option); ++n) {
        const uint32_t item = problem_.items[n];
        const uint32_t colour = problem_.colours ? problem_.colours[n] : 0;
        if (item >= items_.size() || (item < problem_.primary_items && colour != 0)) return false;
        const uint32_t head = first_head_ + item, last = nodes_[head].up;
        if (last != head && nodes_[last].option == option) return false;
        nodes_[n] = {.up = last, .down = head, .item = item, .option = option, .colour = colour};
        nodes_[last].down = nodes_[head].up = n;
        ++items_[item].length;
      }
    }
    return true;
  }

  // Takes a node's option out of the lists of its other items.
  void hide(uint32_t via) {
    const uint32_t option = nodes_[via].option;
    for (uint32_t n = begin_of(option), end = end_of(option); n < end; ++n) {
      if (n == via) continue;
      const Node node = nodes_[n];
      nodes_[node.up].down = node.down;
      nodes_[node.down].up = node.up;
      --items_[node.item].length;
    }
  }

  void unhide(uint32_t via) {
    const uint32_t option = nodes_[via].option;
    for (uint32_t n = begin_of(option), end = end_of(option); n < end; ++n) {
      if (n == via) continue;
      const Node node = nodes_[n];
      nodes_[node.up].down = nodes_[node.down].up = n;
      ++items_[node.item].length;
    }
  }

  // Hides the options that clash with this use of the item. Only its first cover has any to hide.
  void cover(uint32_t item, uint32_t colour) {
    if (items_[item].covers++ > 0) return;
    const uint32_t head = first_head_ + item;
    for (uint32_t n = nodes_[head].down; n != head; n = nodes_[n].down) {
      if (nodes_[n].clashes_with(colour)) hide(n);
    }
  }

  void uncover(uint32_t item, uint32_t colour) {
    if (--items_[item].covers > 0) return;
    const uint32_t head = first_head_ + item;
    for (uint32_t n = nodes_[head].up; n != head; n = nodes_[n].up) {
      if (nodes_[n].clashes_with(colour)) unhide(n);
    }
  }

  std::optional<uint32_t> choose_item() const {
    std::optional<uint32_t> best;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t item = 0; item < problem_.primary_items && fewest > 0; ++item) {
      if (items_[item].covers > 0 || items_[item].length >= fewest) continue;
      best = item;
      fewest = items_[item].length;
    }
    return best;
  }

  void record_solution() {
    if (found_ < keep_) {
      uint32_t* const slot = kept_ + found_ * (problem_.primary_items + 1);
      slot[0] = static_cast<uint32_t>(chosen_.size());
      std::ranges::copy(chosen_, slot + 1);
    }
    ++found_;
  }

  void search() {
    const std::optional<uint32_t> item = choose_item();
    if (!item) return record_solution();
    cover(*item, 0);
    const uint32_t head = first_head_ + *item;
    for (uint32_t n = nodes_[head].down; n != head && found_ < limit_; n = nodes_[n].down) {
      const uint32_t option = nodes_[n].option, begin = begin_of(option), end = end_of(option);
      chosen_.push_back(option);
      for (uint32_t i = begin; i < end; ++i) cover(nodes_[i].item, nodes_[i].colour);
      search();
      for (uint32_t i = end; i-- > begin;) uncover(nodes_[i].item, nodes_[i].colour);
      chosen_.pop_back();
    }
    uncover(*item, 0);
  }

  const ExactCover& problem_;
  uint32_t first_head_;
  std::vector<Item> items_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> chosen_;
  int64_t found_ = 0, limit_, keep_;
  uint32_t* kept_;
};

}  // namespace

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  return Search(*problem, limit, solutions, keep).run();
}
