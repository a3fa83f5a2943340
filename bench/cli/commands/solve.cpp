#include <fmt/format.h>

#include "cli/commands/commands.hpp"
#include "cli/planning/file_guard.hpp"
#include "cli/planning/long_list.hpp"
#include "cli/terminal/console.hpp"
#include "intake/entry_list.hpp"
#include "record/json_text.hpp"
#include "report/svg.hpp"
#include "support/cores.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb {
namespace {

// In bytes. A shorter file is read whole before any of it is solved.
constexpr std::size_t shortest_list = 32 << 10;

std::string as_json(const Attempt& attempt, std::size_t line) {
  std::string keys;
  if (attempt.solution) {
    const std::string_view own = attempt.solution->json;
    const std::string_view members = trimmed(own.substr(1, own.size() - 2));
    keys = fmt::format(R"("{}"{}{})", attempt.solution->exists ? "solved" : "unsolvable",
                       members.empty() ? "" : ",", members);
  } else if (attempt.illegal) {
    keys = R"("illegal","reason":)" + json_quoted(*attempt.illegal);
  } else {
    keys = fmt::format(R"("failed","verdict":"{}","reason":{})",
                       to_string(attempt.failure->verdict), json_quoted(attempt.failure->detail));
  }
  return fmt::format("{{\"status\":{},\"line\":{}}}\n", keys, line);
}

// The pictures for --svg.
class Album {
 public:
  explicit Album(std::string path) : path_(std::move(path)) { outlive_standard_output(); }

  void add(Picture picture) {
    constexpr std::size_t most_shapes = 1 << 18;
    if (picture.frames.empty() || shapes_ + picture.scene.shapes.size() > most_shapes) {
      ++left_out_;
      return;
    }
    shapes_ += picture.scene.shapes.size();
    // Without labels, the last frame is the same for every puzzle.
    std::vector<Frame>& frames = picture.frames;
    frames = {frames.back().labels.empty() ? frames.front() : frames.back()};
    pictures_.push_back(std::move(picture));
  }

  // Returns false if there was nothing to draw.
  [[nodiscard]] bool save() const {
    if (pictures_.empty()) {
      tell("error",
           fmt::format("{} was not written: the puzzle is too large to draw, or has no picture",
                       path_));
      return false;
    }
    write_atomically(path_, to_svg(pictures_));
    if (left_out_ > 0) {
      tell("note", fmt::format("{} leaves out {} that could not be drawn or did not fit", path_,
                               counted(left_out_, "puzzle")));
    }
    return true;
  }

 private:
  std::string path_;
  std::vector<Picture> pictures_;
  std::size_t shapes_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace

Syntax solve_syntax() {
  return {"solve",
          "Usage: bench solve --challenge NAME [OPTION...] FILE | - | --puzzle TEXT\n\n"
          "Solves each puzzle, and checks the answer. `bench generate` shows one way to write a\n"
          "challenge's puzzles, and the challenge's page in the manual describes the others.\n",
          {{"Options",
            {challenge_option,
             puzzle_option,
             entry_option,
             {"json", nullptr, "print each result as one line of JSON"},
             {"svg", "FILE", "also draw each puzzle and its answer in this SVG file"}}},
           setting_options(),
           compile_options(),
           limit_options()},
          1};
}

Exit solve_command(const Invocation& invocation, const Arguments& arguments) {
  const std::optional<std::string> entry = arguments.text("entry");
  guard_files(arguments, arguments.operands(),
              entry ? resolve(*entry, builtin_entries()) : builtin_entries());
  std::optional<Album> album;
  if (const auto path = arguments.text("svg")) album.emplace(*path);
  const Package& package = chosen_package(arguments);
  note_idle_settings(arguments, {&package});
  Solver solver(invocation, arguments, package, workload_for_solving(arguments, package),
                album.has_value());
  Exit status = Exit::fine;
  bool has_labels = true;
  const auto solve_each = [&](std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      Attempt attempt = solver.solve(i);
      const std::string label = has_labels ? fmt::format("line {}: ", solver.line_of(i)) : "";
      print(arguments.has("json") ? as_json(attempt, solver.line_of(i))
                                  : label + describe(attempt));
      if (!attempt.solution || !attempt.solution->exists) status = Exit::failed;
      if (album) album->add(std::move(attempt.picture));
    }
  };
  const auto solve_whole = [&](const NamedText& text) {
    solver.read(text);
    has_labels = solver.size() > 1;
    solve_each(solver.size());
  };
  if (album || !solver.workload().traits().reads_many || arguments.has("puzzle") ||
      arguments.operands().empty()) {
    solve_whole(chosen_text(arguments));
  } else {
    TextParts file(arguments.operands().front());
    NamedText first = file.next();
    if (first.text.size() < shortest_list) {
      solve_whole({first.name, as_utf8(first.name, first.text)});
      return status;
    }
    const auto make_solver = [&, entrant = solver.entrant()] {
      return std::make_unique<Solver>(invocation, arguments, package,
                                      workload_for_solving(arguments, package), false, entrant);
    };
    const auto print_many = [&](const Solution& answers) {
      print(arguments.has("json") ? answers.json : answers.text);
      if (!answers.exists) status = Exit::failed;
    };
    solve_list(file, std::move(first), solver, usable_core_count(), make_solver,
               {solve_each, print_many});
  }
  return album && !album->save() && status == Exit::fine ? Exit::bad_usage : status;
}

}  // namespace pb
