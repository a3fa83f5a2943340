#include "challenges/arrangements/referee/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "challenges/arrangements/messages.hpp"
#include "challenges/common/grid.hpp"
#include "challenges/common/json.hpp"
#include "support/text.hpp"
#include "support/units.hpp"
#include "workload/argument.hpp"

namespace pb::arrangements {
namespace {

using View = std::span<const std::uint8_t>;

class WordsCase final : public FunctionCase {
 public:
  WordsCase(Puzzle puzzle, Quota quota, std::uint64_t key, std::uint64_t steps)
      : puzzle_(std::move(puzzle)), quota_(quota), key_(key | 1), steps_(steps) {
    if (rules().min_length > rules().max_length) {
      illegal_ = {"a min_length above max_length",
                  fmt::format("the minimum length, {}, is above the maximum length, {}",
                              rules().min_length, rules().max_length)};
    }
  }

  void add_arguments(PbCase* c) const override {
    const auto size = [](const Word& word) { return static_cast<std::uint32_t>(word.size()); };
    const Arguments arguments{rules().min_length,
                              rules().max_length,
                              rules().reuse,
                              size(rules().symbols),
                              size(rules().last),
                              puzzle_.wanted ? size(*puzzle_.wanted) : no_word,
                              key_,
                              quota_.limit,
                              quota_.keep,
                              puzzle_.word_room()};
    std::memcpy(PbAddInput(c, "arguments", PB_UINT8, sizeof arguments), &arguments,
                sizeof arguments);
    puzzlebench::add_input(c, "symbols", rules().symbols);
    puzzlebench::add_input(c, "last", rules().last);
    puzzlebench::add_input(c, "wanted", puzzle_.wanted.value_or(Word{}));
  }

  [[nodiscard]] std::optional<std::size_t> output_bytes() const override {
    return sizeof(Tally) + quota_.keep * puzzle_.word_room();
  }

  bool prepare() const override {
    if (!illegal_ && quota_.limit == 0 && !puzzle_.wanted) expected_hash();
    return true;
  }

  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const override {
    const auto tally = load<Tally>(returned.output.data());
    if (tally.visits < 0 || tally.found > 1) return Fault::garbled();
    if (std::optional<Fault> fault = check_records(returned, tally)) return fault;
    const std::string visited = fmt::format("It made {}.", counted(tally.visits, "visit"));
    if (tally.stopped_at != 0 && tally.stopped_at != tally.visits) {
      return wrong_answer("went on after visit() returned nonzero", visited,
                          fmt::format("no more visits after visit {}", tally.stopped_at));
    }
    if (tally.stopped_at == 0 ? tally.visits != total() : tally.visits > total()) {
      return wrong_answer(
          tally.visits < total() ? "visited too few words" : "visited too many words",
          visited + missing_word(returned, tally), counted(total(), "word"));
    }
    if (tally.stopped_at == 0 && tally.hash != expected_hash().value_or(tally.hash)) {
      return wrong_answer("visited the right number of words, but not the right words", "",
                          "each word once");
    }
    if (tally.found != 0 && puzzle_.wanted && flaw_of(rules(), *puzzle_.wanted)) {
      return bad_word(*puzzle_.wanted, *flaw_of(rules(), *puzzle_.wanted));
    }
    if (returned.value == tally.visits) return std::nullopt;
    return wrong_answer("did not return its number of visits",
                        fmt::format("It returned {}.", returned.value),
                        std::to_string(tally.visits));
  }

