#include "package/manifest.hpp"

#include <fmt/format.h>

#include <set>
#include <sstream>

#include "package/toml_file.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::map<std::string, TomlFile::Keys> manifest_keys() {
  return {
      {"", {"abi",      "name",    "summary",   "functions",       "suite",    "secret",
            "builtins", "solver",  "tolerance", "several_answers", "replay",   "clock",
            "limits",   "setting", "figure",    "watch",           "provides", "program",
            "threads",  "score",   "files",     "compile",         "sanitize", "solver_threads"}},
      {"[suite]",
       {"name", "summary", "version", "secret", "few_cases", "families", "score", "budget",
        "replay"}},
      {"[setting]", {"name", "value", "help", "default", "min", "max", "use", "file"}},
      {"[figure]", {"key", "label", "unit", "better"}},
      {"score", {"label", "unit", "better", "margin"}},
      {"program", {"file", "arguments", "compare", "processes"}},
      {"compile", {"c_flags", "cxx_flags", "rust_flags"}},
      {"tolerance", {"absolute", "relative"}},
      {"limits", {"referee", "buffers", "time", "memory", "budget", "output"}},
      {"watch", {"rows"}}};
}

constexpr std::size_t most_of_a_kind = 200;

std::string spelt(const toml::table& table) {
  std::ostringstream text;
  text << table << '\n';
  return text.str();
}

// Such a word is safe in a command, a file's name and a workload's id.
bool is_plain_word(std::string_view word, std::string_view others) {
  const auto is_letter = [](unsigned char c) { return c < 0x80 && std::isalnum(c) != 0; };
  return !word.empty() && word.size() <= 64 && (is_letter(word[0]) || word[0] == '_') &&
         std::ranges::all_of(word, [&](char c) {
           return is_letter(c) || others.find(c) != std::string_view::npos;
         });
}

// A folder may be called anything.
std::string plain_name(std::string name) {
  name.resize(std::min<std::size_t>(name.size(), 64));
  std::ranges::replace_if(
      name,
      [](char c) {
        return !is_plain_word(std::string{'_', c}, "-_.");
      },
      '_');
  if (!is_plain_word(name, "-_.")) name.replace(0, 1, "_");
  return name;
}

class ManifestReader {
 public:
  explicit ManifestReader(const std::string& path) : file_(path, manifest_keys()) {}

  Manifest read(const std::string& default_name) {
    const toml::table& top = file_.top();
    if (file_.number(top, "abi", "a whole number", 1, 1e6) > PB_PACKAGE_ABI_VERSION) {
      file_.refuse(*top.get("abi"),
                   fmt::format("upgrade the bench to use this package: this one has package ABI {}",
                               PB_PACKAGE_ABI_VERSION));
    }
    file_.check_keys(top, manifest_keys().at(""), "a challenge");
    Manifest manifest{
        .name = top.contains("name") ? word(top, "name") : plain_name(default_name),
        .summary = file_.text(top, "summary").value_or(""),
        .functions = function_names("functions"),
        .provided = function_names("provides"),
        .program = program(),
        .threads = static_cast<std::uint32_t>(
            file_.number(top, "threads", "a whole number", 1, most_threads).value_or(1)),
        .files = texts(top, "files"),
        .flags = flags(),
        .suites = each<SuiteSpec>(top, "suite", &ManifestReader::suite),
        .settings = each<Setting>(top, "setting", &ManifestReader::setting),
        .figures = each<FigureLabel>(top, "figure", &ManifestReader::figure),
        .builtins = placed("builtins"),
        .secrets = placed("secret"),
        .is_sanitized = file_.flag(top, "sanitize"),
        .solver_has_threads = file_.flag(top, "solver_threads"),
        .has_several_answers = file_.flag(top, "several_answers"),
        .watch_rows = watch_rows()};
    if (manifest.name == "all") file_.refuse(top, "a challenge cannot be called all");
    if (manifest.suites.empty()) manifest.suites = {suite(toml::table{{"name", "default"}})};
    if (file_.text(top, "solver")) manifest.solver = placed("solver").front();
    if (top.contains("clock")) manifest.clock = word(top, "clock");
    if (manifest.clock == all_in_clock || manifest.clock == wall_clock)
      file_.refuse(*top.get("clock"), "that is the name of the bench's own clock: choose another");

    const toml::table& tolerance = file_.table(top, "tolerance");
    manifest.tolerance = {file_.number(tolerance, "absolute", "a number", 0, 1e300).value_or(0),
                          file_.number(tolerance, "relative", "a number", 0, 1).value_or(0)};
    read_limits(file_.table(top, "limits"), manifest);
    check_kind(manifest);

    toml::table essence = top;
    for (const char* key : {"name", "summary", "secret", "builtins", "solver", "solver_threads"})
      essence.erase(key);
    manifest.essence = spelt(essence);
    return manifest;
  }

