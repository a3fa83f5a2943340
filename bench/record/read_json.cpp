#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "record/json.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

using Json = nlohmann::ordered_json;

// Its place grows as it passes out through the arrays and objects around the fault.
struct Damage {
  std::string problem;
  std::string place;
};

void require(bool holds, const char* problem) {
  if (!holds) throw Damage{problem};
}

// The overloads are members so that they can call one another in any order.
struct Decoder {
  std::vector<Scene> scenes;  // of the board at hand

  static void read(const Json& json, std::string& text) {
    require(json.is_string(), "should be a string");
    text = json.get_ref<const std::string&>();
  }

  static void read(const Json& json, bool& flag) {
    require(json.is_boolean(), "should be true or false");
    flag = json.get<bool>();
  }

  static void read(const Json& json, double& number) {
    require(json.is_number(), "should be a number");
    number = json.get<double>();
    require(number >= 0 && number < 1e30, "should be from 0 to 1e30");
  }

  // Some tools write 60 as 60.0.
  template <std::unsigned_integral Whole>
  static void read(const Json& json, Whole& whole) {
    double number = 0;
    read(json, number);
    require(number < static_cast<double>(std::numeric_limits<Whole>::max()), "is too large");
    whole = json.get<Whole>();
    require(static_cast<double>(whole) == number, "should be a whole number");
  }

  template <typename T>
  void read(const Json& json, std::optional<T>& value) {
    if (!json.is_null()) read(json, value.emplace());
  }

  template <typename T>
  void read(const Json& json, std::vector<T>& values) {
    require(json.is_array(), "should be a list");
    values.resize(json.size());
    for (std::size_t i = 0; i < values.size(); ++i) item(json, i, values[i]);
  }

  template <typename T>
  void read(const Json& json, std::map<std::string, T>& values) {
    require(json.is_object(), "should be an object");
    for (const auto& [key, value] : json.items()) {
      if (!value.is_null()) needed(json, key.c_str(), values[key]);
    }
  }

  template <typename T>
  void item(const Json& json, std::size_t index, T& value) {
    try {
      read(json[index], value);
    } catch (Damage& damage) {
      damage.place = fmt::format("[{}]{}", index, damage.place);
      throw;
    }
  }

  template <typename A, typename B>
  void pair(const Json& json, A& first, B& second) {
    require(json.is_array() && json.size() >= 2, "should be a pair");
    item(json, 0, first);
    item(json, 1, second);
  }

  template <typename T, typename... Rest>
  void needed(const Json& json, const char* key, T& value, Rest&... rest) {
    require(json.is_object(), "should be an object");
    try {
      const auto found = json.find(key);
      require(found != json.end(), "is missing");
      read(*found, value);
    } catch (Damage& damage) {
      damage.place = fmt::format(".{}{}", key, damage.place);
      throw;
    }
    if constexpr (sizeof...(rest) > 0) needed(json, rest...);
  }

  template <typename T, typename... Rest>
  void maybe(const Json& json, const char* key, T& value, Rest&... rest) {
    require(json.is_object(), "should be an object");
    if (const auto found = json.find(key); found != json.end() && !found->is_null())
      needed(json, key, value);
    if constexpr (sizeof...(rest) > 0) maybe(json, rest...);
  }

  template <typename Enum>
  static void read_name(const Json& json, Enum& value,
                        std::optional<Enum> (*named)(std::string_view)) {
    std::string name;
    read(json, name);
    const std::optional<Enum> known = named(name);
    if (!known)
      throw Damage{fmt::format("is '{}', which this release does not know", shortened(name, 40))};
    value = *known;
  }

  static void read(const Json& json, Verdict& verdict) { read_name(json, verdict, verdict_named); }
  static void read(const Json& json, Clock& clock) { read_name(json, clock, clock_named); }
  void read(const Json& json, Interval& i) { pair(json, i.low, i.high); }
  void read(const Json& json, Rank& rank) { pair(json, rank.best, rank.worst); }
  void read(const Json& json, SharedPart& part) { pair(json, part.cases, part.ns); }
  void read(const Json& json, CheckGroup& group) { pair(json, group.passed, group.tried); }
  void read(const Json& json, Scene::Shape& shape) { pair(json, shape.cell, shape.points); }
  void read(const Json& json, Warning& w) { needed(json, "code", w.code, "message", w.message); }

