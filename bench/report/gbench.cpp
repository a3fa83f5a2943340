// Each round is a repetition, so that compare.py can run its U test on them.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/awards.hpp"
#include "report/cells.hpp"
#include "report/renderers.hpp"
#include "support/text.hpp"
#include "support/unique_names.hpp"

namespace pb {
namespace {

using Json = nlohmann::ordered_json;

std::string json_string(std::string_view text) { return Json(printable(text)).dump(); }

void add_runs(const std::string& name, std::size_t family, const Board& board,
              const EntryResult& entry, std::vector<std::string>& runs) {
  const auto add = [&](const std::string& suffix, const std::string& kind, std::uint64_t iterations,
                       double ns, double cpu_ns, std::optional<double> score) {
    runs.push_back(fmt::format(
        R"(    {{"name": {}, "run_name": {}, "family_index": {}, "per_family_instance_index": 0, {}, )"
        R"("repetitions": {}, "threads": {}, "iterations": {}, "real_time": {:.3f}, "cpu_time": {:.3f}, "time_unit": "ns"{}}})",
        json_string(name + suffix), json_string(name), family, kind, entry.samples.size(),
        board.threads, iterations, ns, board.threads > 1 ? cpu_ns : ns,
        score ? fmt::format(R"(, "score": {})", *score) : ""));
  };
  for (std::size_t i = 0; i < entry.samples.size(); ++i) {
    const Sample& sample = entry.samples[i];
    const auto cases = static_cast<double>(sample.cases);
    add("", fmt::format(R"("run_type": "iteration", "repetition_index": {})", i), sample.cases,
        sample.ns / cases, sample.all_in_ns / cases, sample.score);
  }
  const double cpu_ns = entry.all_in_ns_per_case.value_or(0);
  if (entry.samples.empty())
    return add("", R"("run_type": "iteration", "repetition_index": 0)", 1, *entry.ns_per_case,
               cpu_ns, entry.score);

  for (const auto& [aggregate, ns] :
       {std::pair{"mean", entry.mean_ns_per_case}, {"median", entry.ns_per_case}}) {
    if (!ns) continue;
    add(fmt::format("_{}", aggregate),
        fmt::format(R"("run_type": "aggregate", "aggregate_name": "{}", "aggregate_unit": "time")",
                    aggregate),
        entry.samples.size(), *ns, cpu_ns, entry.score);
  }
}

}  // namespace

std::string to_gbench(const Record& record) {
  UniqueNames names;
  std::vector<std::string> runs;
  std::size_t family = 0;
  for (const Board& board : record.boards) {
    for (const EntryResult& entry : board.entries) {
      if (entry.verdict != Verdict::pass || !entry.ns_per_case) continue;
      add_runs(names.claim(printable(series_name(board, entry))), family++, board, entry, runs);
    }
  }
  Json context{{"date", printable(record.started)},
               {"executable", "bench"},
               {"num_cpus", record.machine.cores},
               {"caches", Json::array()},
               {"library_build_type", "release"}};
  if (const std::optional<Award> award = award_of(record); award && award->winner) {
    context["winner"] = printable(*award->winner);
    context["decided_by"] = printable(award->decided_by.value_or(""));
  }
  return fmt::format("{{\n  \"context\": {},\n  \"benchmarks\": [\n{}\n  ]\n}}\n", context.dump(),
                     joined(runs, ",\n"));
}

}  // namespace pb
