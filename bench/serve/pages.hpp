#pragma once

// The site's own pages. Mustache escapes every value but a statement.

#include <mustache.hpp>

#include "report/site_parts.hpp"
#include "serve/http/message.hpp"
#include "serve/live.hpp"

namespace pb {

using PageData = kainjow::mustache::data;
using PageObject = kainjow::mustache::object;
using PageList = kainjow::mustache::list;

enum class Template : std::uint8_t { message, sign_in, mine, submission, task, organiser };

// `section` is the path of its link in the menu.
HttpResponse page(const Live& live, Template which, const std::string& section,
                  const std::string& heading, const PageData& data, unsigned status = 200);

// False if it is empty, so that a section of a template can depend on it.
PageData text_if_any(const std::string& text);

// For a report that is shown on the site. With a `version`, it updates by itself.
SiteParts site_parts(const Live& live, const std::string& section, const std::string& version,
                     const std::string& notice);

// Such a page has its style and scripts inside it, and says itself what else it may load.
HttpResponse report_response(std::string html);

HttpResponse download(const std::string& name, const std::string& type, std::string content);

HttpResponse style_sheet();
HttpResponse site_script();

}  // namespace pb
