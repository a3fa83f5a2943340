#include "contest/contest_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "contest/roster_file.hpp"
#include "package/registry.hpp"
#include "package/toml_file.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {

const std::vector<std::string> roster_columns{"name", "author", "postmark", "deadline", "elegance"};

namespace {

namespace fs = std::filesystem;

// By their table. Those of [entries.NAME] are the roster's columns.
const std::map<std::string, TomlFile::Keys> contest_keys{
    {"", {"title",   "challenges", "submissions", "reference", "rules",     "clock",  "seed",
          "rounds",  "budget",     "threads",     "deadline",  "late",      "roster", "limits",
          "compile", "settings",   "entries",     "sanitize",  "time_zone", "grading"}},
    {"limits", {"time", "setup", "memory", "moves"}},
    {"compile", {"c_flags", "cxx_flags", "rust_flags"}}};

class ContestReader {
 public:
  explicit ContestReader(const std::string& path)
      : folder_(fs::path(path).parent_path()), file_(path, contest_keys) {
    contest_.title = fs::path(path).stem();
    contest_.own_files.emplace_back(path);
  }

  ContestFile read() {
    const toml::table& top = file_.top();
    file_.check_keys(top, contest_keys.at(""), "a contest file");
    contest_.title = file_.text(top, "title").value_or(contest_.title);
    for (const auto& [word, node] : file_.words(top, "challenges")) add_event(word, *node);
    contest_.ranks_late = file_.choice(top, "late", {"exclude", "rank"}) == "rank";
    set("rules", file_.choice(top, "rules", {"mactech"}));
    if (file_.flag(top, "sanitize")) contest_.options["sanitize"] = "";
    if (const std::optional<std::string> zone = file_.text(top, "time_zone")) {
      contest_.time_zone = TimeZone::named(*zone);
      if (!contest_.time_zone)
        file_.refuse(
            *top.get("time_zone"),
            "time_zone takes a place such as \"Europe/London\", or an offset such as \"+01:00\"");
    }
    contest_.deadline = timestamp(top, "deadline");
    set("clock", file_.choice(top, "clock", known_clocks()));
    set("seed", seed(top));
    set("rounds", file_.number(top, "rounds", "a whole number", 1, most_rounds));
    set("budget", file_.number(top, "budget", "a number of seconds", 0.001, 1e7));
    set("threads", file_.number(top, "threads", "a whole number", 1, most_threads));
    set("submissions", path(top, "submissions"));
    if (const std::optional<std::string> reference = file_.text(top, "reference"))
      contest_.options["reference"] = beside_if_there(*reference);
    read_limits(file_.table(top, "limits"));
    read_flags(file_.table(top, "compile"));
    for (const auto& [name, node] : file_.table(top, "settings")) read_setting(name, name, node);
    if (const std::optional<std::string> roster = path(top, "roster")) {
      contest_.own_files.emplace_back(*roster);
      contest_.roster = read_roster(TextFile::read(*roster), contest_.notes, contest_.time_zone);
    }
    if (top.contains("grading")) read_grading(top);
    const toml::table& entries = file_.table(top, "entries");
    for (const auto& [name, node] : entries)
      read_entry(std::string(name), file_.table(entries, name));
    return std::move(contest_);
  }

 private:
  template <typename Value>
  void set(const std::string& option, const std::optional<Value>& value) {
    if (value) contest_.options[option] = fmt::format("{}", *value);
  }

  // TOML's integers stop short of the largest seeds, which go in quotes.
  [[nodiscard]] std::optional<std::string> seed(const toml::table& top) const {
    const toml::node* node = top.get("seed");
    if (node == nullptr) return std::nullopt;
    std::string word = node->is_integer() ? std::to_string(node->as_integer()->get())
                                          : node->value_or(std::string());
    if (!parse_number<std::uint64_t>(word))
      file_.refuse(*node, "seed takes a whole number, from 0 up");
    return word;
  }

  [[nodiscard]] std::optional<Timestamp> timestamp(const toml::table& holder,
                                                   const char* key) const {
    const toml::node* node = holder.get(key);
    if (node == nullptr) return std::nullopt;
    std::ostringstream spelt;
    spelt << holder[key];
    return file_.at(
        *node, [&] { return parse_timestamp(node->value_or(spelt.str()), contest_.time_zone); });
  }

  [[nodiscard]] std::string beside(const std::string& relative) const {
    const fs::path joined_path = folder_ / relative;
    return joined_path.empty() ? "." : joined_path;
  }