 private:
  [[nodiscard]] std::string needed(const toml::table& holder, const char* key) const {
    const std::optional<std::string> text = file_.text(holder, key);
    if (!text) file_.refuse(holder, fmt::format("{} = \"...\" is missing here", key));
    return *text;
  }

  [[nodiscard]] std::string word(const toml::table& holder, const char* key) const {
    std::string text = needed(holder, key);
    if (is_plain_word(text, "-_.")) return text;
    file_.refuse(*holder.get(key),
                 fmt::format("{} takes up to 64 ASCII letters, digits, hyphens, dots and "
                             "underscores, not {}",
                             key, cited(text)));
  }

  [[nodiscard]] std::vector<PlacedWord> placed(const char* key) const {
    std::vector<PlacedWord> found;
    for (const auto& [text, node] : file_.words(file_.top(), key))
      found.push_back({text, file_.place(*node)});
    return found;
  }

  // Reads a list of tables, no two of which may have the same name or key.
  template <typename Item>
  std::vector<Item> each(const toml::table& holder, const char* key,
                         Item (ManifestReader::*item)(const toml::table&) const) const {
    std::vector<Item> items;
    std::set<std::string> names;
    for (const toml::table* table : file_.tables(holder, key)) {
      items.push_back((this->*item)(*table));
      const std::string name = needed(*table, table->contains("name") ? "name" : "key");
      if (!names.insert(name).second) file_.refuse(*table, cited(name) + " is listed twice");
      if (items.size() > most_of_a_kind)
        file_.refuse(*table,
                     fmt::format("this list is past the limit of {} items", most_of_a_kind));
    }
    return items;
  }

  [[nodiscard]] std::vector<std::string> function_names(const char* key) const {
    std::vector<std::string> names;
    for (const auto& [name, node] : file_.words(file_.top(), key)) {
      if (!is_plain_word(name, "_"))
        file_.refuse(*node, cited(name) + " is not a function's name: give the name alone");
      names.push_back(name);
      if (names.size() > most_of_a_kind)
        file_.refuse(*node, fmt::format("this list is past the limit of {} items", most_of_a_kind));
    }
    return names;
  }

  [[nodiscard]] std::optional<ProgramSpec> program() const {
    if (!file_.top().contains("program")) return std::nullopt;
    const toml::table& table = file_.table(file_.top(), "program");
    ProgramSpec spec{
        table.contains("file") ? word(table, "file") : "", texts(table, "arguments"),
        static_cast<std::uint32_t>(
            file_.number(table, "processes", "a whole number", 1, most_threads).value_or(1)),
        file_.choice(table, "compare", {"bytes", "tokens"}) == "tokens"};
    if (!table.contains("arguments") && !spec.file.empty()) spec.arguments = {spec.file};
    return spec;
  }

  [[nodiscard]] std::vector<std::string> texts(const toml::table& holder, const char* key) const {
    std::vector<std::string> all;
    for (const auto& [text, node] : file_.words(holder, key)) {
      all.push_back(text);
      if (all.size() > most_of_a_kind || text.size() > 4096)
        file_.refuse(*node,
                     fmt::format("this list is past the limit of {} strings of 4,096 bytes each",
                                 most_of_a_kind));
    }
    return all;
  }

  // They also go into a starter's Makefile, so none may mean anything to make or to a shell.
  [[nodiscard]] std::map<std::string, std::string> flags() const {
    const toml::table& table = file_.table(file_.top(), "compile");
    std::map<std::string, std::string> all;
    for (const std::string language : {"c", "cxx", "rust"}) {
      const std::string key = language + "_flags";
      const std::string text = joined(texts(table, key.c_str()), " ");
      for (const std::string_view flag : words_of(text)) {
        if (!trimmed(text).starts_with('-') || !is_plain_word("_" + std::string(flag), "-_.,=+:/"))
          file_.refuse(
              *table.get(key),
              cited(flag) + " is not a plain option for the compiler, such as -O3 or -DSIZE=8");
      }
      if (!text.empty()) all[language] = text;
    }
    return all;
  }

