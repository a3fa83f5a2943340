#include <algorithm>
#include <cmath>
#include <concepts>
#include <nlohmann/json.hpp>

#include "record/json.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using Json = nlohmann::ordered_json;

// The overloads are members so that they can call one another in any order.
struct Encoder {
  // Those of the board at hand. Its pictures mostly share one, so each is written once.
  std::vector<const Scene*> scenes;

  Json of(const std::string& text) { return valid_utf8(text); }
  Json of(std::integral auto number) { return number; }

  // Digits past the thousandth of a nanosecond, or the millionth of a ratio, are noise.
  Json of(double number) {
    const double scale = number < 1e-3 ? 1e12 : number < 100 ? 1e6 : 1e3;
    if (!std::isfinite(number)) return {};
    return std::abs(number) < 1e12 ? std::round(number * scale) / scale : number;
  }

  template <typename T>
  Json of(const std::optional<T>& value) {
    return value ? of(*value) : Json();
  }

  template <typename T>
  Json of(const std::vector<T>& values) {
    Json list = Json::array();
    for (const T& value : values) list.push_back(of(value));
    return list;
  }

  template <typename T>
  Json of(const std::map<std::string, T>& values) {
    Json object = Json::object();
    for (const auto& [key, value] : values) object[valid_utf8(key)] = of(value);
    return object;
  }

  // object("a", x, "b", y) is {"a": x, "b": y}.
  template <typename... Fields>
  Json object(const Fields&... fields) {
    Json result = Json::object();
    add(result, fields...);
    return result;
  }

  template <typename T, typename... Rest>
  void add(Json& object, const char* key, const T& value, const Rest&... rest) {
    object[key] = of(value);
    if constexpr (sizeof...(rest) > 0) add(object, rest...);
  }

  Json of(Verdict verdict) { return to_string(verdict); }
  Json of(Clock clock) { return to_string(clock); }
  Json of(const Interval& i) { return Json::array({of(i.low), of(i.high)}); }
  Json of(const Rank& rank) { return Json::array({rank.best, rank.worst}); }
  Json of(const SharedPart& part) { return Json::array({part.cases, of(part.ns)}); }
  Json of(const Warning& w) { return object("code", w.code, "message", w.message); }

  Json of(const std::vector<CheckGroup>& groups) {
    Json checks = Json::object();
    for (const CheckGroup& g : groups)
      checks[valid_utf8(g.name)] = Json::array({g.passed, g.tried});
    return checks;
  }

  Json of(const Scene::Shape& shape) { return Json::array({shape.cell, of(shape.points)}); }

  Json of(const Frame& frame) {
    Json parts = Json::array({of(frame.caption), of(frame.fills)});
    if (!frame.labels.empty()) parts.push_back(of(frame.labels));
    return parts;
  }

  Json of(const Picture& picture) {
    const auto known =
        std::ranges::find_if(scenes, [&](const Scene* each) { return *each == picture.scene; });
    const auto number = static_cast<std::size_t>(known - scenes.begin());
    if (number == scenes.size()) scenes.push_back(&picture.scene);
    return object("scene", number, "frames", picture.frames);
  }

  // clang-format off
  Json of(const Scene* s) {
    Json scene = object("width", s->width, "height", s->height, "palette", s->palette,
                        "shapes", s->shapes);
    if (!s->borders.empty()) add(scene, "borders", s->borders);
    return scene;
}

  Json of(const Change& c) {
    return object("verdict_before", c.verdict_before, "ratio", c.ratio, "interval", c.interval,
                  "same_files", c.same_files, "regression", c.regression);
  }

  Json of(const Baseline& b) {
    return object("started", b.started, "anchors", b.anchors, "missing", b.missing,
                  "gate_percent", b.gate_percent);
  }

  Json of(const Sample& s) {
    return object("round", s.round, "process", s.process, "cases", s.cases,
                  "ns", s.ns, "all_in_ns", s.all_in_ns, "shared", s.shared);
  }

  Json of(const Failure& f) {
    return object("stage", f.stage, "case", f.puzzle, "about", f.about,
                  "happened", f.happened, "expected", f.expected,
                  "output", f.output, "reproduce", f.reproduce, "picture", f.picture);
  }

  Json of(const Particulars& p) {
    return object("postmark", p.postmark, "postmark_is_file_time", p.postmark_is_file_time,
                  "deadline", p.deadline, "late_s", p.late_s, "excluded", p.excluded,
                  "elegance", p.elegance);
  }

