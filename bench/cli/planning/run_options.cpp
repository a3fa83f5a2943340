#include "cli/planning/run_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "judge/launching/sandbox.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {

OptionGroup limit_options() {
  return {
      "Limits",
      {{"time-limit", "SECONDS", "the time limit for one case (default: the challenge's, or 10)"},
       {"setup-limit", "SECONDS",
        "the time limit for compiling an entry, and for its set-up: loading it and calling "
        "EntrySetup (default: 120)"},
       {"memory-limit", "MIB",
        "an entry's memory limit in MiB, not counting its 256 MiB stack (default: the challenge's, "
        "or 2048)"},
       threads_option,
       sandbox_option}};
}

OptionGroup compile_options() {
  return {"Source code",
          {rules_option,
           {"sanitize", nullptr,
            "also check each entry under AddressSanitizer and UndefinedBehaviorSanitizer"},
           {"c-flags", "FLAGS", "extra compiler flags for C, added after the bench's own"},
           {"cxx-flags", "FLAGS", "extra compiler flags for C++"},
           {"rust-flags", "FLAGS", "extra compiler flags for Rust"}}};
}

OptionGroup setting_options() {
  OptionGroup group{"For some challenges"};
  for (const Package* package : known_packages()) {
    for (const Setting& setting : package->manifest().settings) {
      if (known_setting(setting.name) == &setting)
        group.options.push_back(
            {setting.name.c_str(), setting.value.c_str(), setting.help.c_str()});
    }
  }
  return group;
}

const Package& chosen_package(const Arguments& arguments) {
  if (const std::optional<std::string> word = arguments.text("challenge"))
    return package_named(*word);
  throw UsageError(fmt::format("say which challenge, as in --challenge {}; `bench list` shows them",
                               builtin_packages().front()->name()));
}

std::optional<std::string> chosen_language(const Arguments& arguments,
                                           const std::vector<std::string>& languages) {
  std::optional<std::string> name = arguments.text("lang");
  if (name == "cpp") name = "c++";
  if (!name || std::ranges::count(languages, *name) > 0) return name;
  throw UsageError(fmt::format("--lang takes {} or {}, not {}",
                               joined(std::span(languages).first(languages.size() - 1), ", "),
                               languages.back(), cited(*name)));
}

std::uint64_t chosen_seed(const Arguments& arguments) {
  if (const auto seed = arguments.whole("seed", 0, UINT64_MAX)) return *seed;
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

std::uint32_t chosen_threads(const Arguments& arguments, const Package& package) {
  return static_cast<std::uint32_t>(
      arguments.whole("threads", 1, most_threads).value_or(package.manifest().threads));
}

Sandbox chosen_sandbox(const Arguments& arguments) {
  constexpr double a_week = 7 * 24 * 3600;
  // A run has one set of limits, so it takes the highest that any of its packages asks for.
  const auto usual = [](std::optional<double> Manifest::*limit, double otherwise) {
    std::optional<double> highest;
    for (const Package* package : known_packages()) {
      if (!package->is_builtin())
        highest = std::max(highest.value_or(0), (package->manifest().*limit).value_or(otherwise));
    }
    return highest.value_or(otherwise);
  };
  Sandbox sandbox = choose_guards(arguments.text("sandbox").value_or("auto"), available_guards());
  sandbox.time_limit_s =
      arguments.real("time-limit", 0.001, a_week).value_or(usual(&Manifest::time_limit_s, 10));
  sandbox.setup_limit_s = arguments.real("setup-limit", 0.001, a_week).value_or(120);
  sandbox.memory_limit_bytes =
      arguments.whole("memory-limit", 4, 1 << 24)
          .value_or(static_cast<std::uint64_t>(usual(&Manifest::memory_limit_mib, 2048)))
      << 20;
  return sandbox;
}

std::optional<std::string> chosen_rules(const Arguments& arguments) {
  std::optional<std::string> rules = arguments.text("rules");
  if (rules && rules != "mactech") throw UsageError("--rules takes mactech, not " + cited(*rules));
  return rules;
}

std::map<std::string, std::string> chosen_flags(const Arguments& arguments) {
  std::map<std::string, std::string> flags;
  for (const std::string language : {"c", "cxx", "rust"}) {
    const std::string text = arguments.text(language + "-flags").value_or("");
    const std::vector<std::string_view> words = words_of(text, " \t\n");
    if (words.empty()) continue;
    if (!words.front().starts_with('-') || std::ranges::count(words, ";") > 0) {
      throw UsageError(
          fmt::format("the {} flags should be options for the compiler, such as -O3, not {}",
                      language, cited(text)));
    }
    flags[language] = joined(std::vector<std::string>(words.begin(), words.end()), " ");
  }
  return flags;
}

}  // namespace pb