  void read_limits(const toml::table& limits, Manifest& manifest) const {
    const auto seconds = [&](const char* key, double least) {
      return file_.number(limits, key, "a number of seconds", least, 86400);
    };
    const auto mib = [&](const char* key, double least, double most) {
      return file_.number(limits, key, "a whole number of MiB", least, most);
    };
    manifest.referee_limit_s = seconds("referee", 0.1).value_or(20);
    manifest.buffer_bytes = static_cast<std::uint64_t>(mib("buffers", 1, 16384).value_or(64)) << 20;
    manifest.time_limit_s = seconds("time", 0.001);
    manifest.memory_limit_mib = mib("memory", 4, 1 << 24);
    const auto budget_s = std::ranges::max(manifest.suites, {}, &SuiteSpec::budget_s).budget_s;
    if (budget_s && !manifest.time_limit_s) manifest.time_limit_s = std::max(10.0, 2 * *budget_s);
    const auto output_bytes = static_cast<std::uint64_t>(mib("output", 1, 4096).value_or(16)) << 20;
    if (manifest.program) manifest.program->output_bytes = output_bytes;
  }

  void check_kind(const Manifest& manifest) const {
    const toml::table& top = file_.top();
    if (!manifest.program && manifest.functions.empty()) {
      file_.refuse(top,
                   "say what an entry exports, as in functions = [\"Solve\"], or add [program] for "
                   "whole programs");
    }
    if (!manifest.program) return;
    for (const char* key : {"functions", "provides", "clock", "replay"}) {
      if (top.contains(key))
        file_.refuse(*top.get(key), fmt::format("a challenge with [program] cannot have {}", key));
    }
    if (top.contains("tolerance") && !manifest.program->compares_tokens)
      file_.refuse(*top.get("tolerance"), "this needs compare = \"tokens\" under [program]");
  }

  [[nodiscard]] std::optional<Better> better(const toml::table& table) const {
    const std::optional<std::string> word = file_.choice(table, "better", {"lower", "higher"});
    if (!word) return std::nullopt;
    return word == "lower" ? Better::lower : Better::higher;
  }

  [[nodiscard]] std::optional<double> budget(const toml::table& holder) const {
    const auto seconds = [&](const toml::table& table, const char* key) {
      return file_.number(table, key, "a number of seconds", 0.001, 86400);
    };
    const std::optional<double> budget_s = seconds(holder, "budget");
    const std::optional<double> limit_s = seconds(file_.table(file_.top(), "limits"), "time");
    if (limit_s && budget_s >= limit_s)
      file_.refuse(*holder.get("budget"), "the budget must be below the time limit");
    return budget_s;
  }

  [[nodiscard]] std::optional<Score> score(const toml::table& holder) const {
    if (!holder.contains("score")) return std::nullopt;
    const toml::table& table = file_.table(holder, "score");
    file_.check_keys(table, manifest_keys().at("score"), "[score]");
    const std::optional<Better> direction = better(table);
    if (!direction)
      file_.refuse(table, "say which is better: add better = \"lower\" or \"higher\"");
    return Score{file_.text(table, "label").value_or("Score"),
                 file_.text(table, "unit").value_or(""), *direction,
                 file_.number(table, "margin", "a fraction", 0, 1).value_or(0.01)};
  }

  [[nodiscard]] FamilySpec family(const toml::table& table) const {
    constexpr double largest_exact = 0x1p53;
    FamilySpec spec{needed(table, "name")};
    for (const auto& [key, node] : table) {
      const std::string name(key.str());
      if (name == "name") continue;
      spec.parameters[name] =
          *file_.number(table, name.c_str(), "a number", -largest_exact, largest_exact);
    }
    return spec;
  }

  [[nodiscard]] SuiteSpec suite(const toml::table& table) const {
    const auto own_or = [&](const char* key, const toml::table& shared) -> const toml::table& {
      return table.contains(key) ? table : shared;
    };
    const toml::table& top = file_.top();
    SuiteSpec spec{word(table, "name"),
                   file_.text(table, "summary").value_or(""),
                   static_cast<std::uint32_t>(
                       file_.number(table, "version", "a whole number", 1, 1e9).value_or(1)),
                   file_.flag(table, "secret"),
                   file_.flag(table, "few_cases"),
                   each<FamilySpec>(table, "families", &ManifestReader::family),
                   score(own_or("score", top)),
                   budget(own_or("budget", file_.table(top, "limits"))),
                   file_.flag(own_or("replay", top), "replay")};
    if (spec.replayed && table.contains("replay") && top.contains("program"))
      file_.refuse(*table.get("replay"), "a challenge with [program] cannot have replay");
    if (spec.name == own_suite_name || spec.name == custom_suite_name)
      file_.refuse(*table.get("name"),
                   "that suite name is reserved for the user's own cases: choose another");
    if (spec.families.empty()) spec.families = {{"random"}};
    return spec;
  }

