#pragma once

// What a form sends as multipart/form-data.

#include <optional>
#include <vector>

#include "serve/http/message.hpp"

namespace pb {

struct FormPart {
  std::string name;
  std::optional<std::string> file_name;
  std::string content;
};

using Form = std::vector<FormPart>;

// Throws HttpError.
Form form_in(const HttpRequest& request);

// Without the blanks around it. Empty if there is none.
std::string field_of(const Form& form, const std::string& name);

}  // namespace pb
