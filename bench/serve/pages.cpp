#include "serve/pages.hpp"

#include <fmt/format.h>

namespace pb {
namespace {

#include "site_assets.inc"

std::string menu(const Live& live, const std::string& section) {
  std::vector<std::pair<std::string, const char*>> links{
      {"/", "Board"}, {"/task", "Task"}, {"/me", "My submissions"}};
  if (!live.options.past_contests.empty()) links.emplace_back("/season", "Season");
  if (section == "/organiser") links.emplace_back(section, "Organiser");
  std::string html = R"(<nav class="menu" aria-label="Site">)";
  for (const auto& [path, label] : links)
    html += fmt::format(R"(<a href="{}"{}>{}</a>)", path,
                        path == section ? R"( aria-current="page")" : "", label);
  return html + "</nav>";
}

std::string rendered(std::string_view text, const PageData& data) {
  return kainjow::mustache::mustache{std::string(text)}.render(data);
}

}  // namespace

HttpResponse page(const Live& live, Template which, const std::string& section,
                  const std::string& heading, const PageData& data, unsigned status) {
  constexpr std::array templates{message_mustache,    sign_in_mustache, mine_mustache,
                                 submission_mustache, task_mustache,    organiser_mustache};
  const PageObject whole{
      {"title", live.task.get()->title},
      {"heading", heading},
      {"menu", menu(live, section)},
      {"content", rendered(templates.at(static_cast<std::size_t>(which)), data)}};
  return HttpResponse::of("text/html; charset=utf-8", rendered(layout_mustache, whole), status);
}

PageData text_if_any(const std::string& text) {
  return text.empty() ? PageData(false) : PageData(text);
}

SiteParts site_parts(const Live& live, const std::string& section, const std::string& version,
                     const std::string& notice) {
  return {
      .menu = menu(live, section),
      .notice = notice,
      .script = version.empty() ? "" : fmt::format("let version = '{}';\n{}", version, live_js)};
}

HttpResponse report_response(std::string html) {
  HttpResponse response = HttpResponse::of("text/html; charset=utf-8", std::move(html));
  response.headers["Content-Security-Policy"] = "frame-ancestors 'none'";
  return response;
}

HttpResponse download(const std::string& name, const std::string& type, std::string content) {
  HttpResponse response = HttpResponse::of(type, std::move(content));
  response.headers["Content-Disposition"] = fmt::format("attachment; filename=\"{}\"", name);
  return response;
}

HttpResponse style_sheet() {
  return HttpResponse::of("text/css; charset=utf-8", fmt::format("{}{}", page_style(), site_css));
}

HttpResponse site_script() {
  return HttpResponse::of("text/javascript; charset=utf-8", std::string(site_js));
}

}  // namespace pb
