#pragma once

// The options that the commands which run entries have in common.

#include "cli/terminal/options.hpp"
#include "package/registry.hpp"

namespace pb {

constexpr Option challenge_option{
    "challenge", "NAME|DIR", "the challenge: a name from `bench list`, or a challenge's folder"};
constexpr Option suite_option{"suite", "NAME", "the suite to use (default: the challenge's first)"};
constexpr Option cases_option{"cases", "FILE", "use the puzzles in this file instead of a suite"};
constexpr Option seed_option{
    "seed", "N", "make the cases from this seed (default: a random seed, which is printed)"};
constexpr Option sandbox_option{"sandbox", "auto|strict|off",
                                "auto requires the sandbox unless only built-ins run, strict "
                                "always requires it, and off runs without it (default: auto)"};

constexpr Option rules_option{
    "rules", "mactech", "accept only ANSI C, with no assembly and at most 60 columns in a line"};
constexpr Option threads_option{
    "threads", "N", "how many cores an entry's threads may use (default: the challenge's, or 1)"};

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
