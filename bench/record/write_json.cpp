#include <algorithm>
#include <cmath>
#include <concepts>
#include <nlohmann/json.hpp>

#include "record/json.hpp"
#include "record/json_fields.hpp"
#include "support/table_cells.hpp"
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
    for (const auto& [key, value] : values) {
      if (Json item = of(value); !item.is_null()) object[valid_utf8(key)] = std::move(item);
    }
    return object;
  }

  struct Object {
    void needed(const char* key, const auto& value) { json[key] = encoder.of(value); }
    void maybe(const char* key, const auto& value) { needed(key, value); }
    void if_set(const char* key, const auto& value) {
      if constexpr (requires { value.empty(); }) {
        if (!value.empty()) needed(key, value);
      } else {
        if (value) needed(key, value);
      }
    }

    Encoder& encoder;
    Json json = Json::object();
  };

  // Any struct that has a list of fields.
  template <typename T>
  requires std::is_class_v<T> Json of(const T& value) { return fields_of(value); }

  template <typename T>
  Json fields_of(const T& value) {
    Object object{*this};
    json_fields(object, const_cast<T&>(value));
    return std::move(object.json);
  }

  Json of(Verdict verdict) { return to_string(verdict); }
  Json of(const Interval& i) { return Json::array({of(i.low), of(i.high)}); }
  Json of(const Rank& rank) { return Json::array({rank.best, rank.worst}); }
  Json of(Tie tie) { return tie == Tie::level ? "level" : "undecided"; }
  Json of(Better better) { return better == Better::lower ? "lower" : "higher"; }

  Json of(const SharedPart& part) {
    Json parts = Json::array({part.cases, of(part.ns)});
    if (part.score) parts.push_back(of(part.score));
    return parts;
  }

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
    return {{"scene", number}, {"frames", of(picture.frames)}};
  }

  Json of(const Scene* scene) { return of(*scene); }

  Json of(const Shard& shard) {
    Json json = fields_of(shard);
    const auto limit = shard.settings.find(move_limit_setting);
    json["move_limit"] =
        limit == shard.settings.end() ? 0 : parse_number<std::uint32_t>(limit->second).value_or(0);
    return json;
  }

  Json of(const EntryResult& entry) {
    Json json = fields_of(entry);
    json["moves_per_case"] = of(entry.figure(moves_figure));
    return json;
  }

  Json of(const Board& board) {
    scenes.clear();
    Json json = fields_of(board);
    json["scenes"] = of(scenes);
    return json;
  }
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
  Json json{{"format", record_format}};
  for (Json fields = Encoder().of(record); const auto& [key, value] : fields.items())
    json[key] = std::move(value);
  lay_out(json, 0, spacing == Spacing::none, text);
  return text + '\n';
}

}  // namespace pb
