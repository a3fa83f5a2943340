#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "record/json.hpp"
#include "record/json_fields.hpp"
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

  template <typename T>
  void needed(const Json& json, const char* key, T& value) {
    require(json.is_object(), "should be an object");
    try {
      const auto found = json.find(key);
      require(found != json.end(), "is missing");
      read(*found, value);
    } catch (Damage& damage) {
      damage.place = fmt::format(".{}{}", key, damage.place);
      throw;
    }
  }

  template <typename T>
  void maybe(const Json& json, const char* key, T& value) {
    require(json.is_object(), "should be an object");
    if (const auto found = json.find(key); found != json.end() && !found->is_null())
      needed(json, key, value);
  }

  struct Object {
    void needed(const char* key, auto& value) { decoder.needed(json, key, value); }
    void maybe(const char* key, auto& value) { decoder.maybe(json, key, value); }
    void if_set(const char* key, auto& value) { maybe(key, value); }

    Decoder& decoder;
    const Json& json;
  };

  // Any struct that has a list of fields.
  template <typename T>
  requires std::is_class_v<T>
  void read(const Json& json, T& value) { read_fields(json, value); }

  void read_fields(const Json& json, auto& value) {
    Object object{*this, json};
    json_fields(object, value);
  }

  static void read(const Json& json, Verdict& verdict) {
    std::string name;
    read(json, name);
    const std::optional<Verdict> known = verdict_named(name);
    if (!known)
      throw Damage{fmt::format("is '{}', which this release does not know", shortened(name, 40))};
    verdict = *known;
  }

  static void read(const Json& json, Better& better) {
    require(json == "lower" || json == "higher", "should be lower or higher");
    better = json == "lower" ? Better::lower : Better::higher;
  }

  static void read(const Json& json, Tie& tie) {
    require(json == "level" || json == "undecided", "should be level or undecided");
    tie = json == "level" ? Tie::level : Tie::undecided;
  }

  void read(const Json& json, SharedPart& part) {
    pair(json, part.cases, part.ns);
    if (json.size() > 2) item(json, 2, part.score);
  }

  void read(const Json& json, Interval& i) { pair(json, i.low, i.high); }
  void read(const Json& json, Rank& rank) { pair(json, rank.best, rank.worst); }
  void read(const Json& json, CheckGroup& group) { pair(json, group.passed, group.tried); }
  void read(const Json& json, Scene::Shape& shape) { pair(json, shape.cell, shape.points); }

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
    read_fields(json, s);
    require(s.borders.size() % 4 == 0, "has a border without two ends");
    require(std::ranges::all_of(s.palette, is_colour), "has a colour that is not #rrggbb");
  }

  void read(const Json& json, Picture& picture) {
    std::size_t scene = 0;
    needed(json, "scene", scene);
    needed(json, "frames", picture.frames);
    require(scene < scenes.size(), "names a scene that the board does not have");
    require(!picture.frames.empty(), "has no frames");
    picture.scene = scenes[scene];
  }

  void read(const Json& json, Sample& s) {
    read_fields(json, s);
    require(s.cases > 0, "has no cases");
  }

  void read(const Json& json, Shard& s) {
    read_fields(json, s);
    require(s.index >= 1 && s.index <= s.count && s.count <= s.rounds && s.rounds <= most_rounds,
            "has an invalid index, count or number of rounds");
    std::uint32_t move_limit = 0;
    maybe(json, "move_limit", move_limit);
    if (move_limit > 0) s.settings.try_emplace(move_limit_setting, std::to_string(move_limit));
  }

  void read(const Json& json, EntryResult& e) {
    read_fields(json, e);
    std::ranges::stable_sort(e.samples, {}, &Sample::round);
    std::optional<double> moves;
    maybe(json, "moves_per_case", moves);
    if (moves) e.figures[moves_figure] = *moves;
  }

  void read(const Json& json, Board& b) {
    scenes.clear();
    maybe(json, "scenes", scenes);
    read_fields(json, b);
    std::set<std::string_view> names;
    for (const EntryResult& entry : b.entries) {
      // A board without a list of figures shows the moves.
      if (!json.contains("figures") && entry.figure(moves_figure))
        b.figures = {{moves_figure, "Moves"}};
      if (names.insert(entry.name).second) continue;
      throw Damage{fmt::format("has two entries called '{}'", shortened(entry.name, 40))};
    }
  }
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
