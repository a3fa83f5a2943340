#include "harness/challenges.hpp"

#include <algorithm>

#include "judge/launching/sandbox.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"
#include "support/text_file.hpp"

namespace pb::test {

std::string name_of(const testing::TestParamInfo<Faulty>& info) {
  std::string name = info.param.entry;
  std::ranges::replace_if(
      name, [](char c) { return c == '-' || c == '/'; }, '_');
  return name;
}

void expect_verdict(const std::string& challenge, const std::string& entry, const Faulty& faulty) {
  // The cube's solver needs more time and memory than the tightest limits here allow.
  const std::string tuned =
      challenge == "cube" ? "cube-chain" : package_named(challenge).solver()->name;
  const Judged run =
      judge(challenge,
            Words{"--no-builtins", "--rounds", "3", test_entry(entry), tuned} + faulty.options);
  const Json& result = run.entry(entry);
  ASSERT_EQ(result["verdict"], faulty.verdict) << run.out;
  EXPECT_THAT(result["detail"], HasSubstr(faulty.detail));
  EXPECT_EQ(result["rank"], nullptr);
  EXPECT_EQ(result["ns_per_case"], nullptr);
  EXPECT_EQ(run.entry(tuned)["rank"], Json({1, 1}));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr(entry + ": " + faulty.verdict));
  EXPECT_LT(run.out.size(), 8000);

  const Json& failure = result["failure"];
  EXPECT_NE(failure["expected"], "");
  EXPECT_EQ(failure["case"].is_null(), failure["stage"] == "load");
  const Finished again = shell(failure["reproduce"]);
  EXPECT_EQ(again.status, 1) << failure["reproduce"];
  EXPECT_THAT(again.out, HasSubstr(entry + ": " + faulty.verdict)) << failure["reproduce"];
}

std::vector<Json> solved(const std::string& challenge, const std::string& text,
                         const Words& options) {
  const Finished run =
      bench(Words{"solve", "--challenge", challenge, "--json", "-"} + options, text);
  std::vector<Json> objects;
  for (const std::string_view line : words_of(run.out, "\n")) objects.push_back(Json::parse(line));
  const bool all_solved =
      std::ranges::all_of(objects, [](const Json& each) { return each["status"] == "solved"; });
  EXPECT_EQ(run.status, all_solved ? 0 : 1) << run.err;
  return objects;
}

Json solved_one(const std::string& challenge, const std::string& text, const Words& options) {
  const std::vector<Json> objects = solved(challenge, text, options);
  EXPECT_EQ(objects.size(), 1) << text.substr(0, 200);
  return objects.at(0);
}

std::unique_ptr<Workload> workload_of(const std::string& challenge,
                                      const WorkloadOptions& options) {
  Sandbox sandbox = choose_guards("auto", available_guards());
  sandbox.setup_limit_s = 120;
  return open_workload(package_named(challenge), options, {sandbox});
}

Written written(const Cases& cases, std::size_t index) {
  const wire::Extent extent = cases.extent({index, 1}, CheckMode::timed);
  const wire::MemoryLayout layout(extent);
  SharedMemory memory(layout.total);
  cases.write({index, 1}, CheckMode::timed, memory, layout);
  const std::byte* const record = memory.data() + layout.cases_at;
  const std::byte* const answer = memory.data() + wire::MemoryLayout::answers_at;
  return {{record, record + extent.case_bytes}, {answer, answer + extent.answer_bytes}};
}

// A referee ends when it refuses a file.
Puzzles puzzles_in(const std::string& challenge, const std::string& text) {
  static std::map<std::string, std::unique_ptr<Workload>> open;
  std::unique_ptr<Workload> workload = std::move(open[challenge]);
  if (!workload) workload = workload_of(challenge);
  Puzzles puzzles = workload->read({"f", as_utf8("f", text)});
  open[challenge] = std::move(workload);
  return puzzles;
}

std::string refusal_of(const std::string& challenge, const std::string& text) {
  try {
    return "read as " + clean_form(challenge, text);
  } catch (const PackageError&) {
    throw;
  } catch (const UsageError& error) {
    return error.what();
  }
}

std::string clean_form(const std::string& challenge, const std::string& text) {
  const Puzzles puzzles = puzzles_in(challenge, text);
  Words forms;
  for (std::size_t i = 0; i < puzzles.cases->size(); ++i) {
    forms.push_back(puzzles.cases->text(i).compact());
  }
  return joined(forms, "\n");
}

}  // namespace pb::test
