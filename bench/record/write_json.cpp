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
  static Json of(const std::string& text) { return valid_utf8(text); }
  static Json of(std::integral auto number) { return number; }

  // Digits past the thousandth of a nanosecond, or the millionth of a ratio, are noise.
  static Json of(double number) {
    const double scale = number < 1e-3 ? 1e12 : number < 100 ? 1e6 : 1e3;
    return std::isfinite(number) ? Json(std::round(number * scale) / scale) : Json();
  }

  template <typename T>
  static Json of(const std::optional<T>& value) {
    return value ? of(*value) : Json();
  }

  template <typename T>
  static Json of(const std::vector<T>& values) {
    Json list = Json::array();
    for (const T& value : values) list.push_back(of(value));
    return list;
  }

  template <typename T>
  static Json of(const std::map<std::string, T>& values) {
    Json object = Json::object();
    for (const auto& [key, value] : values) object[valid_utf8(key)] = of(value);
    return object;
  }

  // object("a", x, "b", y) is {"a": x, "b": y}.
  template <typename... Fields>
  static Json object(const Fields&... fields) {
    Json result = Json::object();
    add(result, fields...);
    return result;
  }

  template <typename T, typename... Rest>
  static void add(Json& object, const char* key, const T& value, const Rest&... rest) {
    object[key] = of(value);
    if constexpr (sizeof...(rest) > 0) add(object, rest...);
  }

  static Json of(Verdict verdict) { return to_string(verdict); }
  static Json of(Clock clock) { return to_string(clock); }
  static Json of(const Interval& i) { return Json::array({of(i.low), of(i.high)}); }
  static Json of(const Rank& rank) { return Json::array({rank.best, rank.worst}); }
  static Json of(const SharedPart& part) { return Json::array({part.cases, of(part.ns)}); }
  static Json of(const Warning& w) { return object("code", w.code, "message", w.message); }

  static Json of(const std::vector<CheckGroup>& groups) {
    Json checks = Json::object();
    for (const CheckGroup& g : groups)
      checks[valid_utf8(g.name)] = Json::array({g.passed, g.tried});
    return checks;
  }

  // clang-format off
  static Json of(const Sample& s) {
    return object("round", s.round, "process", s.process, "cases", s.cases,
                  "ns", s.ns, "all_in_ns", s.all_in_ns, "shared", s.shared);
  }

  static Json of(const Failure& f) {
    return object("stage", f.stage, "case", f.puzzle, "about", f.about,
                  "happened", f.happened, "expected", f.expected,
                  "output", f.output, "reproduce", f.reproduce);
  }

  static Json of(const EntryResult& e) {
    return object("name", e.name, "path", e.path, "author", e.author, "builtin", e.builtin,
                  "sha256", e.sha256, "verdict", e.verdict, "detail", e.detail, "notes", e.notes,
                  "failure", e.failure, "checks", e.checks, "rank", e.rank,
                  "ns_per_case", e.ns_per_case, "ns_interval", e.ns_interval,
                  "mean_ns_per_case", e.mean_ns_per_case,
                  "all_in_ns_per_case", e.all_in_ns_per_case,
                  "speedup", e.speedup, "speedup_interval", e.speedup_interval,
                  "moves_per_case", e.moves_per_case, "figures", e.figures,
                  "setup_ns", e.setup_ns, "peak_memory_bytes", e.peak_memory_bytes,
                  "code_bytes", e.code_bytes, "samples", e.samples);
  }

  static Json of(const Control& c) {
    return object("entry", c.entry, "ratio", c.ratio, "interval", c.interval);
  }

  static Json of(const Board& b) {
    return object("challenge", b.challenge, "suite", b.suite, "workload", b.workload,
                  "clock", b.clock, "rounds", b.rounds, "reliable", b.reliable,
                  "reference", b.reference, "control", b.control, "warnings", b.warnings,
                  "note_meanings", b.note_meanings, "entries", b.entries);
  }

  static Json of(const Machine& m) {
    return object("cpu", m.cpu, "cores", m.cores, "memory_bytes", m.memory_bytes,
                  "system", m.system);
  }

  static Json of(const Sandbox& s) {
    return object("mode", s.mode, "seccomp", s.seccomp, "landlock", s.landlock,
                  "landlock_abi", s.landlock_abi, "time_limit_s", s.time_limit_s,
                  "setup_limit_s", s.setup_limit_s, "memory_limit_bytes", s.memory_limit_bytes);
  }

  static Json of(const Record& r) {
    return object("format", record_format, "version", r.version, "seed", r.seed,
                  "started", r.started, "complete", r.complete, "machine", r.machine,
                  "sandbox", r.sandbox, "boards", r.boards);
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

std::string to_json(const Record& record) {
  std::string text;
  lay_out(Encoder::of(record), 0, false, text);
  return text + '\n';
}

}  // namespace pb