  void read(const Json& json, std::vector<CheckGroup>& groups) {
    require(json.is_object(), "should be an object");
    for (const auto& each : json.items())
      needed(json, each.key().c_str(), groups.emplace_back(CheckGroup{each.key()}));
  }

  void read(const Json& json, Frame& frame) {
    pair(json, frame.caption, frame.fills);
    if (json.size() > 2) item(json, 2, frame.labels);
  }

  void read(const Json& json, Scene& s) {
    needed(json, "width", s.width, "height", s.height, "palette", s.palette, "shapes", s.shapes);
    maybe(json, "borders", s.borders);
    require(s.borders.size() % 4 == 0, "has a border without two ends");
    // Anything else could be a url() for a browser to fetch.
    for (const std::string& colour : s.palette) {
      require(colour.size() == 7 && colour.find_last_not_of("0123456789abcdefABCDEF") == 0 &&
                  colour[0] == '#',
              "has a colour that is not #rrggbb");
    }
  }

  void read(const Json& json, Picture& picture) {
    std::size_t scene = 0;
    needed(json, "scene", scene, "frames", picture.frames);
    require(scene < scenes.size(), "names a scene that the board does not have");
    require(!picture.frames.empty(), "has no frames");
    picture.scene = scenes[scene];
  }

  // clang-format off
  void read(const Json& json, Sample& s) {
    needed(json, "round", s.round, "cases", s.cases, "ns", s.ns);
    maybe(json, "process", s.process, "all_in_ns", s.all_in_ns, "shared", s.shared);
    require(s.cases > 0, "has no cases");
  }

  void read(const Json& json, Failure& f) {
    maybe(json, "stage", f.stage, "case", f.puzzle, "about", f.about, "happened", f.happened,
          "expected", f.expected, "output", f.output, "reproduce", f.reproduce,
          "picture", f.picture);
  }

  void read(const Json& json, Change& c) {
    maybe(json, "verdict_before", c.verdict_before, "ratio", c.ratio, "interval", c.interval,
          "same_files", c.same_files, "regression", c.regression);
  }

  void read(const Json& json, Particulars& p) {
    maybe(json, "postmark", p.postmark, "postmark_is_file_time", p.postmark_is_file_time,
          "deadline", p.deadline, "late_s", p.late_s, "excluded", p.excluded,
          "elegance", p.elegance);
  }

  void read(const Json& json, Award& a) {
    maybe(json, "winner", a.winner, "decided_by", a.decided_by, "reason", a.reason,
          "honourable_mentions", a.honourable_mentions);
  }

  void read(const Json& json, Contest& c) {
    maybe(json, "title", c.title, "deadline", c.deadline, "late", c.late, "award", c.award);
  }

  void read(const Json& json, Shard& s) {
    needed(json, "index", s.index, "count", s.count, "rounds", s.rounds);
    maybe(json, "move_limit", s.move_limit, "has_failed_entry", s.has_failed_entry);
    require(s.index >= 1 && s.index <= s.count && s.count <= s.rounds && s.rounds <= most_rounds,
            "is not one of the shards of a run");
  }

  void read(const Json& json, EntryResult& e) {
    needed(json, "name", e.name, "verdict", e.verdict);
    maybe(json, "path", e.path, "author", e.author, "builtin", e.builtin, "sha256", e.sha256,
          "library_sha256s", e.library_sha256s,
          "detail", e.detail, "notes", e.notes, "failure", e.failure, "checks", e.checks,
          "rank", e.rank, "ns_per_case", e.ns_per_case, "ns_interval", e.ns_interval,
          "mean_ns_per_case", e.mean_ns_per_case, "all_in_ns_per_case", e.all_in_ns_per_case,
          "speedup", e.speedup, "speedup_interval", e.speedup_interval,
          "moves_per_case", e.moves_per_case, "figures", e.figures, "samples", e.samples,
          "setup_ns", e.setup_ns, "peak_memory_bytes", e.peak_memory_bytes,
          "code_bytes", e.code_bytes, "change", e.change, "showcase", e.showcase,
          "family_ns", e.family_ns, "source_sha256", e.source_sha256, "contestant", e.contestant);
    std::ranges::stable_sort(e.samples, {}, &Sample::round);
  }

