// Lists the words of one length and one split at a time.
//
// The split is the place where the `last` symbols begin. With it fixed, each place draws on a known
// pool that cannot run dry, so every branch ends in a word. A word has three parts:
//
//   | stem | window | tail |
//
// An odometer turns the stem and the window. The possible tails depend on which symbols those took,
// but not on their order, so each list of tails is made once and replayed: most words cost one
// load, one store and the visit. A key has room for the window and the tail only, so a new stem
// empties the cache. Short words have no stem.
#pragma once

#include <puzzlebench/arrangements.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "odometer.hpp"
#include "tails.hpp"

namespace iterative {

// Each function that returns a bool returns false once the visitor has stopped the search.
class Lister {
 public:
  Lister(const Arrangements& problem, ArrangementVisitor visit, void* context)
      : problem_(problem), visit_(visit), context_(context) {
    fill_pools();
  }

  std::int64_t list() {
    const std::uint64_t longest =
        std::min<std::uint64_t>(problem_.max_length, ordinary_.size() + last_.size());
    for (std::uint64_t length = problem_.min_length; length <= longest; ++length) {
      if (!list_length(static_cast<std::uint32_t>(length))) break;
    }
    return visits_;
  }

 private:
  void fill_pools() {
    std::array<std::uint32_t, 256> copies{};
    std::array<bool, 256> is_last{};
    const std::span symbols(problem_.symbols, problem_.symbol_count);
    for (const std::uint8_t symbol : symbols) ++copies[symbol];
    for (const std::uint8_t symbol : std::span(problem_.last, problem_.last_count)) {
      is_last[symbol] = true;
    }

    Key largest = 2;
    for (const std::uint8_t symbol : symbols) {
      const std::uint32_t count = std::exchange(copies[symbol], 0);
      if (count == 0) continue;
      (is_last[symbol] ? last_ : ordinary_).add(symbol, reuse() ? Pool::endless : count);
      // With reuse it does not matter which symbols were taken, only how many.
      largest = prime_of_[symbol] = primes[reuse() ? 0 : kinds_];
      ++kinds_;
    }
    for (Key key = 1; !__builtin_mul_overflow(key, largest, &key);) ++key_places_;
  }

  bool reuse() const { return problem_.reuse != 0; }

  Pool& pool_at(std::size_t place) { return place < split_ ? ordinary_ : last_; }

  bool list_length(std::uint32_t length) {
    length_ = length;
    // Words of one symbol are prefixes of each other, so only the new places need writing.
    word_.resize(length + sizeof(Tail), kinds_ == 1 ? problem_.symbols[0] : 0);
    if (length == 0 || kinds_ == 1) {
      ++visits_;
      return visit_(context_, word_.data(), length) == 0;
    }

    wheels_.resize(length);
    const std::uint64_t latest = std::min<std::uint64_t>(length, ordinary_.size());
    for (split_ = length - std::min<std::uint64_t>(length, last_.size()); split_ <= latest;
         ++split_) {
      if (!list_split()) return false;
    }
    return true;
  }

  // At most this many symbols can stand at a place, whatever stands before it.
  std::uint64_t most_choices(std::size_t place) {
    const Pool& pool = pool_at(place);
    const std::uint64_t taken = place < split_ ? place : place - split_;
    return std::min<std::uint64_t>(pool.choices(), pool.size() - taken);
  }

  // A longer tail spares the odometer, but its lists cost more to make and are replayed less often.
  std::size_t choose_tail_start() {
    constexpr std::uint64_t ample_list = 64;
    const std::size_t shortest_window = reuse() ? 1 : 3;
    const std::size_t longest = std::min(sizeof(Tail), key_places_ + 1 - shortest_window);
    std::size_t start = length_ - 1;
    std::uint64_t tails = most_choices(start);
    while (start > shortest_window && length_ - start < longest) {
      tails *= most_choices(start - 1);
      if (tails > ample_list) break;
      --start;
    }
    return start;
  }

