#include "serve/http/form.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace pb {
namespace {

[[noreturn]] void refuse_form() {
  throw HttpError{400, "That form cannot be read. Send it from one of the site's pages."};
}

// Browsers send a quote in a name as %22, so the next quote ends it.
std::optional<std::string> quoted_parameter(std::string_view head, const std::string& name) {
  const std::string start = "; " + name + "=\"";
  const std::size_t at = head.find(start);
  if (at == std::string_view::npos) return std::nullopt;
  head.remove_prefix(at + start.size());
  return std::string(head.substr(0, head.find('"')));
}

}  // namespace

Form form_in(const HttpRequest& request) {
  constexpr std::size_t most_parts = 200;
  constexpr std::size_t longest_boundary = 70;
  const std::string type = request.header("content-type");
  constexpr std::string_view key = "boundary=";
  const std::size_t at = type.find(key);
  if (!type.starts_with("multipart/form-data") || at == std::string::npos) refuse_form();
  const std::string boundary =
      replaced(split(std::string_view(type).substr(at + key.size()), ';').front(), "\"", "");
  const std::string divider = "\r\n--" + boundary;
  std::string_view rest = request.body;
  if (boundary.size() > longest_boundary || !rest.starts_with(divider.substr(2))) refuse_form();
  rest.remove_prefix(divider.size() - 2);

  Form form;
  while (!rest.starts_with("--")) {
    if (form.size() == most_parts) throw HttpError{413, "That is over 200 files. Send a zip."};
    const std::size_t end = rest.find(divider);
    const std::size_t gap = rest.substr(0, end).find("\r\n\r\n");
    if (end == std::string_view::npos || gap == std::string_view::npos) refuse_form();
    const std::string_view head = rest.substr(0, gap);
    form.push_back({quoted_parameter(head, "name").value_or(""), quoted_parameter(head, "filename"),
                    std::string(rest.substr(gap + 4, end - gap - 4))});
    rest.remove_prefix(end + divider.size());
  }
  return form;
}

std::string field_of(const Form& form, const std::string& name) {
  const auto found = std::ranges::find(form, name, &FormPart::name);
  return found == form.end() ? "" : std::string(trimmed(found->content));
}

}  // namespace pb
