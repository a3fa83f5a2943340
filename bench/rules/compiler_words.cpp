// The violations that only a compiler can show.

#include <algorithm>
#include <array>
#include <filesystem>

#include "rules/c_tokens.hpp"
#include "rules/mactech.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb::mactech {
namespace {

namespace fs = std::filesystem;

// The standard's own, and the one that the ABI needs.
constexpr std::array<std::string_view, 16> allowed_headers{
    "assert.h", "ctype.h",  "errno.h",  "float.h", "limits.h", "locale.h", "math.h", "setjmp.h",
    "signal.h", "stdarg.h", "stddef.h", "stdio.h", "stdlib.h", "string.h", "time.h", "stdint.h"};

// # 12 "file" 1 3
struct Marker {
  std::size_t line = 0;
  std::string file;
  bool enters = false;
  bool returns = false;
};

std::optional<Marker> marker_in(std::string_view text) {
  const std::size_t open = text.find('"');
  const std::size_t close = text.rfind('"');
  if (!text.starts_with("# ") || open == close) return std::nullopt;
  const auto line = parse_number<std::size_t>(trimmed(text.substr(2, open - 2)));
  if (!line) return std::nullopt;
  const std::string file =
      replaced(replaced(text.substr(open + 1, close - open - 1), "\\\"", "\""), "\\\\", "\\");
  const std::string_view flags = text.substr(close + 1);
  return Marker{*line, fs::path(file).lexically_normal(), flags.starts_with(" 1"),
                flags.starts_with(" 2")};
}

bool is_allowed(const fs::path& header) {
  const fs::path folder = header.parent_path().filename();
  return folder == "puzzlebench" ||
         (folder == "include" &&
          std::ranges::count(allowed_headers, header.filename().string()) > 0);
}

bool has_assembly(std::string_view text) {
  return text.find("__asm") != std::string_view::npos &&
         std::ranges::any_of(c_tokens(text), [](const CToken& token) {
           return token.text == "__asm" || token.text == "__asm__";
         });
}

}  // namespace

Preprocessed in_preprocessed(std::string_view output, const Files& files) {
  Preprocessed found;
  // The files that are open, by the names under which they were entered: #line can change no more
  // than the numbers.
  std::vector<std::string> open;
  std::size_t line = 0;
  const auto is_in_own_file = [&] { return !open.empty() && files.contains(open.back()); };
  for (const std::string_view text : split(output, '\n')) {
    const std::optional<Marker> marker = marker_in(text);
    if (!marker) {
      if (is_in_own_file() && has_assembly(text))
        found.violations.push_back({open.back(), line, "assembly is not allowed"});
      ++line;
      continue;
    }
    if (marker->enters || open.empty()) {
      // Before its first line, a file includes only what the compiler puts there.
      const bool is_foreign = is_in_own_file() && line > 0 && !marker->file.starts_with('<') &&
                              !files.contains(marker->file) && !is_allowed(marker->file);
      if (is_foreign) {
        const std::size_t start = marker->file.rfind("include/");
        const std::string header = marker->file.substr(start == std::string::npos ? 0 : start + 8);
        found.violations.push_back(
            {open.back(), line, "not ANSI C: the standard has no " + header});
      }
      open.push_back(marker->file);
      if (is_in_own_file()) found.included.push_back(marker->file);
    } else if (marker->returns && open.size() > 1) {
      open.pop_back();
    }
    line = marker->line;
  }
  return found;
}

Violations in_diagnostics(std::string_view output) {
  Violations found;
  for (const std::string_view text : split(output, '\n')) {
    const std::size_t error = text.find(": error: ");
    // The text's own check finds every such comment, and the compiler only the first.
    if (error == std::string_view::npos || text.find("C++ style comments") != std::string::npos ||
        text.find("// comments") != std::string::npos) {
      continue;
    }
    // file:line or file:line:column
    std::string_view file = text.substr(0, error);
    std::optional<std::size_t> line;
    for (int part = 0; part < 2; ++part) {
      const std::size_t colon = file.rfind(':');
      const auto number = parse_number<std::size_t>(file.substr(colon + 1));
      if (!number || colon == std::string_view::npos) break;
      line = number;
      file = file.substr(0, colon);
    }
    const std::string_view message = text.substr(error + 9);
    if (line) {
      found.push_back(
          {fs::path(file).lexically_normal(), *line,
           std::string("not ANSI C: ").append(message.substr(0, message.rfind(" [-W")))});
    }
  }
  return found;
}

}  // namespace pb::mactech
