#include "report/sheet.hpp"

#include <fmt/format.h>

#include "report/svg.hpp"
#include "report/xml.hpp"

namespace pb {
namespace {

// Two rows of two puzzles fit on both A4 and Letter, and so do four rows of three answers.
constexpr std::string_view sheet_style = R"(
body { font: 11pt system-ui, sans-serif; max-width: 180mm; margin: 0 auto; print-color-adjust: exact }
h1, h2 { font-size: 13pt; margin: 4mm 0 }
h2 { break-before: page }
figure { display: inline-block; width: 50%; margin: 0 0 6mm; break-inside: avoid; vertical-align: top }
.answers figure { width: 33.3%; margin-bottom: 2mm; font-size: 9pt }
figure.large { width: 100% }
figcaption { margin-left: 3mm }
svg { width: 100%; height: auto; max-height: 230mm }
@page { margin: 14mm }
)";

std::string text_element(const char* name, const std::string& text) {
  pugi::xml_document document;
  add_element(document, name, {}, text);
  return xml_text(document, "");
}

std::string figure_of(const Picture& picture, const std::string& caption) {
  constexpr double widest_half = 450;
  return fmt::format("<figure{}>{}{}</figure>",
                     picture.scene.width > widest_half ? " class=\"large\"" : "",
                     text_element("figcaption", caption), to_svg({&picture, 1}));
}

}  // namespace

std::string to_sheet(const std::string& title, std::span<const SheetPuzzle> puzzles) {
  std::string asked;
  std::string answered;
  for (std::size_t number = 1; const SheetPuzzle& each : puzzles) {
    asked += figure_of(each.puzzle, fmt::format("{}. {}", number, each.about));
    if (!each.answer.frames.empty()) answered += figure_of(each.answer, std::to_string(number));
    ++number;
  }
  if (!answered.empty())
    answered = fmt::format("<h2>Answers</h2><section class=\"answers\">{}</section>", answered);
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\"><meta "
      "charset=\"utf-8\">{}<style>{}</style>{}{}{}</section>{}"
      "</html>\n",
      text_element("title", title), sheet_style, text_element("h1", title), sheet_mark, asked,
      answered);
}

}  // namespace pb
