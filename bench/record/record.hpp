#pragma once

// The results of a run. Every report is rendered from this alone; results/schema.json describes its
// JSON form. Text in it may come from strangers and is not yet escaped for any format.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/course.hpp"
#include "record/picture.hpp"
#include "record/verdict.hpp"
#include "support/statistics.hpp"

namespace pb {

constexpr int record_format = 1;

constexpr std::uint32_t most_rounds = 100'000;

// The judge's own clock. A package may declare another, which its driver reads.
constexpr std::string_view all_in_clock = "all-in";

// The judge's clock for a board whose entries may have threads.
constexpr std::string_view wall_clock = "wall";

constexpr std::uint32_t most_threads = 256;

// Format 1 gives this figure a key of its own in the JSON and the CSV, moves_per_case, and this
// setting one in a shard, move_limit.
constexpr const char* moves_figure = "moves";
constexpr const char* move_limit_setting = "move-limit";

// The places that the evidence allows, counted from 1.
struct Rank {
  std::uint32_t best = 0;
  std::uint32_t worst = 0;

  bool operator==(const Rank&) const = default;
};

// The time of the part of a round that an entry with shorter or fewer slices also ran.
struct SharedPart {
  std::uint64_t cases = 0;
  double ns = 0;
  std::optional<double> score;
};

// One entry in one round. Times are totals; `ns` is on the board's clock.
struct Sample {
  std::uint32_t round = 0;
  std::uint32_t process = 0;
  std::uint64_t cases = 0;
  double ns = 0;
  double all_in_ns = 0;
  std::vector<SharedPart> shared;
  std::optional<double> score;
};

struct CheckGroup {
  std::string name;
  std::uint64_t passed = 0;
  std::uint64_t tried = 0;
};

struct Failure {
  std::string stage;                  // load, gate, calibration, rounds or replay
  std::optional<std::string> puzzle;  // as `bench solve --puzzle` reads it
  std::string about;                  // what kind of case that is
  std::string happened;
  std::string expected;
  std::string output;  // the last that the entry printed
  std::optional<std::string> reproduce;
  std::optional<Picture> picture;  // the case, or what led from it to the fault
};

// An entry against its earlier version, in a baseline or on the same board.
struct Change {
  std::optional<Verdict> verdict_before;  // nothing if the entry is new
  std::optional<double>
      ratio;  // its time now over its time then, or how many times worse it scores
  std::optional<Interval> interval;
  bool same_files = false;  // so any change in time is the machine's doing
  bool regression = false;  // it tripped the gate
  bool undecided = false;   // the rounds left it open whether it is within the gate

  // Whether the change in time is more than noise.
  [[nodiscard]] bool is_clear() const {
    return !same_files && ratio && interval && (interval->low > 1 || interval->high < 1);
  }
};

struct Baseline {
  std::string started;               // empty if the earlier versions ran on this board
  std::vector<std::string> anchors;  // the built-ins that the two runs were compared through
  std::vector<std::string> missing;  // entries that only the baseline has
  std::optional<double> gate_percent;
  bool gated_nothing = false;  // which fails the gate
};

// The notes that the judge itself gives. Challenges add their own.
namespace note {
constexpr std::string_view earlier = "earlier";
constexpr std::string_view few_restarts = "few-restarts";
constexpr std::string_view few_rounds = "few-rounds";
constexpr std::string_view late = "late";
constexpr std::string_view stalls = "stalls";
constexpr std::string_view waits = "waits";
constexpr std::string_view wine = "wine";
}  // namespace note

// What a contest knows of an entry. Times are UTC, in ISO 8601.
struct ContestantInfo {
  std::string postmark;
  bool postmark_is_file_time = false;
  std::optional<std::string> deadline;
  std::uint64_t late_s = 0;
  bool marked_late = false;  // by its course system, which does not say by how much
  bool excluded = false;     // for being late: it is timed, but has no place
  std::optional<double> elegance;

