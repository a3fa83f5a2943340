#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace pb {

struct Invocation {
  std::string program;  // as typed, for commands that the user can paste
};

struct Option {
  const char* name;
  const char* value;  // what to call it in the help; null for a plain flag
  const char* help;
  bool repeatable = false;
};

struct OptionGroup {
  const char* title;
  std::vector<Option> options;
};

struct Syntax {
  const char* command;
  const char* usage;  // the top of the help
  std::vector<OptionGroup> groups;
  std::size_t most_operands = 0;
};

// A parsed command line. Whatever is wrong with it is a UsageError.
class Arguments {
 public:
  // Nothing if the user asked for help, which has then been printed.
  static std::optional<Arguments> parse(const Syntax& syntax,
                                        const std::vector<std::string>& words);

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole(const std::string& name, std::uint64_t low,
                                                   std::uint64_t high) const;
  // The number may be followed by `unit`.
  [[nodiscard]] std::optional<double> real(const std::string& name, double low, double high,
                                           std::string_view unit = "") const;
  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }

  // An option that was given keeps its value.
  void add_default(const std::string& name, const std::string& value) {
    values_.try_emplace(name, 1, value);
  }

  void add_defaults(const std::string& name, const std::vector<std::string>& values) {
    values_.try_emplace(name, values);
  }
  void remove(const std::string& name) { values_.erase(name); }
  void set_operands(std::vector<std::string> operands) { operands_ = std::move(operands); }

  // Those of these options that were given, ready for a shell and each with a blank before it.
  [[nodiscard]] std::string repeat(std::span<const char* const> names) const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::string> operands_;
};

}  // namespace pb
