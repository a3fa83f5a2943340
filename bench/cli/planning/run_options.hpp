#pragma once

// The options that the commands which run entries have in common.

#include "cli/terminal/options.hpp"
#include "package/registry.hpp"

namespace pb {

constexpr Option challenge_option{"challenge", "NAME|DIR",
                                  "a challenge's folder, or one that `bench list` shows"};
constexpr Option suite_option{"suite", "NAME", "which of its suites (default: its first)"};
constexpr Option cases_option{"cases", "FILE", "your own puzzles, in place of a suite"};
constexpr Option seed_option{"seed", "N",
                             "fixes the cases (default: fresh, and printed afterwards)"};
constexpr Option sandbox_option{
    "sandbox", "auto|strict|off",
    "auto needs all the guards unless only built-ins run (the default), strict always needs them, "
    "off uses none"};

constexpr Option rules_option{"rules", "mactech",
                              "take only ANSI C, with no assembly, in at most 60 columns"};
constexpr Option threads_option{"threads", "N",
                                "cores for an entry's threads (default: the challenge's, or 1)"};

OptionGroup limit_options();
OptionGroup compile_options();

// The settings of every known package.
OptionGroup setting_options();

// These read the options of the same names, and throw UsageError.
const Package& chosen_package(const Arguments& arguments);
std::uint64_t chosen_seed(const Arguments& arguments);
std::uint32_t chosen_threads(const Arguments& arguments, const Package& package);
Sandbox chosen_sandbox(const Arguments& arguments);
std::optional<std::string> chosen_rules(const Arguments& arguments);
std::map<std::string, std::string> chosen_flags(const Arguments& arguments);
std::optional<std::string> chosen_language(const Arguments& arguments,
                                           const std::vector<std::string>& languages);

}  // namespace pb