  [[nodiscard]] bool is_late() const { return late_s > 0 || marked_late; }
};

// What a trial run showed, from which an entry's share of a round is planned.
struct Pace {
  double ns_per_case = 0;  // all in
  double start_s = 0;      // what a fresh process costs
  std::uint64_t memory_bytes = 0;
};

// Why an entry shares its place: it is level with all those others, or more rounds might part them.
enum class Tie : std::uint8_t { level, undecided };

struct EntryResult {
  std::string name;
  std::string path;
  std::optional<std::string> author;
  bool builtin = false;
  std::optional<std::string> sha256;
  std::vector<std::string> library_sha256s;  // of those that it brings along
  std::optional<std::string> source_sha256;  // if the bench compiled it
  std::optional<ContestantInfo> contestant;
  std::optional<HandIn> hand_in;
  bool unpacked = false;  // so `path` is the bench's own copy

  Verdict verdict = Verdict::pass;
  std::string detail;
  std::vector<std::string> notes;
  std::optional<Failure> failure;
  std::vector<CheckGroup> checks;
  std::vector<std::string> compiler_warnings;
  std::vector<std::string> compiled_with;               // each compiler's version and flags
  std::optional<std::vector<CheckGroup>> graded_cases;  // by family, if the board has a rubric
  std::optional<SpeedMark> speed_mark;

  std::optional<std::string> predecessor;  // the entry on this board that is its earlier version
  std::optional<Pace> pace;
  bool added = false;     // after the board's first round
  bool unplaced = false;  // its rounds were broken off

  std::optional<Rank> rank;
  std::optional<Tie> tie;
  std::optional<double> score;
  std::optional<Interval> score_interval;
  std::optional<double> ns_per_case;
  std::optional<Interval> ns_interval;
  std::optional<double> mean_ns_per_case;
  std::optional<double> all_in_ns_per_case;
  std::optional<double> speedup;
  std::optional<Interval> speedup_interval;
  std::map<std::string, double> figures;    // the challenge's own means
  std::map<std::string, double> family_ns;  // the time of a case, for each family of the suite
  std::vector<Sample> samples;
  std::optional<Change> change;
  std::optional<Picture> showcase;  // its solve of a case that every entry gets
  std::string showcase_case;        // that case and its result, each in one line
  std::string showcase_result;

  std::optional<std::uint64_t> setup_ns;
  std::optional<std::uint64_t> peak_memory_bytes;
  std::optional<std::uint64_t> code_bytes;

  [[nodiscard]] bool has_note(std::string_view note) const;

  [[nodiscard]] std::optional<double> figure(const std::string& key) const;

  // Whether both ran the same library, with the same libraries beside it.
  [[nodiscard]] bool has_same_files(const EntryResult& other) const;

  // A built-in under its own name, and so the same program in every run.
  [[nodiscard]] bool is_unchanging() const;
};

enum class Better : std::uint8_t { lower, higher };

// A figure that the challenge wants shown.
struct FigureLabel {
  std::string key;
  std::string label;
  std::string unit;  // may be empty
  std::optional<Better> better;
};

// What a board is ranked by in place of time.
struct Score {
  std::string label;
  std::string unit;  // may be empty
  Better better = Better::higher;
  double margin = 0.01;  // by which one entry must beat another, as a fraction
};

// How the hidden twin of one entry fared against it.
struct Control {
  std::string entry;
  double ratio = 1;
  std::optional<Interval> interval;
};

struct Award {
  std::optional<std::string> winner;
  std::optional<std::string>
      decided_by;      // correctness, speed, score, size, elegance, postmark or draw
  std::string reason;  // in sentences
  std::vector<std::string> honourable_mentions;
};

// How far a board's rounds have got.
struct Progress {
  bool finished = false;
  std::uint32_t rounds_done = 0;
  double spent_s = 0;              // on the rounds since it was last finished
  std::optional<double> budget_s;  // if the user gave one
};

struct Board {
  std::string challenge;
  std::string suite;
  std::string workload;
  std::string clock{all_in_clock};
  std::uint32_t threads = 1;
  std::optional<Score> score;
  bool is_secret = false;  // its cases are, so that no author is shown one
  std::optional<Rubric> rubric;
  std::uint32_t rounds = 0;  // 0 if nothing was timed

