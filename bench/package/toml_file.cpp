#include "package/toml_file.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {

TomlFile::TomlFile(std::string path, std::map<std::string, Keys> known_keys)
    : path_(std::move(path)), known_keys_(std::move(known_keys)) {
  const std::string bytes = as_utf8(path_, read_file(path_, largest_text_file));
  try {
    top_ = toml::parse(replaced(replaced(bytes, "\r\n", "\n"), "\r", "\n"));
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}:{}: this is not TOML: {}", path_, error.source().begin.line,
                                 error.description()));
  }
}

std::string TomlFile::place(const toml::node& node) const {
  return fmt::format("{}:{}", path_, node.source().begin.line);
}

void TomlFile::refuse(const toml::node& node, std::string_view cause) const {
  throw UsageError(fmt::format("{}: {}", place(node), cause));
}

std::string TomlFile::hint_for(const std::string& key, const Keys& keys) const {
  if (std::string hint = suggestion(key, keys); !hint.empty()) return hint;
  for (const auto& [name, others] : known_keys_) {
    if (std::ranges::count(others, key) == 0) continue;
    return name.empty() ? " It belongs above the first [table]."
                        : fmt::format(" It belongs under [{}].", name);
  }
  // As in time_limit for time.
  const auto holder = std::ranges::find_if(keys, [&](const std::string& known) {
    return key.starts_with(known.substr(0, known.size() - 1));
  });
  return holder == keys.end() ? "" : fmt::format(" Did you mean {}?", *holder);
}

void TomlFile::check_keys(const toml::table& holder, const Keys& keys,
                          std::string_view what) const {
  for (const auto& [key, node] : holder) {
    if (std::ranges::count(keys, key.str()) > 0) continue;
    refuse(node, fmt::format("{} has no key {}.{} Its keys are: {}", what, cited(key.str()),
                             hint_for(lower_case(key.str()), keys), joined(keys, ", ")));
  }
}

const toml::table& TomlFile::table(const toml::table& holder, std::string_view key) const {
  static const toml::table empty;
  const toml::node* node = holder.get(key);
  if (node == nullptr) return empty;
  if (!node->is_table())
    refuse(*node, fmt::format("{} should be a [table], with keys of its own", cited(key)));
  const auto known = known_keys_.find(std::string(key));
  if (&holder == &top_ && known != known_keys_.end())
    check_keys(*node->as_table(), known->second, fmt::format("[{}]", key));
  return *node->as_table();
}

std::vector<const toml::table*> TomlFile::tables(const toml::table& holder, const char* key) const {
  const toml::node* node = holder.get(key);
  if (node == nullptr) return {};
  if (!node->is_array_of_tables()) {
    refuse(*node, &holder == &top_
                      ? fmt::format("write [[{}]], with two brackets, above each one", key)
                      : fmt::format("{} takes a list such as [{{name = \"a\"}}]", key));
  }
  const auto known = known_keys_.find(fmt::format("[{}]", key));
  std::vector<const toml::table*> found;
  for (const toml::node& each : *node->as_array()) {
    found.push_back(each.as_table());
    if (known != known_keys_.end())
      check_keys(*found.back(), known->second, fmt::format("[[{}]]", key));
  }
  return found;
}

std::optional<std::string> TomlFile::text(const toml::table& holder, const char* key) const {
  const toml::node* node = holder.get(key);
  if (node == nullptr) return std::nullopt;
  if (!node->is_string()) refuse(*node, fmt::format("{} takes text in quotes", key));
  return node->as_string()->get();
}

bool TomlFile::flag(const toml::table& holder, const char* key) const {
  const toml::node* node = holder.get(key);
  if (node == nullptr) return false;
  if (!node->is_boolean())
    refuse(*node, fmt::format("{} takes true or false, with no quotes", key));
  return node->as_boolean()->get();
}

std::vector<std::pair<std::string, const toml::node*>> TomlFile::words(const toml::table& holder,
                                                                       const char* key) const {
  const toml::node* node = holder.get(key);
  if (node == nullptr) return {};
  if (!node->is_array()) return {{*text(holder, key), node}};
  std::vector<std::pair<std::string, const toml::node*>> found;
  for (const toml::node& each : *node->as_array()) {
    if (!each.is_string()) refuse(each, fmt::format("{} takes a list of strings in quotes", key));
    found.emplace_back(each.as_string()->get(), &each);
  }
  return found;
}

std::optional<std::string> TomlFile::choice(const toml::table& holder, const char* key,
                                            const Keys& choices) const {
  std::optional<std::string> word = text(holder, key);
  if (!word) return word;
  if (std::ranges::count(choices, *word) > 0) return word;
  if (std::ranges::count(choices, lower_case(*word)) > 0) return lower_case(*word);
  refuse(*holder.get(key), fmt::format("{} takes {}, not {}.{}", key, joined(choices, " or "),
                                       cited(*word), suggestion(*word, choices)));
}

std::optional<double> TomlFile::number(const toml::table& holder, const char* key,
                                       std::string_view what, double low, double high) const {
  const toml::node* node = holder.get(key);
  if (node == nullptr) return std::nullopt;
  const double value = node->value<double>().value_or(std::nan(""));
  const bool is_in_range = node->is_number() && value >= low && value <= high;
  if (!is_in_range || (what.find("whole") != std::string::npos && value != std::floor(value))) {
    refuse(*node, fmt::format("{} takes {}, from {} to {}{}", key, what, low, high,
                              node->is_string() ? ", with no quotes" : ""));
  }
  return value;
}

std::string TomlFile::option_value(const toml::node& node) const {
  if (node.is_string()) return node.as_string()->get();
  if (node.is_integer()) return std::to_string(node.as_integer()->get());
  if (node.is_floating_point()) return fmt::to_string(node.as_floating_point()->get());
  refuse(node, "this takes a number, or text in quotes");
}

}  // namespace pb
