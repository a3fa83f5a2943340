#pragma once

#include <pugixml.hpp>
#include <sstream>
#include <string>

#include "support/text.hpp"

namespace pb {

// XML cannot hold most control characters even as references, so they are spelt out first.
inline pugi::xml_node add_element(
    pugi::xml_node parent, const char* name,
    std::initializer_list<std::pair<const char*, std::string>> attributes = {},
    std::string_view text = {}) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes)
    element.append_attribute(key) = printable(value).c_str();
  if (!text.empty()) element.text() = printable_lines(text).c_str();
  return element;
}

inline std::string xml_text(const pugi::xml_document& document, const char* indent) {
  std::ostringstream text;
  document.save(text, indent, pugi::format_indent | pugi::format_no_declaration);
  return std::move(text).str();
}

}  // namespace pb
