#include "referee/json_form.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "referee/board.hpp"
#include "referee/printed.hpp"
#include "support/text.hpp"

namespace pb::referee {
namespace {

using Json = nlohmann::ordered_json;

Json items_as_json(const ArgumentShape& argument, const std::byte* items, std::size_t count) {
  if (const std::string_view text(reinterpret_cast<const char*>(items), count);
      argument.type == PB_CHAR && valid_utf8(text) == text) {
    return std::string(text);
  }
  Json list = Json::array();
  for (std::size_t i = 0; i < count; ++i) {
    list.push_back(with_type(argument.type, [&](auto zero) {
      const auto item = load<decltype(zero)>(items + i * sizeof zero);
      if constexpr (std::is_floating_point_v<decltype(zero)>) {
        // JSON has no such numbers.
        if (!std::isfinite(item)) return Json(fmt::to_string(item));
      }
      return Json(item);
    }));
  }
  return list;
}

Json argument_as_json(const Given& given) {
  using enum Argument::Kind;
  if (given.kind == integer || given.kind == real)
    return items_as_json(given, reinterpret_cast<const std::byte*>(&given.word), 1).front();
  if (given.kind == output || given.kind == scratch) return given.count;
  return items_as_json(given, given.values.get(), given.count);
}

// Reads one object of a file into a case.
class JsonCaseReader {
 public:
  JsonCaseReader(const NamedText& file, std::size_t line) : file_(file), line_(line) {}

  void read(const Json& object, const PbCase& model, PbCase& c) const {
    std::vector<std::string> names;
    for (const Given& given : model.arguments) names.emplace_back(given.name);
    if (!object.is_object()) reject("a case is a JSON object with the keys " + joined(names, ", "));
    for (const auto& [key, value] : object.items()) {
      if (std::ranges::count(names, key) == 0)
        reject(fmt::format("a case has no key {}.{}", cited(key), suggestion(key, names)));
    }
    c.source.line = line_;
    c.returns_real = model.returns_real;
    c.size.trace_bytes = model.size.trace_bytes;
    for (const Given& given : model.arguments) {
      if (!object.contains(given.name)) reject(fmt::format("{} is missing", cited(given.name)));
      add(given, object[given.name], c);
    }
  }

  [[noreturn]] void reject(const std::string& cause) const {
    PbReject("%s:%zu: %s", file_.name.c_str(), line_, cause.c_str());
  }

 private:
  template <typename T>
  [[nodiscard]] T number(const Json& value, const std::string& name) const {
    // Other programs write 3 as "3" or as 3.0.
    if (value.is_string()) {
      const Json inside =
          Json::parse(value.get_ref<const std::string&>().substr(0, 400), nullptr, false);
      if (inside.is_number()) return number<T>(inside, name);
    }
    if (const double real = value.is_number_float() ? value.get<double>() : 0.5;
        std::is_integral_v<T> && real == std::floor(real) && std::abs(real) <= 0x1p53) {
      return number<T>(Json(static_cast<std::int64_t>(real)), name);
    }
    if constexpr (std::is_floating_point_v<T>) {
      if (value.is_number()) return value.get<T>();
      if (value == "inf" || value == "-inf" || value == "nan" || value == "-nan")
        return static_cast<T>(std::stod(value.get<std::string>()));
    } else if (value.is_number_unsigned()
                   ? std::in_range<T>(value.get<std::uint64_t>())
                   : value.is_number_integer() && std::in_range<T>(value.get<std::int64_t>())) {
      return value.get<T>();
    }
    reject(
        fmt::format("{} cannot hold {}", cited(name),
                    value.is_structured() ? "a list or an object" : shortened(value.dump(), 40)));
  }

