#pragma once

// The files that come with the program, found from where the program itself is.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pb {

std::string_view version();

// bench-runner, bench-referee or bench-compile.
std::filesystem::path helper_program(const std::string& name);

// entries, challenges or kit.
std::filesystem::path installed_folder(const std::string& name);

// The manual, with the examples and the built-in entries' sources.
std::filesystem::path manual_folder();

// This program, and the folders of its helpers, its built-in entries and its challenges.
std::vector<std::filesystem::path> installed_parts();

}  // namespace pb
