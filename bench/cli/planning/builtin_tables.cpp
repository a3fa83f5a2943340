#include "cli/planning/builtin_tables.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "cli/terminal/console.hpp"
#include "cli/terminal/progress_bar.hpp"
#include "installation/installation.hpp"
#include "submission/exports.hpp"
#include "support/cache.hpp"
#include "support/errors.hpp"
#include "support/process.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// The helper prints a percentage on each line.
void show_percentages(const Descriptor& lines, const std::string& name) {
  std::optional<ProgressBar> bar;
  std::array<char, 4096> chunk;
  for (ssize_t got = 0; (got = read(lines.get(), chunk.data(), chunk.size())) > 0;) {
    for (const std::string_view word : words_of({chunk.data(), static_cast<size_t>(got)}, "\n")) {
      (bar ? *bar : bar.emplace(name))
          .show("making its lookup tables (first run only)",
                parse_number<int>(word).value_or(0) / 100.0);
    }
  }
}

// New tables take their place only once they are whole, so runs may share a cache, or be killed.
std::filesystem::path checked_tables(const std::filesystem::path& helper, const Candidate& entry) {
  constexpr int tables_fd = 3;
  std::filesystem::path kept = cached_item("tables", inspect(entry.path).sha256.value_or(""));
  const TemporaryFolder folder;
  const std::filesystem::path fresh = folder.path() / "tables";
  const Descriptor file(open(fresh.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw_system_error("cannot make a file in the cache");
  Pipe progress;
  const pid_t pid = spawn({{helper, kept}, {}},
                          {{progress.writer.get(), STDOUT_FILENO}, {file.get(), tables_fd}});
  progress.writer = {};
  show_percentages(progress.reader, entry.name);
  if (wait_for(pid) != 0) throw std::runtime_error("the disk may be full");
  if (!is_empty(fresh)) {
    rename(fresh, kept);
    prune_cache();
  }
  return kept;
}

}  // namespace

void provide_tables(Candidate& candidate) {
  if (!candidate.builtin || candidate.is_source) return;
  const std::string name = std::filesystem::path(candidate.path).stem();
  const auto helper = helper_program("bench-runner").replace_filename(name + "-tables");
  if (!exists(helper)) return;
  try {
    candidate.tables = checked_tables(helper, candidate);
  } catch (const std::runtime_error& error) {
    tell("note", fmt::format("the lookup tables of {} cannot be cached, so it starts slowly: {}",
                             name, error.what()));
  }
}

}  // namespace pb
