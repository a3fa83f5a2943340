#include "record/record.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace pb {

std::optional<double> EntryResult::figure(const std::string& key) const {
  const auto found = figures.find(key);
  return found == figures.end() ? std::nullopt : std::optional(found->second);
}

bool EntryResult::has_note(std::string_view note) const {
  return std::ranges::find(notes, note) != notes.end();
}

bool EntryResult::has_same_files(const EntryResult& other) const {
  return sha256 && sha256 == other.sha256 && library_sha256s == other.library_sha256s;
}

bool EntryResult::is_unchanging() const {
  return builtin && name == std::filesystem::path(path).stem();
}

bool Board::is_like(const Board& other) const {
  return challenge == other.challenge && suite == other.suite && workload == other.workload &&
         clock == other.clock && threads == other.threads;
}

const EntryResult* Board::entry_named(std::string_view name) const {
  const auto found = std::ranges::find(entries, name, &EntryResult::name);
  return found == entries.end() ? nullptr : &*found;
}

std::uint32_t rounds_run(const Board& board) {
  std::size_t most = 0;
  for (const EntryResult& entry : board.entries) most = std::max(most, entry.samples.size());
  return most == 0 ? board.rounds : std::min(static_cast<std::uint32_t>(most), board.rounds);
}

std::string guard_letters(const Sandbox& sandbox) {
  return std::string(sandbox.landlock ? "l" : "") + (sandbox.seccomp ? "s" : "");
}

void redact(EntryResult& entry) {
  entry.showcase.reset();
  entry.showcase_case.clear();
  entry.showcase_result.clear();
  if (!entry.failure) return;
  Failure& failure = *entry.failure;
  failure.reproduce.reset();
  if (failure.stage != "load") failure = {.stage = failure.stage, .happened = entry.detail};
}

void redact(Record& record) {
  record.redacted = true;
  record.seed.reset();
  record.options.clear();
  for (Board& board : record.boards) {
    for (std::vector<EntryResult>* entries : {&board.entries, &board.withdrawn}) {
      for (EntryResult& entry : *entries) redact(entry);
    }
  }
}

}  // namespace pb
