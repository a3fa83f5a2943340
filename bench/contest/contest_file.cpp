#include "contest/contest_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "contest/roster_file.hpp"
#include "registry/registry.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {

const std::vector<std::string> roster_columns{"name", "author", "postmark", "deadline", "elegance"};

namespace {

namespace fs = std::filesystem;

using Keys = std::vector<std::string>;

// By their table. Those of [entries.NAME] are the roster's columns.
const std::map<std::string, Keys> known_keys{
    {"",
     {"title", "challenges", "submissions", "reference", "rules", "clock", "seed", "rounds",
      "deadline", "late", "roster", "limits", "compile", "entries"}},
    {"limits", {"time", "setup", "memory", "moves"}},
    {"compile", {"c_flags", "cxx_flags", "rust_flags"}}};

std::string hint_for(const std::string& key, const Keys& keys) {
  if (std::string hint = suggestion(key, keys); !hint.empty()) return hint;
  for (const auto& [table, others] : known_keys) {
    if (std::ranges::count(others, key) == 0) continue;
    return table.empty() ? " It belongs above the first [table]."
                         : fmt::format(" It belongs under [{}].", table);
  }
  // As in time_limit for time.
  const auto holder = std::ranges::find_if(keys, [&](const std::string& known) {
    return key.starts_with(known.substr(0, known.size() - 1));
  });
  return holder == keys.end() ? "" : fmt::format(" Did you mean {}?", *holder);
}

class Reader {
 public:
  explicit Reader(const std::string& path) : path_(path) { contest_.own_files.emplace_back(path); }

  ContestFile read() {
    const toml::table top = parsed();
    check_keys(top, known_keys.at(""), "a contest file");
    contest_.title = text(top, "title").value_or(fs::path(path_).stem());
    for (const auto& [word, node] : words(top, "challenges")) add_event(word, *node);
    contest_.deadline = moment(top, "deadline");
    contest_.ranks_late = choice(top, "late", {"exclude", "rank"}) == "rank";
    set("rules", choice(top, "rules", {"mactech"}));
    set("clock", choice(top, "clock", {"solve", "all-in"}));
    set("seed", seed(top));
    set("rounds", number(top, "rounds", "a whole number", 1, most_rounds));
    set("submissions", path(top, "submissions"));
    if (const std::optional<std::string> reference = text(top, "reference")) {
      set("reference", exists(beside(*reference)) ? beside(*reference) : *reference);
    }
    read_limits(table(top, "limits"));
    read_flags(table(top, "compile"));
    if (const std::optional<std::string> roster = path(top, "roster")) {
      contest_.own_files.emplace_back(*roster);
      contest_.rows = read_roster(TextFile::read(*roster), contest_.notes);
    }
    const toml::table& entries = table(top, "entries");
    for (const auto& [name, node] : entries) read_entry(std::string(name), table(entries, name));
    return std::move(contest_);
  }

