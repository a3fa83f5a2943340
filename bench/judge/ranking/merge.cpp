#include "judge/ranking/merge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "judge/ranking/rank_board.hpp"
#include "record/regression_gate.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using RunFacts = std::map<std::string, std::string>;

// Source code is compiled for each machine's processor, and built-ins may be too.
std::string content_of(const EntryResult& entry) {
  if (entry.builtin) return "built-in";
  return entry.source_sha256.value_or(entry.sha256.value_or("")) +
         joined(entry.library_sha256s, " ");
}

// All that the shards of one run share, each under the words for a difference in it.
RunFacts facts_of(const Record& record) {
  const Sandbox& limits = record.sandbox;
  RunFacts facts{{"the seed", record.seed.value_or("")},
                 {"the version of the bench", record.version},
                 {"the number of shards", std::to_string(record.shard->count)},
                 {"the number of rounds", std::to_string(record.shard->rounds)},
                 {"the limits", fmt::format("{} {} {}", limits.time_limit_s, limits.setup_limit_s,
                                            limits.memory_limit_bytes)},
                 {"the rules", record.rules.value_or("")},
                 {"--sanitize", record.sanitized ? "on" : ""}};
  for (const auto& [name, value] : record.shard->settings) facts["--" + name] = value;
  for (const auto& [language, flags] : record.compile_flags)
    facts["the compiler's flags"] += language + flags;
  if (const std::optional<Contest>& contest = record.contest) {
    facts["the contest"] =
        fmt::format("{} {} {}", contest->title, contest->deadline.value_or(""), contest->late);
  }
  for (const Board& board : record.boards) {
    facts["the boards"] += fmt::format("{} {} {} {}\n", board.challenge, board.suite, board.clock,
                                       board.reference.value_or(""));
    if (const std::optional<Rubric>& rubric = board.rubric) {
      std::string& grading = facts["the grading"] +=
          fmt::format("{} {}", rubric->cases, rubric->is_scale);
      for (const FamilyPoints& each : rubric->families)
        grading += fmt::format(" {} {}", each.family, each.points);
      for (const SpeedStep& each : rubric->steps)
        grading += fmt::format(" {} {}", each.speedup, each.points);
    }
    facts["--threads"] += fmt::format("{} ", board.threads);
    facts[fmt::format("the package or the cases of {}", cited(board.challenge))] += board.workload;
    for (const EntryResult& entry : board.entries) {
      std::string& term = facts[fmt::format("the entry {}", cited(entry.name))];
      term += fmt::format("{} {}\n", &board - record.boards.data(), content_of(entry));
      if (const std::optional<ContestantInfo>& known = entry.contestant) {
        facts[fmt::format("the roster's row for {}", cited(entry.name))] =
            fmt::format("{} {} {}", known->postmark_is_file_time ? "" : known->postmark,
                        known->deadline.value_or(""), known->elegance.value_or(-1));
      }
    }
  }
  return facts;
}

void require_one_run(const ShardFile& first, const ShardFile& other) {
  const RunFacts ours = facts_of(first.record);
  const RunFacts theirs = facts_of(other.record);
  std::set<std::string> differences;
  for (const auto& [these, those] : {std::pair{&ours, &theirs}, {&theirs, &ours}}) {
    for (const auto& [what, value] : *these) {
      if (!those->contains(what) || those->at(what) != value) differences.insert(what);
    }
  }
  if (differences.empty()) return;
  throw UsageError(fmt::format(
      "{} and {} are not shards of the same run: they differ in {}", other.path, first.path,
      shortened(joined(std::vector(differences.begin(), differences.end()), ", "), 400)));
}

// Sorts them too.
void require_whole_set(std::vector<ShardFile>& shards) {
  for (const ShardFile& shard : shards) {
    const auto& [path, record] = shard;
    if (!record.shard)
      throw UsageError(path + " is not a shard: it was made without --shard, or is merged already");
    if (!record.complete) throw UsageError(path + " was interrupted: finish it with --resume");
    if (!record.seed)
      throw UsageError(path +
                       " has no seed, because --redact removed it: merge the original shard");
    require_one_run(shards.front(), shard);
  }
  std::ranges::stable_sort(shards, {},
                           [](const ShardFile& each) { return each.record.shard->index; });
  const std::uint32_t count = shards.front().record.shard->count;
  std::vector<std::string> missing;
  auto next = shards.begin();
  for (std::uint32_t index = 1; index <= count; ++index) {
    const auto is_here = [&] { return next != shards.end() && next->record.shard->index == index; };
    if (!is_here()) {
      missing.push_back(std::to_string(index));
    } else if (++next; is_here()) {
      throw UsageError(fmt::format("shard {}/{} is repeated: it is in {} and in {}", index, count,
                                   (next - 1)->path, next->path));
    }
  }
  if (missing.empty()) return;
  throw UsageError(fmt::format("{} of the {} shards {} missing: {}", missing.size(), count,
                               missing.size() == 1 ? "is" : "are",
                               shortened(joined(missing, ", "), 400)));
}