  void read(const Json& json, Control& c) {
    maybe(json, "entry", c.entry, "ratio", c.ratio, "interval", c.interval);
  }

  void read(const Json& json, Baseline& b) {
    maybe(json, "started", b.started, "anchors", b.anchors, "missing", b.missing,
          "gate_percent", b.gate_percent);
  }

  void read(const Json& json, Board& b) {
    scenes.clear();
    maybe(json, "scenes", scenes, "reliable", b.reliable, "reference", b.reference,
          "control", b.control, "baseline", b.baseline, "warnings", b.warnings,
          "note_meanings", b.note_meanings, "award", b.award, "families", b.families);
    needed(json, "challenge", b.challenge, "suite", b.suite, "workload", b.workload,
           "clock", b.clock, "rounds", b.rounds, "entries", b.entries);
    std::set<std::string_view> names;
    for (const EntryResult& entry : b.entries) {
      if (names.insert(entry.name).second) continue;
      throw Damage{fmt::format("has two entries called '{}'", shortened(entry.name, 40))};
    }
  }

  void read(const Json& json, Machine& m) {
    maybe(json, "cpu", m.cpu, "cores", m.cores, "memory_bytes", m.memory_bytes, "system", m.system);
  }

  void read(const Json& json, Sandbox& s) {
    maybe(json, "mode", s.mode, "seccomp", s.seccomp, "landlock", s.landlock,
          "landlock_abi", s.landlock_abi, "time_limit_s", s.time_limit_s,
          "setup_limit_s", s.setup_limit_s, "memory_limit_bytes", s.memory_limit_bytes);
  }

  void read(const Json& json, Record& r) {
    maybe(json, "version", r.version, "seed", r.seed, "started", r.started, "complete", r.complete,
          "redacted", r.redacted, "machine", r.machine, "sandbox", r.sandbox, "rules", r.rules,
          "compile_flags", r.compile_flags, "contest", r.contest, "shard", r.shard,
          "machines", r.machines);
    needed(json, "boards", r.boards);
  }
  // clang-format on
};

// The library copies values by recursion, so depth must be refused before it sees any.
bool is_too_deep(std::string_view text) {
  constexpr int deepest = 100;
  int depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size() && depth <= deepest; ++i) {
    const char c = text[i];
    if (c == '\\') ++i;
    if (c == '"') in_string = !in_string;
    if (!in_string) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
  }
  return depth > deepest;
}

Json parse(std::string_view text, const std::string& name) {
  if (trimmed(text).empty())
    throw UsageError(name + " is empty: the run that was to write it did not finish");
  if (is_too_deep(text)) throw UsageError(name + " is not a results record: it is nested too deep");
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::exception& error) {
    const std::string_view what = error.what();
    throw UsageError(fmt::format("{} is damaged, or is not JSON: {}", name,
                                 shortened(what.substr(what.find(' ') + 1), 200)));
  }
}

}  // namespace

Record from_json(std::string_view text, const std::string& name) {
  const Json json = parse(text, name);
  if (!json.is_object() || !json.contains("format")) {
    throw UsageError(
        name + " is not a results record: it has no \"format\". Make one with --report FILE.json");
  }
  try {
    Decoder decoder;
    std::uint32_t format = 0;
    decoder.needed(json, "format", format);
    if (format > record_format) {
      throw UsageError(
          fmt::format("{} is in format {}, which is newer than this release's format {}: upgrade "
                      "Puzzlebench to read it",
                      name, format, record_format));
    }
    if (format == 0) throw Damage{"should be 1 or more", ".format"};
    Record record;
    decoder.read(json, record);
    return record;
  } catch (const Damage& damage) {
    throw UsageError(
        fmt::format("{} is damaged: {} {}", name, damage.place.substr(1), damage.problem));
  }
}

Record read_record(const std::string& path) {
  constexpr std::size_t largest_record = std::size_t{1} << 30;
  return from_json(as_utf8(path, read_file(path, largest_record)), path);
}

}  // namespace pb
