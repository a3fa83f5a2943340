#include "cli/terminal/progress_bar.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cmath>

#include "cli/terminal/console.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

constexpr std::string_view erase_line = "\r\x1b[K";

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 1 ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(std::string title)
    : title_(std::move(title)), enabled_(is_interactive(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (enabled_) print_to_stderr(erase_line);
}

void ProgressBar::show(std::string_view task, double fraction) {
  if (!enabled_) return;
  if (fraction == 0) phase_start_ = Wall::now();

  constexpr int width = 24;
  std::string line = title_ + " ";
  for (int cell = 0; cell < width; ++cell) line += cell < fraction * width ? "█" : "░";
  line += " " + printable(task);
  if (const Seconds spent = Wall::now() - phase_start_; fraction > 0 && spent.count() > 1) {
    line += fmt::format(", {:.0f} s left", std::ceil(spent.count() * (1 - fraction) / fraction));
  }
  // A line that wraps could not be erased.
  const std::size_t room = terminal_columns() - 1;
  for (std::size_t keep = room; display_width(line) > room; --keep) line = shortened(line, keep);
  print_to_stderr(std::string(erase_line) + line);
}

}  // namespace pb