  [[nodiscard]] Solution solution(const Returned& returned) const override {
    const auto tally = load<Tally>(returned.output.data());
    std::vector<View> words = records_in(returned, tally);
    if (puzzle_.wanted) words.assign(tally.found != 0 ? 1 : 0, *puzzle_.wanted);
    Solution solution{.exists = puzzle_.wanted ? tally.found != 0 : tally.visits > 0,
                      .text = headline(tally)};
    std::vector<std::string> listed;
    for (const View word : words) {
      listed.push_back(json_quoted(spelt(word)));
      if (!puzzle_.wanted)
        solution.text += "\n  " + (word.empty() ? "(the empty word)" : loggable(spelt(word)));
    }
    solution.json = json_object({{"count", tally.visits},
                                 {"complete", tally.stopped_at == 0},
                                 {"solutions", json_list(listed)},
                                 {"words", total()}});
    if (!grid().is_drawable()) return solution;
    solution.frames = {frame({}, "start")};
    constexpr std::size_t most_frames = 40;
    for (const View word : std::span(words).first(std::min(words.size(), most_frames))) {
      solution.frames.push_back(frame(word, spelt(word)));
    }
    return solution;
  }

  [[nodiscard]] CaseText text() const override {
    std::string line = typed(rules().symbols) + " take=" + std::to_string(rules().min_length);
    if (rules().max_length != rules().min_length) line += ".." + std::to_string(rules().max_length);
    if (rules().reuse != 0)
      line += rules().reuse == 1 ? " reuse" : fmt::format(" reuse={}", rules().reuse);
    if (!rules().last.empty()) line += " last=" + typed(rules().last);
    if (puzzle_.wanted) line += " find=" + typed(*puzzle_.wanted);
    return {line, counted(rules().symbols.size(), "symbol"), "", quota_.options()};
  }

  [[nodiscard]] Picture picture() const override {
    if (!grid().is_drawable()) return {};
    return {grid().scene(), {frame({}, "start")}};
  }

  [[nodiscard]] std::vector<CasePtr> simpler() const override {
    std::vector<CasePtr> calls;
    // With every word written down, the referee can name the one at fault.
    constexpr std::int64_t readable = 1000;
    const auto add = [&](const std::function<void(Rules&)>& change) {
      Puzzle smaller{rules(), puzzle_.wanted};
      change(smaller.rules);
      calls.push_back(make_case(std::move(smaller), {quota_.limit, readable}, key_, effort::brief));
    };
    if (rules().min_length > 0) {
      add([](Rules& r) {
        --r.min_length;
        r.max_length -= r.max_length > 0 ? 1 : 0;
      });
    }
    if (rules().longest() > rules().min_length) {
      add([](Rules& r) { r.max_length = static_cast<std::uint32_t>(r.longest() - 1); });
    }
    for (std::size_t i = 0; i < rules().symbols.size(); ++i) {
      add([i](Rules& r) { r.symbols.erase(r.symbols.begin() + i); });
    }
    return calls;
  }

 private:
  [[nodiscard]] const Rules& rules() const { return puzzle_.rules; }

  std::int64_t total() const {
    if (!total_) total_ = count_words(rules());
    return *total_;
  }

  // Nothing if there are too many words to go through.
  const std::optional<std::uint64_t>& expected_hash() const {
    if (hash_ || static_cast<std::uint64_t>(total()) > steps_ / 4) return hash_;
    std::uint64_t sum = 0;
    for_each_word(rules(), [&](View word) { sum += hash_of(word.data(), word.size(), key_); });
    return hash_ = sum;
  }

  [[nodiscard]] std::string spelt(View word) const {
    std::string text;
    for (const std::uint8_t symbol : word) {
      const auto letter = puzzle_.letters.find(symbol);
      text += letter != puzzle_.letters.end() ? letter->second : to_utf8(symbol);
    }
    return text;
  }

  // As the reader takes it.
  [[nodiscard]] std::string typed(View word) const {
    std::string text;
    for (const std::uint8_t symbol : word) {
      const bool is_plain =
          puzzle_.letters.contains(symbol) || (symbol < 128 && std::isalnum(symbol) != 0);
      text += is_plain ? spelt({&symbol, 1}) : fmt::format("\\x{:02x}", symbol);
    }
    return text.empty() ? "\"\"" : text;
  }

