// The lists never change. An option is either standing or struck out, each item knows how many of
// its options stand, and a trail of struck options undoes a choice.

#include "scramblers/exact-cover/counter.hpp"

#include <numeric>

namespace pb::exact_cover {
namespace {

class Counter {
 public:
  explicit Counter(const Instance& instance)
      : instance_(instance),
        first_holder_(instance.item_count() + 1),
        struck_(instance.option_count()),
        standing_(instance.item_count()),
        failures_(instance.primary, 1),
        open_(instance.primary),
        open_count_(instance.primary),
        // Failures point to the hard part of a large instance, and only mislead in a small one.
        learns_(instance.primary > 400) {
    for (const std::uint32_t item : instance.items) ++standing_[item];
    std::partial_sum(standing_.begin(), standing_.end(), first_holder_.begin());
    first_holder_.back() = static_cast<std::uint32_t>(instance.items.size());
    holders_.resize(instance.items.size());
    trail_.resize(instance.option_count());
    for (std::uint32_t option = instance.option_count(); option-- > 0;) {
      for (std::uint32_t at = instance.starts[option]; at < instance.starts[option + 1]; ++at) {
        holders_[--first_holder_[instance.items[at]]] = {option, instance.colours[at]};
      }
    }
    std::iota(open_.begin(), open_.end(), 0U);
    place_ = open_;
  }

  Count run(std::int64_t limit, std::uint64_t most_steps, const Visitor& visit) {
    Count count;
    do {
      if (steps_ > most_steps) return {count.found, false};
      if (open_count_ > 0) {
        const std::uint32_t item = scarcest_item();
        levels_.push_back({item, first_holder_[item], struck_count_, open_count_});
        continue;
      }
      if (visit) visit(chosen());
      if (++count.found == limit) break;
    } while (advance());
    return count;
  }

 private:
  struct Holder {
    std::uint32_t option;
    std::uint32_t colour;
  };

  struct Level {
    std::uint32_t item;
    std::uint32_t next_holder;
    std::uint32_t struck_count;
    std::uint32_t open_count;
  };

  [[nodiscard]] std::span<const std::uint32_t> items_of(std::uint32_t option) const {
    return {instance_.items.data() + instance_.starts[option],
            instance_.items.data() + instance_.starts[option + 1]};
  }

  [[nodiscard]] std::vector<std::uint32_t> chosen() const {
    std::vector<std::uint32_t> options;
    options.reserve(levels_.size());
    for (const Level& level : levels_) options.push_back(holders_[level.next_holder - 1].option);
    return options;
  }

  std::uint32_t scarcest_item() {
    // A long run of forced choices must not cost a look at every item for each.
    while (!suspects_.empty()) {
      const std::uint32_t item = suspects_.back();
      suspects_.pop_back();
      if (place_[item] < open_count_ && standing_[item] <= 1) return blamed(item);
    }
    std::uint32_t best = open_[open_count_ - 1];
    for (std::uint32_t place = open_count_; place-- > 0; ++steps_) {
      const std::uint32_t item = open_[place];
      if (standing_[item] <= (learns_ ? 1U : 0U)) return blamed(item);
      if (standing_[item] * failures_[best] < standing_[best] * failures_[item]) best = item;
    }
    return best;
  }

  std::uint32_t blamed(std::uint32_t item) {
    if (learns_ && standing_[item] == 0) ++failures_[item];
    return item;
  }

  // Makes the next choice, going back as far as it must. False if none is left.
  bool advance() {
    for (; !levels_.empty(); levels_.pop_back()) {
      Level& level = levels_.back();
      undo_to(level);
      while (level.next_holder < first_holder_[level.item + 1]) {
        const std::uint32_t option = holders_[level.next_holder++].option;
        if (struck_[option] != 0) continue;
        choose(option);
        return true;
      }
      suspects_.clear();
    }
    return false;
  }

  void choose(std::uint32_t option) {
    for (std::uint32_t at = instance_.starts[option]; at < instance_.starts[option + 1]; ++at) {
      const std::uint32_t item = instance_.items[at];
      const std::uint32_t colour = instance_.colours[at];
      if (item < instance_.primary) close(item);
      const std::uint32_t first_struck = struck_count_;
      const std::span holders(holders_.data() + first_holder_[item],
                              holders_.data() + first_holder_[item + 1]);
      for (const Holder& holder : holders) {
        if (struck_[holder.option] == 0 && (colour == 0 || holder.colour != colour)) {
          trail_[struck_count_++] = holder.option;
        }
      }
      for (std::uint32_t i = first_struck; i < struck_count_; ++i) strike(trail_[i]);
      steps_ += holders.size();
    }
  }

  void strike(std::uint32_t option) {
    const std::span<const std::uint32_t> items = items_of(option);
    struck_[option] = 1;
    steps_ += items.size();
    for (const std::uint32_t item : items) --standing_[item];
    if (!learns_) return;
    for (const std::uint32_t item : items) {
      if (item < instance_.primary && standing_[item] <= 1) suspects_.push_back(item);
    }
  }

  // The open items are the front of `open_`, so restoring their number reopens them.
  void close(std::uint32_t item) {
    const std::uint32_t last = open_[--open_count_];
    std::swap(open_[place_[item]], open_[open_count_]);
    std::swap(place_[item], place_[last]);
  }

  void undo_to(const Level& level) {
    while (struck_count_ > level.struck_count) {
      const std::uint32_t option = trail_[--struck_count_];
      struck_[option] = 0;
      for (const std::uint32_t item : items_of(option)) ++standing_[item];
    }
    open_count_ = level.open_count;
  }

  const Instance& instance_;
  std::vector<std::uint32_t> first_holder_;
  std::vector<Holder> holders_;  // each item's options, one item after another
  std::vector<std::uint16_t> struck_;
  std::vector<std::uint32_t> trail_;
  std::uint32_t struck_count_ = 0;
  std::vector<std::uint32_t> standing_;
  std::vector<std::uint64_t> failures_;
  std::vector<std::uint32_t> open_;
  std::vector<std::uint32_t> place_;  // of each item in `open_`
  std::uint32_t open_count_;
  std::vector<std::uint32_t> suspects_;  // items that lately had one option or none
  std::vector<Level> levels_;
  std::uint64_t steps_ = 0;
  bool learns_;
};

}  // namespace

Count count_solutions(const Instance& instance, std::int64_t limit, std::uint64_t steps,
                      const Visitor& visit) {
  return Counter(instance).run(limit, steps, visit);
}

}  // namespace pb::exact_cover