 private:
  [[nodiscard]] toml::table parsed() const {
    const std::string bytes = as_utf8(path_, read_file(path_, largest_text_file));
    try {
      return toml::parse(replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n"));
    } catch (const toml::parse_error& error) {
      throw UsageError(fmt::format("{}:{}: this is not TOML: {}", path_, error.source().begin.line,
                                   error.description()));
    }
  }

  [[nodiscard]] std::string place(const toml::node& node) const {
    return fmt::format("{}:{}", path_, node.source().begin.line);
  }

  [[noreturn]] void refuse(const toml::node& node, std::string_view cause) const {
    throw UsageError(fmt::format("{}: {}", place(node), cause));
  }

  // Gives the place of `node` to an error that has none.
  template <typename Work>
  auto at(const toml::node& node, Work work) const {
    try {
      return work();
    } catch (const UsageError& error) {
      refuse(node, error.what());
    }
  }

  void check_keys(const toml::table& holder, const Keys& keys, std::string_view what) const {
    for (const auto& [key, node] : holder) {
      if (std::ranges::count(keys, key.str()) > 0) continue;
      refuse(node, fmt::format("{} has no key {}.{} Its keys are: {}", what, cited(key.str()),
                               hint_for(lower_case(key.str()), keys), joined(keys, ", ")));
    }
  }

  void set(const std::string& option, const std::optional<std::string>& value) {
    if (value) contest_.options[option] = *value;
  }

  [[nodiscard]] const toml::table& table(const toml::table& holder, std::string_view key) const {
    static const toml::table empty;
    const toml::node* node = holder.get(key);
    if (node != nullptr && !node->is_table())
      refuse(*node, fmt::format("{} should be a [table], with keys of its own", cited(key)));
    return node == nullptr ? empty : *node->as_table();
  }

  [[nodiscard]] std::optional<std::string> text(const toml::table& holder, const char* key) const {
    const toml::node* node = holder.get(key);
    if (node == nullptr) return std::nullopt;
    if (!node->is_string()) refuse(*node, fmt::format("{} takes text in quotes", key));
    return node->value<std::string>();
  }

  // One text, or a list of them.
  [[nodiscard]] std::vector<std::pair<std::string, const toml::node*>> words(
      const toml::table& holder, const char* key) const {
    const toml::node* node = holder.get(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {{*text(holder, key), node}};
    std::vector<std::pair<std::string, const toml::node*>> found;
    for (const toml::node& each : *node->as_array()) {
      if (!each.is_string()) refuse(each, fmt::format("{} takes a list of texts in quotes", key));
      found.emplace_back(*each.value<std::string>(), &each);
    }
    return found;
  }

  [[nodiscard]] std::optional<std::string> choice(const toml::table& holder, const char* key,
                                                  const Keys& choices) const {
    std::optional<std::string> word = text(holder, key);
    if (!word || std::ranges::count(choices, *word) > 0) return word;
    refuse(*holder.get(key), fmt::format("{} takes {}, not {}.{}", key, joined(choices, " or "),
                                         cited(*word), suggestion(*word, choices)));
  }

  [[nodiscard]] std::optional<std::string> number(const toml::table& holder, const char* key,
                                                  std::string_view what, double low,
                                                  double high) const {
    const toml::node* node = holder.get(key);
    if (node == nullptr) return std::nullopt;
    const double value = node->is_number() ? node->value_or(-1.0) : -1;
    const bool is_in_range = value >= low && value <= high;
    if (!is_in_range || (what.find("whole") != std::string::npos && value != std::floor(value))) {
      refuse(*node, fmt::format("{} takes {}, from {} to {}{}", key, what, low, high,
                                node->is_string() ? ", with no quotes" : ""));
    }
    return fmt::format("{}", value);
  }

  // TOML's integers stop short of the largest seeds, which go in quotes.
  [[nodiscard]] std::optional<std::string> seed(const toml::table& top) const {
    const toml::node* node = top.get("seed");
    if (node == nullptr) return std::nullopt;
    std::string word = node->is_integer() ? std::to_string(node->as_integer()->get())
                                          : node->value_or(std::string());
    if (!whole_number<std::uint64_t>(word)) refuse(*node, "seed takes a whole number, from 0 up");
    return word;
  }

  [[nodiscard]] std::optional<Moment> moment(const toml::table& holder, const char* key) const {
    const toml::node* node = holder.get(key);
    if (node == nullptr) return std::nullopt;
    std::ostringstream spelt;
    spelt << holder[key];
    return at(*node, [&] { return parse_moment(node->value_or(spelt.str())); });
  }

  [[nodiscard]] std::string beside(const std::string& relative) const {
    const fs::path joined_path = fs::path(path_).parent_path() / relative;
    return joined_path.empty() ? "." : joined_path;
  }

  static bool exists(const std::string& file) {
    std::error_code ignored;
    return fs::exists(file, ignored);
  }

  [[nodiscard]] std::optional<std::string> path(const toml::table& holder, const char* key) const {
    const std::optional<std::string> relative = text(holder, key);
    return relative ? std::optional(beside(*relative)) : std::nullopt;
  }

  void add_event(const std::string& word, const toml::node& node) {
    const std::size_t slash = std::min(word.find('/'), word.size());
    std::vector<const Challenge*> challenges(all_challenges().begin(), all_challenges().end());
    if (word != "all")
      challenges = {at(node, [&] { return &challenge_named(word.substr(0, slash)); })};
    for (const Challenge* challenge : challenges) {
      const std::string suite = word.substr(std::min(slash + 1, word.size()));
      const Event event{challenge->facts().name,
                        at(node, [&] { return suite_named(*challenge, suite); })};
      if (std::ranges::count(contest_.events, event) > 0)
        refuse(node, fmt::format("{}/{} is listed twice", event.challenge, event.suite));
      contest_.events.push_back(event);
    }
  }

  void read_limits(const toml::table& limits) {
    constexpr double a_week = 7 * 24 * 3600;
    check_keys(limits, known_keys.at("limits"), "[limits]");
    set("time-limit", number(limits, "time", "a number of seconds", 0.001, a_week));
    set("setup-limit", number(limits, "setup", "a number of seconds", 0.001, a_week));
    set("memory-limit", number(limits, "memory", "a whole number of MiB", 4, 1 << 24));
    set("move-limit", number(limits, "moves", "a whole number", 1, largest_move_limit));
  }

  void read_flags(const toml::table& compile) {
    check_keys(compile, known_keys.at("compile"), "[compile]");
    for (const std::string& key : known_keys.at("compile")) {
      Keys flags;
      for (const auto& [word, node] : words(compile, key.c_str())) flags.push_back(word);
      if (!flags.empty()) set(replaced(key, "_", "-"), joined(flags, " "));
    }
  }

  void read_entry(const std::string& name, const toml::table& entry) {
    check_keys(entry, roster_columns, fmt::format("[entries.{}]", name));
    if (text(entry, "name").value_or(name) != name) {
      refuse(*entry.get("name"),
             "an entry's name is that of its file or folder: did you mean author?");
    }
    RosterRow row{name, place(entry), text(entry, "author"), moment(entry, "postmark"),
                  moment(entry, "deadline")};
    if (const auto score = number(entry, "elegance", "a score", 0, highest_elegance))
      row.elegance = std::stod(*score);
    contest_.rows.push_back(std::move(row));
  }

  std::string path_;
  ContestFile contest_;
};

}  // namespace

ContestFile ContestFile::read(const std::string& path) { return Reader(path).read(); }

}  // namespace pb