  bool list_split() {
    const std::size_t tail_start = choose_tail_start();
    if (tail_start == 0) {
      cache_.clear();
      return replay(0, make_tails(0, 1));
    }
    // No key includes the word's final place.
    const std::size_t window_start = length_ - 1 - std::min<std::size_t>(length_ - 1, key_places_);
    return turn(0, window_start, [&] {
      cache_.clear();
      return turn(window_start, tail_start - 1, [&] {
        Key key = 1;
        for (std::size_t i = window_start; i < tail_start - 1; ++i) key *= prime_of_[word_[i]];
        return finish_window(tail_start - 1, key);
      });
    });
  }

  // Calls `then` for each way to fill the places from `begin` up to `end`.
  template <class Then>
  bool turn(std::size_t begin, std::size_t end, Then then) {
    const std::size_t middle = std::clamp<std::uint64_t>(split_, begin, end);
    const auto turn_part = [this](Pool& pool, std::size_t from, std::size_t to, auto next) {
      return turn_odometer(pool, {&word_[from], to - from}, &wheels_[from], next);
    };
    return turn_part(ordinary_, begin, middle, [&] { return turn_part(last_, middle, end, then); });
  }

  // The window's final place stays out of the odometer, since a cached list needs nothing taken.
  bool finish_window(std::size_t place, Key key) {
    const Pool& pool = pool_at(place);
    for (std::uint32_t choice = 0; choice < pool.choices(); ++choice) {
      word_[place] = pool[choice];
      cache_.make_room();
      if (!replay(place + 1, tails_after(place, choice, key))) return false;
    }
    return true;
  }

  // The ways to go on from a choice at `place`. The key names what stands before that place.
  Tails tails_after(std::size_t place, std::uint32_t choice, Key key) {
    Pool& pool = pool_at(place);
    const std::uint8_t symbol = pool[choice];
    key *= prime_of_[symbol];
    if (cache_.has(key)) return cache_[key];
    pool.take(choice);
    const Tails tails = make_tails(place + 1, key);
    pool.put_back(choice, symbol);
    return tails;
  }

  // Builds on the lists of the next place, so it recurses no deeper than a tail is long.
  Tails make_tails(std::size_t place, Key key) {
    const Pool& pool = pool_at(place);
    const std::uint32_t choices = pool.choices();
    if (place + 1 == length_) {
      Tail* const list = cache_.add(key, choices);
      for (std::uint32_t choice = 0; choice < choices; ++choice)
        list[choice] = prepend(pool[choice], 0);
      return {list, choices};
    }

    std::array<Tail, TailCache::longest_list> made;
    std::size_t size = 0;
    for (std::uint32_t choice = 0; choice < choices; ++choice) {
      const std::uint8_t symbol = pool[choice];
      for (const Tail rest : tails_after(place, choice, key)) made[size++] = prepend(symbol, rest);
    }
    Tail* const list = cache_.add(key, size);
    std::copy_n(made.begin(), size, list);
    return {list, size};
  }

  // Inlined, it would share its registers with the odometer, and spill them at every visit.
  [[gnu::noinline, gnu::aligned(64)]] bool replay(std::size_t place, Tails tails) {
    // Copies, or each would be read again after every visit.
    const ArrangementVisitor visit = visit_;
    void* const context = context_;
    std::uint8_t* const word = word_.data();
    const std::uint32_t length = length_;
#pragma GCC unroll 2
    for (const Tail& tail : tails) {
      std::memcpy(word + place, &tail, sizeof tail);
      if (visit(context, word, length) != 0) [[unlikely]] {
        visits_ += &tail - tails.data() + 1;
        return false;
      }
    }
    visits_ += std::ssize(tails);
    return true;
  }

  const Arrangements& problem_;
  ArrangementVisitor visit_;
  void* context_;
  std::int64_t visits_ = 0;

  Pool ordinary_, last_;
  std::size_t kinds_ = 0;
  std::array<std::uint16_t, 256> prime_of_;
  std::size_t key_places_ = 0;  // a key can hold this many symbols, which is at least 6

  std::uint32_t length_ = 0;
  std::uint64_t split_ = 0;
  std::vector<std::uint8_t> word_;  // with room for a whole Tail at any place
  std::vector<std::uint8_t> wheels_;
  TailCache cache_;
};

}  // namespace iterative
