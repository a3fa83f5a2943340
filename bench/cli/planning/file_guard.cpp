#include "cli/planning/file_guard.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "cli/planning/feedback_folder.hpp"
#include "cli/planning/run_options.hpp"
#include "compile/project.hpp"
#include "report/feedback.hpp"
#include "report/formats.hpp"
#include "report/sheet.hpp"
#include "report/svg.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/location.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

struct Output {
  std::string name;  // for messages
  fs::path path;
  std::string_view mark;  // what any earlier file of its kind contains
  bool is_folder = false;
  Location location{path};
};

bool is_plain_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

std::vector<Output> outputs_of(const Arguments& arguments) {
  std::vector<Output> outputs;
  for (const std::string& word : arguments.texts("report")) {
    const ReportTarget target = parse_report_target(word);
    outputs.push_back({"--report " + word, target.path, target.mark});
  }
  if (const auto path = arguments.text("svg"))
    outputs.push_back({"--svg " + *path, *path, svg_mark});
  if (const auto path = arguments.text("sheet"))
    outputs.push_back({"--sheet " + *path, *path, sheet_mark});
  if (const auto path = arguments.text("feedback")) {
    if (path->empty()) throw UsageError("--feedback needs the name of a folder or a zip file");
    outputs.push_back({"--feedback " + *path, *path, feedback_extension, !is_feedback_zip(*path)});
  }
  return outputs;
}

// Its own file, and any headers or libraries that it brings along from beside it.
std::vector<fs::path> files_of(const Candidate& entry) {
  std::vector<fs::path> files{entry.path, entry.typed_path()};
  if (entry.builtin || !is_plain_file(entry.path)) return files;
  if (!entry.is_source) {
    const auto never = [](const fs::path& /*file*/, const Library& /*library*/) { return false; };
    for (const PrivateLibrary& each : private_libraries(entry.path, inspect(entry.path), never))
      files.emplace_back(each.path);
    return files;
  }
  try {
    for (const auto& [name, text] : Project::read(entry.path, entry.from_submissions).files)
      files.push_back(fs::path(entry.path).parent_path() / name);
  } catch (const Uncompilable&) {
    return files;  // its verdict will say why
  }
  return files;
}

std::vector<fs::path> inputs_of(const Arguments& arguments, std::span<const std::string> files,
                                std::span<const Candidate> entries) {
  std::vector<fs::path> inputs(files.begin(), files.end());
  std::vector<const char*> options{"cases", "baseline"};
  for (const Package* package : known_packages()) {
    for (const Setting& setting : package->manifest().settings) {
      if (setting.names_file) options.push_back(setting.name.c_str());
    }
    for (const std::string& file : package->members()) inputs.push_back(package->folder() / file);
    for (const char* file : {manifest_name, "statement.md"})
      inputs.push_back(package->folder() / file);
  }
  for (const char* option : options) {
    if (const auto path = arguments.text(option)) inputs.emplace_back(*path);
  }
  for (const std::string& download : arguments.texts("submissions")) inputs.emplace_back(download);
  std::ranges::replace(inputs, fs::path("-"), fs::path("/dev/stdin"));
  for (const Candidate& entry : entries) {
    for (fs::path& file : files_of(entry)) inputs.push_back(std::move(file));
  }
  if (!entries.empty()) {
    for (const Candidate& builtin : builtin_entries()) inputs.emplace_back(builtin.path);
  }
  // A terminal or a pipe can be both read and written.
  std::erase_if(inputs, [](const fs::path& input) { return !is_plain_file(input); });
  return inputs;
}

bool is_earlier_output(const Output& output) {
  constexpr std::size_t largest = std::size_t{1} << 30;
  return read_file(output.path, largest).find(output.mark) != std::string::npos;
}

// Authors judge the folder that they work in, so it may hold reports, and those may be made again.
void keep_out_of_folders(const Output& output, const Arguments& arguments,
                         std::span<const Candidate> entries) {
  for (const std::string& folder : arguments.texts("submissions")) {
    if (!output.location.is_within(Location(folder))) continue;
    throw UsageError(fmt::format(
        "{} must be outside the submissions in {}, where it would overwrite an entry's file or be "
        "judged next time",
        output.name, folder));
  }
  if (!is_plain_file(output.path)) return;
  for (const Candidate& entry : entries) {
    if (entry.path.empty() || !output.location.is_within(Location(entry.typed_path()))) continue;
    if (!entry.from_submissions && is_earlier_output(output)) continue;
    throw UsageError(fmt::format("{} would overwrite a file of the entry {}: choose another name",
                                 output.name, entry.path));
  }
}

bool collides(const Output& output, const Output& other) {
  if (!other.is_folder) return output.location.is_within(other.location);
  return output.path.extension() == feedback_extension &&
         output.location.parent() == other.location;
}

}  // namespace

void guard_files(const Arguments& arguments, std::span<const std::string> files,
                 std::span<const Candidate> entries) {
  std::vector<Output> outputs = outputs_of(arguments);
  const std::size_t named = outputs.size();
  const Output printed{"standard output", "/dev/stdout"};
  const auto is_printed = [&](const Output& output) {
    return is_stream(output.path) && output.location == printed.location;
  };
  if (is_plain_file(printed.path) && std::ranges::none_of(outputs, is_printed))
    outputs.push_back(printed);
  if (outputs.empty()) return;

  for (const fs::path& input : inputs_of(arguments, files, entries)) {
    const auto same = std::ranges::find(outputs, Location(input), &Output::location);
    if (same == outputs.end()) continue;
    throw UsageError(fmt::format("{} would overwrite {}, which is an input: choose another name",
                                 same->name, input.string()));
  }
  for (const Output& output : outputs) {
    for (const Output& other : outputs) {
      if (&output == &other || !collides(output, other)) continue;
      throw UsageError(fmt::format("{} and {} could go to the same place: choose another name",
                                   output.name, other.name));
    }
  }
  for (const Output& output : std::span(outputs).first(named)) {
    if (!is_stream(output.path)) keep_out_of_folders(output, arguments, entries);
    require_writable(output.is_folder ? output.path / "NAME.txt" : output.path);
  }
}

}  // namespace pb