// Those that the judge keeps for the run as a whole, and not for each round.
void pool_figures(EntryResult& entry, std::span<const EntryResult* const> parts) {
  std::map<std::string, std::vector<double>> figures;
  std::map<std::string, std::vector<double>> families;
  std::vector<double> setups;
  for (const EntryResult* part : parts) {
    for (const auto& [name, value] : part->figures) figures[name].push_back(value);
    for (const auto& [name, value] : part->family_ns) families[name].push_back(value);
    if (part->setup_ns) setups.push_back(static_cast<double>(*part->setup_ns));
    entry.peak_memory_bytes = std::max(entry.peak_memory_bytes, part->peak_memory_bytes);
  }
  for (const auto& [name, values] : figures) entry.figures[name] = median(values);
  for (const auto& [name, values] : families) entry.family_ns[name] = median(values);
  if (!setups.empty()) entry.setup_ns = static_cast<std::uint64_t>(median(setups));
}

// A failure on any machine is a failure. Sizes and postmarks are those of the first shard.
EntryResult merged_entry(std::span<const EntryResult* const> parts) {
  auto worst = std::ranges::find_if(parts, is_failure, &EntryResult::verdict);
  if (worst == parts.end())
    worst = std::ranges::find(parts, Verdict::unsupported, &EntryResult::verdict);
  EntryResult entry = worst != parts.end() ? **worst : *parts.front();
  entry.change.reset();
  entry.speed_mark.reset();
  if (worst != parts.end()) return entry;

  for (const EntryResult* part : parts.subspan(1)) {
    entry.samples.insert(entry.samples.end(), part->samples.begin(), part->samples.end());
    for (const std::string& each : part->notes) {
      if (!entry.has_note(each) && each != note::late) entry.notes.push_back(each);
    }
  }
  std::ranges::stable_sort(entry.samples, {}, &Sample::round);
  pool_figures(entry, parts);
  return entry;
}

Board merged_board(std::span<const ShardFile> shards, std::size_t number) {
  Board board = shards.front().record.boards[number];
  board.rounds = shards.front().record.shard->rounds;
  board.baseline.reset();
  board.fixed_rounds.reset();
  board.progress.reset();
  board.withdrawn.clear();
  board.warnings.clear();
  const auto error_of = [](const Board& b) {
    return b.control ? std::abs(b.control->ratio - 1) : -1;
  };
  for (const auto& [path, record] : shards) {
    const Board& part = record.boards[number];
    board.reliable &= part.reliable;
    if (error_of(part) > error_of(board)) board.control = part.control;
    board.note_meanings.insert(part.note_meanings.begin(), part.note_meanings.end());
    for (const Warning& warning : part.warnings) {
      const auto is_same = [&](const Warning& w) {
        return w.code == warning.code && w.message.ends_with(warning.message);
      };
      if (is_of_comparison(warning) || std::ranges::any_of(board.warnings, is_same)) continue;
      const bool is_local = warning.code == "busy-machine" || warning.code == "cores-taken" ||
                            warning.code == "control-failed";
      board.warnings.push_back(
          {warning.code,
           (is_local ? fmt::format("Shard {}: ", record.shard->index) : "") + warning.message});
    }
  }
  for (EntryResult& entry : board.entries) {
    std::vector<const EntryResult*> parts;
    parts.reserve(shards.size());
    for (const ShardFile& shard : shards)
      parts.push_back(shard.record.boards[number].entry_named(entry.name));
    entry = merged_entry(parts);
  }
  rank_board(board);
  return board;
}

}  // namespace

Record merge_shards(std::vector<ShardFile> shards) {
  require_whole_set(shards);
  Record merged = shards.front().record;
  merged.shard.reset();
  merged.options.erase("shard");
  std::set<std::string> processors;
  for (const auto& [path, record] : shards) {
    merged.machines.push_back(record.machine);
    processors.insert(record.machine.cpu);
    merged.started = std::min(merged.started, record.started);
    merged.sandbox.seccomp &= record.sandbox.seccomp;
    merged.sandbox.landlock &= record.sandbox.landlock;
  }
  for (std::size_t number = 0; number < merged.boards.size(); ++number) {
    Board& board = merged.boards[number] = merged_board(shards, number);
    if (processors.size() == 1) continue;
    board.warnings.push_back(
        {"mixed-machines",
         fmt::format("The shards ran on {} kinds of processor. Places and speed-ups still compare "
                     "entries on the same machine, but the times mix all the machines. Use "
                     "identical machines if you want to quote the times.",
                     processors.size())});
  }
  return merged;
}

}  // namespace pb
