#pragma once

// What a page of a report has as well when a site serves it.

#include "report/history.hpp"

namespace pb {

struct SiteParts {
  std::string menu;  // as HTML
  std::string notice;
  std::string script;                        // it runs after the report's own
  std::vector<std::optional<Trend>> trends;  // for each board, if there are any
  bool shows_command = false;  // a site's own command names files that its readers lack
};

std::string to_site_html(const Record& record, const SiteParts& parts);

// For the site's other pages.
std::string_view page_style();

}  // namespace pb
