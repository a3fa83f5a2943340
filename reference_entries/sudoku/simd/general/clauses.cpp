#include "clauses.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace general {
namespace {

constexpr uint32_t lasting_glue = 2;
constexpr size_t max_words = size_t{1} << 30;  // what a reason can point to

}  // namespace

void Clauses::reset(uint32_t variables) {
  words_.clear();
  count_ = 0;
  list_of_.assign(literal_of(variables), 0);
  lists_used_ = 0;
  // Lists may be added in the middle of a visit, which must not move them.
  lists_.reserve(literal_of(variables) + size_t{1});
}

inline void Clauses::watch(Literal literal, Watch entry) {
  if (list_of_[literal] == 0) {
    list_of_[literal] = ++lists_used_;
    if (lists_.size() <= lists_used_) lists_.resize(lists_used_ + size_t{1});
    lists_[lists_used_].clear();
  }
  lists_[list_of_[literal]].push_back(entry);
}

void Clauses::watch_clause(uint32_t clause) {
  const auto literals = (*this)[clause];
  if (literals.size() < 2) return;
  watch(literals[0], {clause, literals[1]});
  watch(literals[1], {clause, literals[0]});
}

void Clauses::add(std::span<const Literal> literals, uint32_t glue, Trail& trail) {
  if (words_.size() >= max_words) throw std::bad_alloc();
  const auto clause = static_cast<uint32_t>(words_.size());
  words_.push_back(static_cast<uint32_t>(literals.size()));
  words_.push_back(glue);
  words_.insert(words_.end(), literals.begin(), literals.end());
  ++count_;
  watch_clause(clause);
  trail.set(literals[0], {Reason::last_in_clause, clause});
}

Conflict Clauses::visit(Literal literal, Trail& trail) {
  std::vector<Watch>& list = lists_[list_of_[literal]];
  Conflict conflict;
  auto kept = list.begin(), next = kept;
  for (const auto end = list.end(); next != end && conflict.empty();) {
    const Watch entry = *kept++ = *next++;
    if (trail.is_true(entry.other)) continue;
    Literal* const literals = &words_[entry.clause + header];
    const Literal other = kept[-1].other = literals[0] ^ literals[1] ^ literal;
    if (trail.is_true(other)) continue;

    const uint32_t size = words_[entry.clause];
    uint32_t spare = 2;
    while (spare < size && trail.is_false(literals[spare])) ++spare;
    literals[0] = other;
    literals[1] = literal;
    if (spare < size) {
      std::swap(literals[1], literals[spare]);
      watch(literals[1], *--kept);
    } else if (trail.is_false(other)) {
      conflict = {literals, size};
    } else {
      trail.set(other, {Reason::last_in_clause, entry.clause});
    }
  }
  list.erase(kept, next);
  return conflict;
}

void Clauses::prune(Trail& trail) {
  const auto badness = [&](uint32_t clause) {
    return std::pair(words_[clause + 1], words_[clause]);
  };
  std::vector<uint32_t> all;
  for (uint32_t at = 0; at < words_.size(); at += header + words_[at]) all.push_back(at);
  std::vector<uint32_t> ranked = all;
  const auto middle = ranked.begin() + std::ssize(ranked) / 2;
  std::ranges::nth_element(ranked, middle, {}, badness);
  const auto too_bad = std::max(badness(*middle), std::pair(lasting_glue + 1, uint32_t{0}));

  for (uint32_t list = 1; list <= lists_used_; ++list) lists_[list].clear();
  uint32_t end = 0;
  count_ = 0;
  for (const uint32_t clause : all) {
    const Literal first = words_[clause + header];
    const bool is_reason =
        trail.is_true(first) && trail.reason_of(first) == Reason(Reason::last_in_clause, clause);
    if (!is_reason && badness(clause) >= too_bad) continue;
    if (is_reason) trail.change_reason(first, {Reason::last_in_clause, end});
    const uint32_t length = header + words_[clause];
    if (end != clause) std::copy_n(&words_[clause], length, &words_[end]);
    watch_clause(end);
    end += length;
    ++count_;
  }
  words_.resize(end);
}

}  // namespace general
