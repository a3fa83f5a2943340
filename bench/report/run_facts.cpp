#include "report/run_facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

std::string command_of_run(const Record& record) {
  std::string options;
  std::string entries;
  for (const auto& [name, values] : record.options) {
    for (const std::string& value : values) {
      if (name == entries_key) {
        entries += " " + shell_quoted(value.starts_with('-') ? "./" + value : value);
      } else if (value.empty()) {
        options += " " + shell_quoted("--" + name);
      } else {
        options += fmt::format(" {}{}{}", shell_quoted("--" + name),
                               value.starts_with('-') ? '=' : ' ', shell_quoted(value));
      }
    }
  }
  const bool was_timed = std::ranges::any_of(
      record.boards, [](const Board& board) { return board.rounds > 0 || !board.is_finished(); });
  if (!was_timed) options += " --check";
  if (record.seed) options += " --seed " + shell_quoted(*record.seed);
  if (record.sandbox.mode == "off") options += " --sandbox off";
  return fmt::format("bench{}{}", options, entries);
}

std::string machine_text(const Machine& machine) {
  return fmt::format("{}, {}, {} of memory, {}", machine.cpu, counted(machine.cores, "core"),
                     format_bytes(machine.memory_bytes), machine.system);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> run_facts(const Record& record,
                                                           bool with_command) {
  std::set<std::string> machines;
  for (const Machine& machine : record.machines) machines.insert(machine_text(machine));
  if (machines.empty() && !record.machine.cpu.empty())
    machines.insert(machine_text(record.machine));
  std::set<std::string> compilers;
  for (const Board& board : record.boards) {
    for (const EntryResult& entry : board.entries)
      compilers.insert(entry.compiled_with.begin(), entry.compiled_with.end());
  }

  std::vector<std::pair<std::string, std::string>> facts;
  facts.reserve(machines.size() + compilers.size() + 1);
  if (with_command && !record.options.empty())
    facts.emplace_back("command", command_of_run(record));
  for (const std::string& machine : machines) facts.emplace_back("machine", machine);
  for (const std::string& compiler : compilers) facts.emplace_back("compiler", compiler);
  return facts;
}

}  // namespace pb