  [[nodiscard]] Setting setting(const toml::table& table) const {
    const std::optional<std::string> use = file_.choice(table, "use", {"always", "cases", "suite"});
    Setting spec{word(table, "name"), file_.text(table, "value").value_or("VALUE"),
                 printable(needed(table, "help")),
                 use == "cases"   ? Setting::Use::own_cases
                 : use == "suite" ? Setting::Use::suite
                                  : Setting::Use::always,
                 file_.flag(table, "file")};
    spec.value = printable(spec.value);
    if (table.contains("min") || table.contains("max")) {
      const auto bound = [&](const char* key, std::int64_t otherwise) {
        const toml::node* node = table.get(key);
        if (node != nullptr && !node->is_integer())
          file_.refuse(*node, fmt::format("{} takes a whole number", key));
        return node == nullptr ? otherwise : node->as_integer()->get();
      };
      spec.range = {bound("min", 0), bound("max", INT64_MAX)};
    }
    if (const toml::node* node = table.get("default")) {
      const std::string given = file_.option_value(*node);
      spec.default_value = file_.at(*node, [&] { return spec.checked(given, "default"); });
    }
    return spec;
  }

  [[nodiscard]] FigureLabel figure(const toml::table& table) const {
    return {word(table, "key"), needed(table, "label"), file_.text(table, "unit").value_or(""),
            better(table)};
  }

  [[nodiscard]] std::vector<std::vector<std::int64_t>> watch_rows() const {
    const toml::node* node = file_.table(file_.top(), "watch").get("rows");
    if (node == nullptr) return {};
    const char* const form = "rows takes a list of lists of cell numbers";
    if (!node->is_array()) file_.refuse(*node, form);
    std::vector<std::vector<std::int64_t>> rows;
    for (const toml::node& row : *node->as_array()) {
      if (!row.is_array() || !row.is_homogeneous(toml::node_type::integer)) file_.refuse(row, form);
      rows.emplace_back();
      for (const toml::node& cell : *row.as_array())
        rows.back().push_back(cell.as_integer()->get());
    }
    return rows;
  }

  TomlFile file_;
};

}  // namespace

std::string Setting::checked(const std::string& given, std::string_view subject) const {
  if (!range) return given;
  const std::optional<std::int64_t> number = parse_number<std::int64_t>(given);
  if (number && *number >= range->first && *number <= range->second) return std::to_string(*number);
  throw UsageError(fmt::format("{} takes a whole number from {} to {}, not {}", subject,
                               range->first, range->second, cited(given)));
}

Manifest Manifest::read(const std::string& path, const std::string& default_name) {
  return ManifestReader(path).read(default_name);
}

const Setting* Manifest::setting(std::string_view wanted) const {
  const auto found = std::ranges::find(settings, wanted, &Setting::name);
  return found == settings.end() ? nullptr : &*found;
}

std::string public_manifest(const std::string& path, const std::string& name,
                            const std::vector<std::string>& secret_builtins) {
  toml::table top = TomlFile(path, manifest_keys()).top();
  const auto is_secret = [&](const toml::node& node) {
    if (const toml::table* suite = node.as_table()) return (*suite)["secret"].value_or(false);
    return std::ranges::count(secret_builtins, node.value_or(std::string())) > 0;
  };
  for (const char* key : {"suite", "builtins", "solver"}) {
    toml::array* list = top[key].as_array();
    if (list == nullptr && top.contains(key) && is_secret(*top.get(key))) top.erase(key);
    for (std::size_t i = list == nullptr ? 0 : list->size(); i-- > 0;) {
      if (is_secret((*list)[i])) list->erase(list->begin() + static_cast<std::ptrdiff_t>(i));
    }
  }
  top.erase("secret");
  top.insert_or_assign("name", name);
  return spelt(top);
}

}  // namespace pb
