#include "intake/person_name.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

using NameWords = std::vector<std::string>;

// The ways to write them with nothing in between. Few have so many names that only some are tried.
NameWords run_together(NameWords words) {
  constexpr std::size_t most_orders = 720;
  NameWords orders{joined(words, "")};
  std::ranges::sort(words);
  do {
    orders.push_back(joined(words, ""));
  } while (orders.size() <= most_orders && std::ranges::next_permutation(words).found);
  return orders;
}

bool has_all_of(const NameWords& words, const NameWords& others) {
  const std::string letters = joined(words, "");
  return std::ranges::all_of(others, [&](const std::string& word) {
    return words.size() == 1 && others.size() > 1 ? letters.find(word) != std::string::npos
                                                  : std::ranges::count(words, word) > 0;
  });
}

}  // namespace

PersonName::PersonName(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString folded = icu::Normalizer2::getNFKCCasefoldInstance(status)->normalize(
      icu::UnicodeString::fromUTF8(text), status);
  std::string decomposed;
  icu::Normalizer2::getNFDInstance(status)->normalize(folded, status).toUTF8String(decomposed);
  bool starts_word = true;
  for (const char32_t c : to_utf32(decomposed)) {
    const auto character = static_cast<UChar32>(c);
    const bool is_accent = (U_GET_GC_MASK(character) & U_GC_M_MASK) != 0;
    const bool is_letter = is_accent || u_isalnum(character) != 0;
    if (is_letter && starts_word) {
      words_.emplace_back();
      bare_words_.emplace_back();
    }
    starts_word = !is_letter;
    if (is_letter) words_.back() += to_utf8(c);
    if (is_letter && !is_accent) bare_words_.back() += to_utf8(c);
  }
  key_ = joined(words_, "");
  std::ranges::sort(key_);
}

bool PersonName::is_same(const PersonName& other) const {
  if (key_.empty() || key_ != other.key_) return false;
  const NameWords ours = run_together(words_);
  const NameWords theirs = run_together(other.words_);
  return std::ranges::find_first_of(ours, theirs) != ours.end();
}

bool PersonName::is_near(const PersonName& other) const {
  if (key_.empty() || other.key_.empty()) return false;
  return has_all_of(bare_words_, other.bare_words_) || has_all_of(other.bare_words_, bare_words_) ||
         !suggestion(joined(bare_words_, ""), run_together(other.bare_words_)).empty() ||
         !suggestion(joined(other.bare_words_, ""), run_together(bare_words_)).empty();
}

bool PersonName::shares_a_word(const PersonName& other) const {
  const auto has_one_of = [](const NameWords& words, const NameWords& others) {
    return std::ranges::any_of(others, [&](const std::string& word) {
      return words.size() == 1 ? word.size() > 1 && words[0].find(word) != std::string::npos
                               : std::ranges::count(words, word) > 0;
    });
  };
  return is_same(other) || has_one_of(bare_words_, other.bare_words_) ||
         has_one_of(other.bare_words_, bare_words_);
}

}  // namespace pb
