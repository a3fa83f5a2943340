#pragma once

// The JSON of an answer, put together from parts that are JSON already. An exact decimal or a grid
// of millions of cells would not survive, or not fit, as a library's values. Strings go through
// `json_quoted`, which is the library's.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "record/json_text.hpp"
#include "support/text.hpp"

namespace pb {

struct JsonMember {
  JsonMember(const char* key, std::string_view json) : text(json_quoted(key) + ":") {
    text += json;
  }
  JsonMember(const char* key, std::integral auto value) : JsonMember(key, fmt::to_string(value)) {}

  std::string text;
};

inline std::string json_object(const std::vector<JsonMember>& members) {
  std::string text;
  for (const JsonMember& member : members)
    text.append(text.empty() ? "{" : ",").append(member.text);
  return text += '}';
}

// Of numbers, or of JSON texts.
std::string json_list(const auto& items) { return fmt::format("[{}]", fmt::join(items, ",")); }

}  // namespace pb
