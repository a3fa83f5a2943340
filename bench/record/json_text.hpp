#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pb {

// A JSON string, whatever is in it.
std::string json_quoted(std::string_view text);

// Nothing unless the text is a JSON object.
std::optional<std::string> json_object_on_one_line(std::string_view text);

}  // namespace pb
