#pragma once

// The files that come with the program, found from where the program itself is.

#include <filesystem>
#include <string_view>
#include <vector>

#include "submission/entrant.hpp"

namespace pb {

std::string_view version();

std::filesystem::path runner_program();
std::filesystem::path compile_program();

// This program, and the folders of its helpers and of its built-in entries.
std::vector<std::filesystem::path> installed_parts();

// Of every challenge.
const std::vector<Candidate>& builtin_entries();

const Candidate& builtin_named(std::string_view name);

}  // namespace pb