  // A word that was too long for its record is cut short.
  [[nodiscard]] std::vector<View> records_in(const Returned& returned, const Tally& tally) const {
    std::vector<View> words;
    for (std::int64_t i = 0; i < std::min(tally.visits, quota_.keep); ++i) {
      const auto record =
          returned.output.subspan(sizeof(Tally) + i * puzzle_.word_room(), puzzle_.word_room());
      const View room = view_as<std::uint8_t>(record.subspan(sizeof(std::uint32_t)));
      const auto length = load<std::uint32_t>(record.data());
      if (length > room.size()) break;
      words.push_back(room.first(length));
    }
    return words;
  }

  [[nodiscard]] Fault bad_word(View word, const std::string& why) const {
    return wrong_answer("visited a word that " + why, fmt::format("It visited {}.", typed(word)),
                        "only words that follow the rules");
  }

  [[nodiscard]] std::optional<Fault> check_records(const Returned& returned,
                                                   const Tally& tally) const {
    const std::vector<View> words = records_in(returned, tally);
    std::set<Word> seen;
    for (const View word : words) {
      if (const std::optional<std::string> why = flaw_of(rules(), word))
        return bad_word(word, *why);
      if (seen.emplace(word.begin(), word.end()).second) continue;
      return wrong_answer("visited a word twice", fmt::format("It visited {} again.", typed(word)),
                          "each word once");
    }
    if (std::ssize(words) == std::min(tally.visits, quota_.keep)) return std::nullopt;
    return wrong_answer("visited a word that is too long", "", "only words that follow the rules");
  }

  // " It left out ABC.", if that can be told.
  [[nodiscard]] std::string missing_word(const Returned& returned, const Tally& tally) const {
    if (total() > quota_.keep) return "";
    std::set<Word> missing;
    for_each_word(rules(), [&](View word) { missing.emplace(word.begin(), word.end()); });
    for (const View word : records_in(returned, tally)) missing.erase({word.begin(), word.end()});
    return missing.empty() ? "" : fmt::format(" It left out {}.", typed(*missing.begin()));
  }

  [[nodiscard]] std::string headline(const Tally& tally) const {
    const std::string all = (total() == INT64_MAX ? "at least " : "") + counted(total(), "word");
    if (puzzle_.wanted) {
      const std::string word = loggable(cited(spelt(*puzzle_.wanted)));
      if (tally.found != 0) {
        return fmt::format("solved: found {} at visit {}, among {}", word,
                           format_count(tally.visits), all);
      }
      return fmt::format(
          "unsolvable: {} {}", word,
          flaw_of(rules(), *puzzle_.wanted).value_or("was not found within --limit"));
    }
    if (tally.visits == 0) return "unsolvable: no word follows these rules";
    if (tally.visits == total()) return "solved: " + all;
    return fmt::format("solved: {} by formula, of which {} visited; --limit 0 visits them all", all,
                       counted(tally.visits, "was", "were"));
  }

  // The symbols above, and a word below.
  [[nodiscard]] Grid grid() const {
    return {2, std::max(rules().symbols.size(), rules().longest())};
  }

  [[nodiscard]] Frame frame(View word, std::string caption) const {
    Frame result = grid().blank_frame(std::move(caption));
    const auto put = [&](std::size_t first, View symbols, char fill, char last_fill) {
      for (std::size_t i = 0; i < symbols.size(); ++i) {
        result.fills[first + i] =
            std::ranges::count(rules().last, symbols[i]) > 0 ? last_fill : fill;
        result.labels[first + i] = spelt(symbols.subspan(i, 1));
      }
    };
    put(0, rules().symbols, tint::heading, tint::given);
    put(grid().columns, word, tint::faint, tint::chosen);
    return result;
  }

  Puzzle puzzle_;
  Quota quota_;
  std::uint64_t key_;
  std::uint64_t steps_;
  mutable std::optional<std::int64_t> total_;
  mutable std::optional<std::uint64_t> hash_;
};

}  // namespace

CasePtr make_case(Puzzle puzzle, Quota quota, std::uint64_t key, std::uint64_t steps) {
  return std::make_shared<WordsCase>(std::move(puzzle), quota, key, steps);
}

}  // namespace pb::arrangements
