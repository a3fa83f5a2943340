#pragma once

// A TOML file that a person wrote. Whatever is wrong with it is a UsageError, with its line.

#include <toml++/toml.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/errors.hpp"

namespace pb {

class TomlFile {
 public:
  using Keys = std::vector<std::string>;

  // `known_keys` are by their table, with "" for the top one.
  TomlFile(std::string path, std::map<std::string, Keys> known_keys);

  [[nodiscard]] const toml::table& top() const { return top_; }

  // "contest.toml:3".
  [[nodiscard]] std::string place(const toml::node& node) const;

  [[noreturn]] void refuse(const toml::node& node, std::string_view cause) const;

  // Gives the place of `node` to an error that has none.
  template <typename Work>
  decltype(auto) at(const toml::node& node, Work work) const {
    try {
      return work();
    } catch (const PackageError&) {
      throw;
    } catch (const UsageError& error) {
      refuse(node, error.what());
    }
  }

  // `what` names the holder in a message.
  void check_keys(const toml::table& holder, const Keys& keys, std::string_view what) const;

  // Empty if it is missing. If its keys are known, they are checked.
  [[nodiscard]] const toml::table& table(const toml::table& holder, std::string_view key) const;

  // The tables of a list, or of [[key]], likewise.
  [[nodiscard]] std::vector<const toml::table*> tables(const toml::table& holder,
                                                       const char* key) const;

  [[nodiscard]] std::optional<std::string> text(const toml::table& holder, const char* key) const;
  [[nodiscard]] bool flag(const toml::table& holder, const char* key) const;

  // One text, or a list of them.
  [[nodiscard]] std::vector<std::pair<std::string, const toml::node*>> words(
      const toml::table& holder, const char* key) const;

  [[nodiscard]] std::optional<std::string> choice(const toml::table& holder, const char* key,
                                                  const Keys& choices) const;

  // It must be whole if `what` has that word in it.
  [[nodiscard]] std::optional<double> number(const toml::table& holder, const char* key,
                                             std::string_view what, double low, double high) const;

  // A text or a number, as it would be typed after an option.
  [[nodiscard]] std::string option_value(const toml::node& node) const;

 private:
  [[nodiscard]] std::string hint_for(const std::string& key, const Keys& keys) const;

  std::string path_;
  std::map<std::string, Keys> known_keys_;
  toml::table top_;
};

}  // namespace pb