  // What --rounds asked for, or 0 if the rounds stop once the places are known. Nothing means
  // `rounds`.
  std::optional<std::uint32_t> fixed_rounds;
  std::optional<Progress> progress;  // nothing means that it is finished
  bool reliable = true;
  std::optional<std::string> reference;
  std::optional<Control> control;
  std::optional<Baseline> baseline;
  std::optional<Award> award;
  std::vector<Warning> warnings;
  std::map<std::string, std::string> note_meanings;
  std::vector<std::string> families;  // the suite's order for the keys of family_ns
  std::vector<FigureLabel> figures;
  std::vector<EntryResult> entries;    // the best first, then the unranked
  std::vector<EntryResult> withdrawn;  // by --resume, and kept in case they come back

  [[nodiscard]] bool is_finished() const { return !progress || progress->finished; }

  // The first so many rounds were fixed before any was run.
  [[nodiscard]] std::uint32_t rounds_fixed() const { return fixed_rounds.value_or(rounds); }
  [[nodiscard]] Stopping stopping() const {
    return rounds_fixed() > 0 ? Stopping::fixed : Stopping::at_any_time;
  }

  // Whether both measured the same thing. Other boards are never compared.
  [[nodiscard]] bool is_like(const Board& other) const;

  // Null if there is none.
  [[nodiscard]] const EntryResult* entry_named(std::string_view name) const;
};

struct Machine {
  std::string cpu;
  std::uint32_t cores = 0;
  std::uint64_t memory_bytes = 0;
  std::string system;
};

struct Sandbox {
  std::string mode;  // as asked for: auto, strict or off
  bool seccomp = false;
  bool landlock = false;
  std::uint32_t landlock_abi = 0;
  double time_limit_s = 0;
  double setup_limit_s = 0;
  std::uint64_t memory_limit_bytes = 0;
};

struct Contest {
  std::string title;
  std::optional<std::string> deadline;
  std::string late;              // exclude or rank
  std::optional<Award> award;    // over all the boards; nothing in a shard or an unfinished run
  std::optional<Course> course;  // if it is graded
};

// One machine's part of a run, which has every `count`th round.
struct Shard {
  std::uint32_t index = 1;  // from 1
  std::uint32_t count = 1;
  std::uint32_t rounds = 0;                     // of the whole run
  std::map<std::string, std::string> settings;  // of the challenges, with their defaults
  bool has_failed_entry = false;                // one that fails the run
};

// Among a record's `options`, it holds the entries that were named.
inline constexpr const char* entries_key = "entries";

struct Record {
  std::string version;
  std::optional<std::string> seed;
  std::string started;  // UTC, in ISO 8601
  bool complete = true;
  bool redacted = false;
  Machine machine;
  Sandbox sandbox;
  std::vector<Board> boards;
  std::optional<std::string> rules;
  bool sanitized = false;                            // whether --sanitize was asked for
  std::map<std::string, std::string> compile_flags;  // the organiser's own, by language
  std::optional<Contest> contest;
  std::optional<Shard> shard;

  // What was typed to say what to judge and how, so that --resume needs nothing else.
  std::map<std::string, std::vector<std::string>> options;
  std::map<std::string, std::string> settings;  // those that no workload's id shows
  std::vector<Machine> machines;                // of the shards that it was merged from
};

// The most that any entry ran. That is fewer than were asked for if all are slow.
std::uint32_t rounds_run(const Board& board);

// The letters by which a runner is told which guards to set.
std::string guard_letters(const Sandbox& sandbox);

// Removes everything that shows a case, or that the entry wrote after seeing one.
void redact(EntryResult& entry);

// The same for every entry, and the seed too.
void redact(Record& record);

}  // namespace pb
