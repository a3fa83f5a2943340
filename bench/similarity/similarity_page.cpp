#include "similarity/similarity_page.hpp"

#include <fmt/format.h>

#include "report/xml.hpp"

namespace pb {
namespace {

constexpr const char* page_style = R"(
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { margin: 1.5rem auto; padding: 0 1rem; max-width: 110rem }
p { max-width: 46rem }
summary { cursor: pointer; padding: .4rem 0 }
details { border-top: 1px solid #8886 }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 24rem), 1fr)); gap: 1rem }
.pair section { min-width: 0 }
h2, h3 { font-size: 1rem; margin: .5rem 0; overflow-wrap: anywhere }
h3 { font-weight: normal }
pre { font-size: 13px; overflow-x: auto; margin: 0 0 1rem }
mark { background: #f5b40040; color: inherit }
)";

// The marked lines, with a few around them.
void add_excerpts(pugi::xml_node side, const Specimen& specimen, const MarkedLines& marked) {
  constexpr std::size_t around = 3;
  std::size_t lines_left = 600;
  add_element(side, "h2", {}, specimen.name);
  for (const auto& [file, numbers] : marked) {
    add_element(side, "h3", {}, file);
    const pugi::xml_node text = add_element(side, "pre", {{"tabindex", "0"}});
    std::size_t number = 0;
    bool was_shown = false;
    for (const std::string_view line : split(specimen.sources.at(file), '\n')) {
      ++number;
      const auto next = numbers.lower_bound(number - std::min(number, around));
      const bool is_shown = next != numbers.end() && *next <= number + around && lines_left > 0;
      if (is_shown) {
        --lines_left;
        add_element(
            text, numbers.contains(number) ? "mark" : "span", {},
            fmt::format("{:>4}  {}\n", number, shortened(replaced(line, "\t", "    "), 200)));
      } else if (was_shown) {
        add_element(text, "span", {}, "   …\n");
      }
      was_shown = is_shown;
    }
  }
}

}  // namespace

std::string similarity_page(const Likenesses& found, std::size_t submissions,
                            const std::string& title) {
  pugi::xml_document document;
  const pugi::xml_node body = add_element(document, "body");
  add_element(body, "h1", {}, "Similar submissions: " + title);
  add_element(body, "p", {},
              "This page is for the teacher only. Similar code is not proof of copying: a short "
              "task has few solutions, and students may have used the same lecture or book. The "
              "comparison ignores names, layout, comments, the order of functions, the starter's "
              "code and code that much of the class shares.");
  add_element(
      body, "p", {},
      fmt::format(
          "Among {}, {} alike.{}", counted(submissions, "submission"),
          counted(found.pairs.size() + found.left_out, "pair is", "pairs are"),
          found.left_out > 0 ? fmt::format(" The closest {} are shown.", found.pairs.size()) : ""));
  for (const LikePair& pair : found.pairs) {
    const pugi::xml_node details = add_element(body, "details");
    const std::string how =
        !pair.has_same_files
            ? fmt::format("{:.0f}% of the first one's own code is in the second", 100 * pair.share)
        : pair.one->sources.empty() ? "identical binaries"
                                    : "identical source files";
    add_element(details, "summary", {},
                fmt::format("{} and {}: {}", pair.one->name, pair.other->name, how));
    const pugi::xml_node both = add_element(details, "div", {{"class", "pair"}});
    add_excerpts(add_element(both, "section"), *pair.one, pair.in_one);
    add_excerpts(add_element(both, "section"), *pair.other, pair.in_other);
  }
  std::ostringstream text;
  text << "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">"
          "<title>Similar submissions</title><style>"
       << page_style << "</style></head>\n";
  document.save(
      text, "",
      pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
  text << "</html>\n";
  return std::move(text).str();
}

}  // namespace pb