  void add(const Given& model, const Json& value, PbCase& c) const {
    using enum Argument::Kind;
    const char* const name = model.name;
    const auto type = static_cast<PbType>(model.type);
    if (model.kind == integer) return PbAddInteger(&c, name, number<std::int64_t>(value, name));
    if (model.kind == real) return PbAddReal(&c, name, number<double>(value, name));
    if (model.kind == output || model.kind == scratch) {
      if (!value.is_number())
        reject(cited(name) + " is an array that the entry fills: give its length");
      const auto count = number<std::uint32_t>(value, name);
      if (count * model.item_bytes() > board().setup.buffer_bytes)
        reject(cited(name) + " is longer than the package's buffers");
      return (model.kind == output ? PbAddOutput : PbAddScratch)(&c, name, type, count);
    }
    const auto add_array = model.kind == input ? PbAddInput : PbAddInOut;
    if (type == PB_CHAR && value.is_string()) {
      const auto& text = value.get_ref<const std::string&>();
      text.copy(static_cast<char*>(add_array(&c, name, type, text.size())), text.size());
      return;
    }
    if (!value.is_array()) reject(cited(name) + " takes a list, as in [1, 2, 3]");
    auto* item = static_cast<std::byte*>(add_array(&c, name, type, value.size()));
    for (const Json& each : value) {
      with_type(type, [&](auto zero) { store(item, number<decltype(zero)>(each, model.name)); });
      item += model.item_bytes();
    }
  }

  const NamedText& file_;
  std::size_t line_;
};

}  // namespace

std::string case_as_json(const PbCase& c) {
  Json object = Json::object();
  for (std::size_t i = 0; i < c.arguments.size(); ++i) {
    const Given& given = c.arguments[i];
    object[valid_utf8(given.name)] = c.pointers && c.pointers->offsets.contains(i)
                                         ? Json(counted(given.bytes(), "byte") + " with pointers")
                                         : argument_as_json(given);
  }
  return object.dump();
}

void read_json_cases(const NamedText& file, const PbCase& model, PbList& list) {
  const std::string text =
      replaced(replaced(replaced(file.text, "\r\n", "\n"), "\r", "\n"), "\xef\xbb\xbf", "");
  std::istringstream stream(text);
  std::size_t line = 1;
  for (std::size_t at = 0; at < text.size();) {
    const JsonCaseReader reader(file, line);
    const std::size_t start = at;
    const bool is_title =
        list.cases.empty() && std::isalpha(static_cast<unsigned char>(text[at])) != 0;
    if (std::string_view(" \t\n,;").find(text[at]) != std::string_view::npos) {
      ++at;
    } else if (std::string_view("#/`").find(text[at]) != std::string_view::npos || is_title) {
      at = std::min(text.find('\n', at), text.size());
      if (is_title)
        PbRemark(fmt::format("{}:{}: this line is taken as a title", file.name, line).c_str());
    } else {
      Json value;
      try {
        stream.seekg(static_cast<std::streamoff>(at)) >> value;
      } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        reader.reject("this is not JSON: " + shortened(what.substr(what.find(": ") + 2), 200));
      }
      if (!value.is_array()) reader.read(value, model, *PbNewCase(&list));
      for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        reader.read(value[i], model, *PbNewCase(&list));
      at = static_cast<std::size_t>(stream.tellg());
    }
    line += std::ranges::count(std::string_view(text).substr(start, at - start), '\n');
  }
}

Solution answer_as_json(const PbCase& c, const PbAnswer& answer) {
  if (c.file) {
    std::string text = valid_utf8(printed_in(answer));
    const std::string json = Json{{"printed", text}}.dump();
    if (text.ends_with('\n')) text.pop_back();
    return {.text = std::move(text), .json = json};
  }
  Json object{{"result", nullptr}, {"outputs", Json::object()}};
  std::vector<std::string> lines;
  const std::byte* const bytes = answer.bytes.data();
  const std::vector<Argument> parts = c.answer_parts();
  for (const Argument& part : parts) {
    const bool is_result = part.kind == Argument::Kind::result;
    const Json items = items_as_json(part, bytes + part.word, part.written_in(bytes));
    const Json& value = is_result ? items.front() : items;
    (is_result ? object : object["outputs"])[valid_utf8(part.name)] = value;
    // The driver of a void function returns 0.
    if (!is_result || value != 0 || parts.size() == 1)
      lines.push_back(fmt::format("{} = {}", part.name, value.dump()));
  }
  return {.text = joined(lines, "\n"), .json = object.dump()};
}

}  // namespace pb::referee
