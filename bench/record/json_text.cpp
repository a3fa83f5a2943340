#include "record/json_text.hpp"

#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace pb {

std::string json_quoted(std::string_view text) {
  return nlohmann::ordered_json(valid_utf8(text)).dump();
}

std::optional<std::string> json_object_on_one_line(std::string_view text) {
  text = trimmed(text);
  if (!text.starts_with('{') || !nlohmann::ordered_json::accept(text)) return std::nullopt;
  // A string in it can hold no raw line break.
  return replaced(replaced(text, "\n", ""), "\r", "");
}

}  // namespace pb