  [[nodiscard]] std::string beside_if_there(const std::string& word) const {
    std::error_code ignored;
    return fs::exists(beside(word), ignored) ? beside(word) : word;
  }

  [[nodiscard]] std::optional<std::string> path(const toml::table& holder, const char* key) const {
    const std::optional<std::string> relative = file_.text(holder, key);
    return relative ? std::optional(beside(*relative)) : std::nullopt;
  }

  // "all", or a challenge's name or folder, perhaps with "/SUITE" after it.
  void add_event(const std::string& word, const toml::node& node) {
    const std::size_t slash =
        is_package_folder(beside(word)) ? word.size() : std::min(word.rfind('/'), word.size());
    const std::string suite = word.substr(std::min(slash + 1, word.size()));
    Packages packages = builtin_packages();
    if (word != "all")
      packages = {file_.at(node, [&] { return &package_named(word.substr(0, slash), folder_); })};
    for (const Package* package : packages) {
      const Event event{package, file_.at(node, [&] { return package->suite(suite).name; })};
      if (std::ranges::count(contest_.events, event) > 0)
        file_.refuse(node, fmt::format("{}/{} is listed twice", package->name(), event.suite));
      contest_.events.push_back(event);
    }
  }

  void read_setting(std::string_view key, std::string_view name, const toml::node& node) {
    const Setting* setting = known_setting(name);
    if (setting == nullptr) file_.refuse(node, "no challenge has the setting " + cited(key));
    const std::string given = file_.option_value(node);
    contest_.options[setting->name] =
        setting->names_file ? beside_if_there(given)
                            : file_.at(node, [&] { return setting->checked(given, key); });
  }

  void read_limits(const toml::table& limits) {
    constexpr double a_week = 7 * 24 * 3600;
    set("time-limit", file_.number(limits, "time", "a number of seconds", 0.001, a_week));
    set("setup-limit", file_.number(limits, "setup", "a number of seconds", 0.001, a_week));
    set("memory-limit", file_.number(limits, "memory", "a whole number of MiB", 4, 1 << 24));
    if (const toml::node* node = limits.get("moves"))
      read_setting("moves", move_limit_setting, *node);
  }

  void read_flags(const toml::table& compile) {
    for (const std::string& key : contest_keys.at("compile")) {
      std::vector<std::string> flags;
      for (const auto& [word, node] : file_.words(compile, key.c_str())) flags.push_back(word);
      if (!flags.empty()) contest_.options[replaced(key, "_", "-")] = joined(flags, " ");
    }
  }

  void read_grading(const toml::table& top) {
    std::set<std::string> boards;
    for (const Event& event : contest_.events)
      boards.insert({event.package->name(), event.package->name() + "/" + event.suite});
    const toml::table& table = file_.table(top, "grading");
    const Grading& grading = contest_.grading.emplace(
        Grading::read(file_, table, std::vector(boards.begin(), boards.end())));
    if (!top.contains("seed")) {
      file_.refuse(table, fmt::format("the seed determines the graded cases, so the file needs one "
                                      "that no student can guess: put seed = {} at its top",
                                      std::random_device()()));
    }
    for (const Event& event : contest_.events) {
      if (!grading.of(event.package->name(), event.suite).rubric.steps.empty() &&
          !top.contains("reference"))
        file_.refuse(table,
                     "points for speed need an entry to compare with: name one at the top of the "
                     "file, as in reference = \"plain.c\"");
    }
  }

  void read_entry(const std::string& name, const toml::table& entry) {
    TomlFile::Keys keys = roster_columns;
    keys.insert(keys.end(), {"id", "group"});
    file_.check_keys(entry, keys, fmt::format("[entries.{}]", name));
    if (file_.text(entry, "name").value_or(name) != name) {
      file_.refuse(*entry.get("name"),
                   "an entry takes its name from its file or folder: did you mean author?");
    }
    contest_.entries.push_back({name, file_.place(entry), file_.text(entry, "author"),
                                timestamp(entry, "postmark"), timestamp(entry, "deadline"),
                                file_.number(entry, "elegance", "a score", 0, highest_elegance)});
    if (const toml::node* id = entry.get("id"))
      contest_.entries.back().ids = {file_.option_value(*id)};
    contest_.entries.back().group = file_.text(entry, "group").value_or("");
  }

  fs::path folder_;
  TomlFile file_;
  ContestFile contest_;
};

}  // namespace

ContestFile ContestFile::read(const std::string& path) { return ContestReader(path).read(); }

}  // namespace pb