  Json of(const Award& a) {
    return object("winner", a.winner, "decided_by", a.decided_by, "reason", a.reason,
                  "honourable_mentions", a.honourable_mentions);
  }

  Json of(const Contest& c) {
    return object("title", c.title, "deadline", c.deadline, "late", c.late, "award", c.award);
  }

  Json of(const Shard& s) {
    return object("index", s.index, "count", s.count, "rounds", s.rounds,
                  "move_limit", s.move_limit, "has_failed_entry", s.has_failed_entry);
  }

  Json of(const EntryResult& e) {
    return object("name", e.name, "path", e.path, "author", e.author, "builtin", e.builtin,
                  "sha256", e.sha256, "library_sha256s", e.library_sha256s,
                  "source_sha256", e.source_sha256, "contestant", e.contestant,
                  "verdict", e.verdict, "detail", e.detail, "notes", e.notes,
                  "failure", e.failure, "checks", e.checks, "rank", e.rank,
                  "ns_per_case", e.ns_per_case, "ns_interval", e.ns_interval,
                  "mean_ns_per_case", e.mean_ns_per_case,
                  "all_in_ns_per_case", e.all_in_ns_per_case,
                  "speedup", e.speedup, "speedup_interval", e.speedup_interval,
                  "moves_per_case", e.moves_per_case, "figures", e.figures,
                  "family_ns", e.family_ns,
                  "setup_ns", e.setup_ns, "peak_memory_bytes", e.peak_memory_bytes,
                  "code_bytes", e.code_bytes, "change", e.change, "samples", e.samples,
                  "showcase", e.showcase);
  }

  Json of(const Control& c) {
    return object("entry", c.entry, "ratio", c.ratio, "interval", c.interval);
  }

  Json of(const Board& b) {
    scenes.clear();
    return object("challenge", b.challenge, "suite", b.suite, "workload", b.workload,
                  "clock", b.clock, "rounds", b.rounds, "reliable", b.reliable,
                  "reference", b.reference, "control", b.control, "baseline", b.baseline,
                  "warnings", b.warnings, "note_meanings", b.note_meanings, "award", b.award,
                  "families", b.families,
                  "entries", b.entries, "scenes", scenes);
  }

  Json of(const Machine& m) {
    return object("cpu", m.cpu, "cores", m.cores, "memory_bytes", m.memory_bytes,
                  "system", m.system);
  }

  Json of(const Sandbox& s) {
    return object("mode", s.mode, "seccomp", s.seccomp, "landlock", s.landlock,
                  "landlock_abi", s.landlock_abi, "time_limit_s", s.time_limit_s,
                  "setup_limit_s", s.setup_limit_s, "memory_limit_bytes", s.memory_limit_bytes);
  }

  Json of(const Record& r) {
    return object("format", record_format, "version", r.version, "seed", r.seed,
                  "started", r.started, "complete", r.complete, "redacted", r.redacted,
                  "machine", r.machine, "machines", r.machines, "sandbox", r.sandbox,
                  "rules", r.rules, "compile_flags", r.compile_flags, "contest", r.contest,
                  "shard", r.shard, "boards", r.boards);
  }
  // clang-format on
};

// Indents the outline but keeps each sample and each interval on a line, so that a stored record
// can be read and compared by line.
void lay_out(const Json& value, std::size_t depth, bool one_line, std::string& text) {
  if (one_line || !value.is_structured() || value.empty() ||
      (value.is_array() && !value.front().is_structured())) {
    text += value.dump();
    return;
  }
  constexpr std::size_t sample_depth = 6;
  char separator = value.is_array() ? '[' : '{';
  for (auto item = value.begin(); item != value.end(); ++item, separator = ',') {
    text += separator;
    text += '\n';
    text.append(depth + 1, ' ');
    if (value.is_object()) text += Json(item.key()).dump() + ": ";
    lay_out(*item, depth + 1, depth + 1 >= sample_depth, text);
  }
  text += '\n';
  text.append(depth, ' ');
  text += value.is_array() ? ']' : '}';
}

}  // namespace

std::string to_json(const Record& record, Spacing spacing) {
  std::string text;
  lay_out(Encoder().of(record), 0, spacing == Spacing::none, text);
  return text + '\n';
}

}  // namespace pb
