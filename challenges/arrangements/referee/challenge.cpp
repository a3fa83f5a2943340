#include <numeric>

#include "challenges/arrangements/referee/case.hpp"
#include "challenges/arrangements/referee/reader.hpp"

namespace pb::arrangements {
namespace {

using Calls = std::vector<CasePtr>;

Word word_of(std::string_view text) { return {text.begin(), text.end()}; }

// Random capitals, as many of each as `counts` says, in random order.
Word letters(Random& random, std::initializer_list<int> counts) {
  Word alphabet(26);
  std::iota(alphabet.begin(), alphabet.end(), std::uint8_t{'A'});
  random.shuffle(std::span(alphabet));
  Word symbols;
  for (const int count : counts) {
    symbols.insert(symbols.end(), count, alphabet.back());
    alphabet.pop_back();
  }
  random.shuffle(std::span(symbols));
  return symbols;
}

// It runs to the end, and only the count and the hash are kept.
CasePtr timed(Rules rules, Random& random) {
  const std::uint64_t high = random.next();
  return make_case({std::move(rules)}, {0, 0}, high << 32 | random.next());
}

CasePtr anagrams(Random& random) {
  const Word symbols = random.below(2) == 0 ? letters(random, {1, 1, 1, 1, 1, 1, 1})
                                            : letters(random, {2, 2, 2, 1, 1});
  const auto length = static_cast<std::uint32_t>(symbols.size());
  return timed({symbols, length, length}, random);
}

CasePtr vowels_last(Random& random) {
  const Word symbols = letters(random, {2, 2, 1, 1, 1, 1, 1, 1});
  return timed({symbols, 10, 10, 0, {symbols.begin(), symbols.begin() + 4}}, random);
}

CasePtr cards(Random& random) {
  const int alike = random.between(2, 5);
  return timed({letters(random, {alike, random.between(2, 7), 1, 1, 1, 1, 1}), 5, 5}, random);
}

CasePtr passwords(Random& random) {
  const std::uint32_t shortest = random.below(3);
  return timed({letters(random, {1, 1, 1, 1, 1}), shortest, 5, 1}, random);
}

void add(Calls& calls, const Rules& rules, std::int64_t limit = 0,
         std::optional<Word> wanted = {}) {
  const std::int64_t words = rules.min_length <= rules.max_length ? count_words(rules) : 0;
  constexpr std::int64_t most_recorded = 2000;
  calls.push_back(make_case({rules, std::move(wanted)},
                            {limit, std::min(words, most_recorded - 8) + 8}, fixed_key));
}

CasePtr small(Random& random) {
  const Word symbols = letters(random, {2, 1, 1, 1});
  return make_case({{symbols, 5, 5, 0, {symbols[0]}}}, {0, 60}, fixed_key);
}

// Over a few bytes that include 0 and some that are negative as a char.
Rules tiny(Random& random) {
  const auto some = [&](std::uint32_t most) {
    constexpr std::array<std::uint8_t, 5> bytes{0, 'a', 'b', 0x80, 0xff};
    Word word(random.below(most + 1));
    for (std::uint8_t& symbol : word) symbol = bytes[random.below(bytes.size())];
    return word;
  };
  const std::uint32_t shortest = random.below(5);
  const std::uint32_t reuse = random.below(3) == 0 ? 1 : 0;
  return {some(6), shortest, reuse != 0 ? std::max(shortest, 3U) : shortest + random.below(4),
          reuse, some(3)};
}

Calls checks(Random& random) {
  Calls calls;
  const Word recursion = word_of("RECURSION");
  add(calls, {recursion, 9, 9});
  add(calls, {recursion, 9, 9, 0, word_of("AEIOU")});
  add(calls, {word_of("123"), 3, 3, 1});
  add(calls, {word_of("AAAAABBBBBBBCDEFGHIJ"), 4, 4});
  for (const std::uint32_t reuse : {0U, 1U, 256U}) {
    add(calls, {{}, 0, 0, reuse});
    add(calls, {{}, 0, 3, reuse});
    add(calls, {{}, 1, 2, reuse});
    add(calls, {word_of("ABA"), 0, 0, reuse});
    add(calls, {word_of("ABA"), 4, 5, reuse});
    add(calls, {word_of("ABA"), 0, 3, reuse, word_of("BAAB")});
  }
  add(calls, {word_of("ABC"), 2, UINT32_MAX});
  add(calls, {word_of("ABC"), UINT32_MAX, UINT32_MAX});

  // Longer than a word, a vector or a byte can count.
  for (const std::uint32_t length : {17U, 33U, 65U, 257U}) {
    Word symbols(length, 'A');
    symbols[1] = 'B';
    add(calls, {symbols, length - 1, length});
    add(calls, {word_of("AB"), length, length + 1, 1, word_of("B")});
  }
  Word every_byte(256);
  std::iota(every_byte.begin(), every_byte.end(), std::uint8_t{0});
  add(calls, {every_byte, 1, 2});
  for (int i = 0; i < 300; ++i) add(calls, tiny(random));

  // The visitor stops these: at a chosen word, and after some visits of more than could be made.
  for (int i = 0; i < 30; ++i) {
    const Word symbols = letters(random, {2, 1, 1, 1, 1});
    const auto length = static_cast<std::uint32_t>(i % 7);
    Word wanted = symbols;
    random.shuffle(std::span(wanted));
    wanted.resize(length);
    add(calls, {symbols, i % 2 == 0 ? 0 : length, i % 3 == 0 ? length : 6, i % 5 == 0 ? 1U : 0U}, 0,
        wanted);
    add(calls, tiny(random), 1 + i % 7);
  }
  add(calls, {word_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"), 1, 10, 1}, 1000);
  add(calls, {word_of("ABCDEFGHIJKLMNOPQRST"), 20, 20}, 5);

  for (const std::uint32_t reuse : {0U, 1U}) {
    add(calls, {word_of("ABC"), 3, 2, reuse});
    add(calls, {word_of("ABC"), 9, 5, reuse});
    add(calls, {word_of("ABC"), UINT32_MAX, 0, reuse});
    add(calls, {{}, 1, 0, reuse});
  }
  return calls;
}

}  // namespace
}  // namespace pb::arrangements

pb::Definition pb::definition() {
  using namespace arrangements;
  return {.output = {"tally", PB_UINT8},
          .suites = {{.name = "mixed",
                      .families = {{"anagrams", anagrams},
                                   {"vowels-last", vowels_last},
                                   {"cards", cards},
                                   {"passwords", passwords}},
                      .slice_cycles = 8,
                      .gate_cycles = 8,
                      .checks = checks}},
          .small = small,
          .checks = checks,
          .read = read_cases};
}
