#include "judge/ranking/merge.hpp"

#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/planning/file_guard.hpp"
#include "cli/planning/reports.hpp"
#include "contest/award.hpp"
#include "contest/contestants.hpp"
#include "record/json.hpp"
#include "record/regression_gate.hpp"
#include "report/grades.hpp"
#include "support/errors.hpp"
#include "support/interrupt.hpp"
#include "support/table_cells.hpp"

namespace pb {

Syntax merge_syntax() {
  return {"merge",
          "Usage: bench merge SHARD.json... [OPTION...]\n\n"
          "Combines all the shards of one run, ranks the entries, and names a contest's winner.\n"
          "Each SHARD.json is the record of a run with --shard I/N.\n",
          {{"Options", {allow_failures_option}}, report_options()},
          SIZE_MAX};
}

Exit merge_command(const Invocation& /*invocation*/, const Arguments& arguments) {
  const std::vector<std::string>& paths = arguments.operands();
  if (paths.empty())
    throw UsageError("give the shards' records, as written by --shard I/N --report FILE.json");
  guard_files(arguments, paths);
  const Reports reports(arguments);
  std::vector<ShardFile> shards;
  shards.reserve(paths.size());
  for (const std::string& path : paths) shards.push_back({path, read_record(path)});
  const bool failed = std::ranges::any_of(shards, [](const ShardFile& each) {
    return each.record.shard && each.record.shard->has_failed_entry;
  });

  // Through its stored form, so that `bench report` later renders exactly the same.
  Record record = from_json(to_json(merge_shards(std::move(shards))), "the merged record");
  const std::optional<std::uint64_t> seed = parse_number<std::uint64_t>(*record.seed);
  if (!seed) throw UsageError(paths.front() + " is damaged: its seed is not a number");
  if (const Course* course = course_of(record); course != nullptr && course->gradebook)
    guard_files(arguments, {&*course->gradebook, 1});
  require_postmarks(record);
  if (record.contest) decide_winners(record, *seed);
  require_something_to_gate(arguments, record.boards);
  reports.prepare(record);
  catch_interrupts();
  reports.finish(record, record.boards);
  throw_if_interrupted();
  return (failed && !arguments.has("allow-failures")) || fails_gate(record) ? Exit::failed
                                                                            : Exit::fine;
}

}  // namespace pb
