#include "report/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "record/json.hpp"
#include "report/renderers.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

struct Format {
  std::string_view name;
  std::string_view extension;
  Renderer render;
  std::string_view mark;
  bool is_private = false;
};

template <auto Render>
std::string without_history(const Record& record, std::span<const Record> /*earlier*/) {
  return Render(record);
}

std::string to_readable_json(const Record& record) { return to_json(record); }

constexpr auto formats = std::to_array<Format>({
    {"json", ".json", without_history<to_readable_json>, "\n \"redacted\": "},
    {"md", ".md", without_history<to_markdown>, "\n| Place | "},
    {"html", ".html", to_html, ">Judged by Puzzlebench "},
    {"csv", ".csv", without_history<to_csv>, ",verdict,rank_best,rank_worst,"},
    {"junit", ".xml", without_history<to_junit>, R"(<testsuites name="Puzzlebench")"},
    {"gbench", "", without_history<to_gbench>, R"("executable":"bench")"},
    {"action", "", without_history<to_action>, R"("unit": "ns/case")"},
    {"standings", "", nullptr, "Place,Contestant,Points,"},
    {"grades", "", without_history<to_grades>, ",points,out_of,status,", true},
    {"gradescope", "", without_history<to_gradescope>, R"("stdout_visibility": )", true},
    {"similarity", "", nullptr, "<title>Similar submissions", true},
});

}  // namespace

ReportTarget parse_report_target(std::string_view word) {
  const std::size_t equals = word.find('=');
  const std::string_view prefix = word.substr(0, equals == std::string_view::npos ? 0 : equals);
  std::string extension = lower_case(std::filesystem::path(word).extension().string());

  if (extension == ".htm") extension = ".html";

  std::vector<std::string> names;
  for (const Format& format : formats) {
    names.emplace_back(format.name);
    if (format.name != prefix) continue;
    const std::string_view file = word.substr(equals + 1);
    if (file.empty()) throw UsageError(fmt::format("--report {} names no file", word));
    return {file == "-" ? "/dev/stdout" : file, format.name, format.render, format.mark,
            format.is_private};
  }
  // A plain word before the = was meant as a format. A file with such a name can be given as ./x=y.
  if (!prefix.empty() && prefix.find_first_of("/.") == std::string_view::npos) {
    throw UsageError(fmt::format("there is no report format '{}'.{} The formats are: {}", prefix,
                                 suggestion(prefix, names), joined(names, ", ")));
  }
  for (const Format& format : formats) {
    if (!extension.empty() && format.extension == extension)
      return {word, format.name, format.render, format.mark, format.is_private};
  }
  throw UsageError(
      fmt::format("cannot tell the format of the report '{}' from its name. Write "
                  "--report FORMAT={}, with one of: {}",
                  word, word, joined(names, ", ")));
}

}  // namespace pb
