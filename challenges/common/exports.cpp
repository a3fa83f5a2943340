// The functions of referee.h, for any Definition.

#include <fmt/format.h>

#include <algorithm>

#include "challenges/common/definition.hpp"
#include "challenges/common/search.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {

std::optional<std::string> RefereeOptions::setting(const char* name) {
  const char* const value = PbSetting(name);
  return value == nullptr ? std::nullopt : std::optional<std::string>(value);
}

std::optional<std::int64_t> RefereeOptions::whole_setting(const char* name) {
  return parse_number<std::int64_t>(setting(name).value_or(""));
}

namespace {

// What RefereeOpen has set up.
struct Opened {
  Definition challenge;
  RefereeOptions options;
  SuiteDefinition suite;
};

Opened& opened() {
  static Opened state;
  return state;
}

void rejecting_bad_input(const auto& work) {
  try {
    work();
  } catch (const UsageError& error) {
    PbReject("%s", error.what());
  }
}

// Runs `work` on the same numbers, and leaves them where it stopped.
void with_random(PbRandom* state, const auto& work) {
  Random random({});
  random.state() = *state;
  rejecting_bad_input([&] { work(random); });
  *state = random.state();
}

void fill_case(PbCase* c, const CasePtr& made) {
  puzzlebench::attach(c, made);
  if (const auto& illegal = made->illegal()) {
    PbSetIllegal(c, illegal->reason.c_str(), illegal->fits_abi ? 1 : 0);
    if (!illegal->fits_abi) return;
  }
  made->add_arguments(c);
  const auto [name, type] = opened().challenge.output;
  if (const std::optional<std::size_t> bytes = made->output_bytes())
    PbAddOutput(c, name, type, *bytes / (type == PB_UINT32 ? sizeof(std::uint32_t) : 1));
}

const RefereeCase& case_of(const PbCase* c) { return *puzzlebench::attached<CasePtr>(c); }

Returned returned_in(const PbCase* c, const PbAnswer* answer) {
  Returned returned{PbGetResult(answer), {}, answer};
  if (const std::optional<std::size_t> bytes = case_of(c).output_bytes()) {
    returned.output = {
        static_cast<const std::byte*>(PbGetOutput(answer, opened().challenge.output.name)), *bytes};
  }
  return returned;
}

void add_frames(PbReport* report, const std::vector<Frame>& frames) {
  for (const Frame& frame : frames) {
    std::vector<const char*> labels;
    for (const std::string& label : frame.labels) labels.push_back(label.c_str());
    PbAddFrame(report, frame.caption.c_str(), frame.fills.c_str(),
               labels.empty() ? nullptr : labels.data());
  }
}

SuiteDefinition suite_called(const std::string& name, const Opened& state) {
  const Definition& challenge = state.challenge;
  if (name == "custom") return challenge.custom();
  if (!state.options.has_own_cases)
    return *std::ranges::find(challenge.suites, name, &SuiteDefinition::name);
  return {
      .families = challenge.suites.front().families, .gate_cycles = 0, .checks = challenge.checks};
}

void warn_of_unchecked(const TypedCases& typed) {
  std::vector<std::string> lines;
  for (const auto& [made, line] : typed.puzzles) {
    if (!made->illegal() && !made->prepare()) lines.push_back(std::to_string(line));
  }
  if (lines.empty()) return;
  PbWarn("unchecked-counts",
         fmt::format("The referee could not finish counting the puzzles at these lines: {}. It "
                     "checks their kept solutions, but a wrong count may pass. Lower --limit.",
                     shortened(joined(lines, ", "), 200))
             .c_str());
}

}  // namespace

std::size_t read_many_into(PbCase* c, std::string_view text) {
  std::string_view rest = text;
  const CasePtr made = opened().challenge.read_many(rest, opened().options);
  if (!made) return 0;
  fill_case(c, made);
  return text.size() - rest.size();
}

}  // namespace pb

void RefereeOpen(PbSuite* suite) {
  pb::Opened& state = pb::opened();
  state.challenge = pb::definition();
  state.options = {.has_own_cases = suite->name == std::string_view("cases"),
                   .is_solving = (suite->flags & PB_SOLVING) != 0,
                   .trusted_entry = (suite->flags & PB_TRUSTED) != 0,
                   .is_for_json = (suite->flags & PB_AS_JSON) != 0};
  pb::rejecting_bad_input([&] { state.suite = pb::suite_called(suite->name, state); });
  if (!state.suite.small) state.suite.small = state.challenge.small;
  if (!state.suite.small) suite->samples = 0;
  for (const pb::Family& family : state.suite.families) {
    PbAddFamily(family.name.c_str());
    if (family.deal) suite->runs_out = 1;
  }
  suite->slice_cycles = static_cast<std::uint32_t>(state.suite.slice_cycles);
  suite->gate_cycles = suite->extra_gate_cycles =
      static_cast<std::uint32_t>(state.suite.gate_cycles);
  if (state.challenge.adjust) state.challenge.adjust(*suite);
  pb::remark_on_quota(state.options);
}

void RefereeGenerate(PbCase* c, PbRandom* random) {
  const PbOrigin& origin = *PbOriginOf(c);
  const pb::Stream stream{origin.stream.seed, static_cast<pb::Purpose>(origin.stream.purpose),
                          origin.stream.round, origin.stream.pass};
  const pb::Family& family = pb::opened().suite.families[origin.family];
  const bool for_gate = stream.purpose == pb::Purpose::gate;
  pb::with_random(random, [&](pb::Random& numbers) {
    const pb::CasePtr made = for_gate && family.make_for_gate ? family.make_for_gate(numbers)
                             : !for_gate && family.deal ? family.deal(stream, origin.cycle, numbers)
                                                        : family.make(numbers);
    if (!for_gate && stream.purpose != pb::Purpose::showcase) made->prepare();
    pb::fill_case(c, made);
  });
}

void RefereeSample(PbCase* c, PbRandom* random) {
  const pb::SuiteDefinition& suite = pb::opened().suite;
  const bool is_shown = PbOriginOf(c)->stream.purpose == PB_FOR_SHOW;
  const pb::Maker& make = is_shown && suite.shown ? suite.shown : suite.small;
  pb::with_random(random, [&](pb::Random& numbers) { pb::fill_case(c, make(numbers)); });
}

void RefereeEdgeCases(PbList* list, PbRandom* random) {
  pb::with_random(random, [&](pb::Random& numbers) {
    for (const pb::CasePtr& made : pb::opened().suite.checks(numbers)) {
      PbCase* const c = PbNewCase(list);
      PbSetGroup(c, made->group);
      pb::fill_case(c, made);
    }
  });
}

void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const std::optional<pb::Fault> fault = pb::case_of(c).check(pb::returned_in(c, answer), report);
  if (!fault) return;
  PbFail(report, std::string(to_string(fault->verdict)).c_str(), fault->detail.c_str(),
         fault->happened.c_str(), fault->expected.c_str());
  pb::add_frames(report, fault->frames);
}

void RefereeShrink(const PbCase* c, PbList* list) {
  for (const pb::CasePtr& made : pb::case_of(c).simpler()) pb::fill_case(PbNewCase(list), made);
}

void RefereeRead(PbList* list, const char* file_name, const char* text, size_t bytes) {
  const pb::Opened& state = pb::opened();
  pb::rejecting_bad_input([&] {
    const pb::TypedCases typed = state.challenge.read(
        pb::TextFile::decode(file_name, {text, bytes}, PbFirstLine()), state.options);
    for (const std::string& note : typed.notes) PbRemark(note.c_str());
    for (const auto& [made, line] : typed.puzzles) {
      PbCase* const c = PbNewCase(list);
      PbSetLine(c, line);
      pb::fill_case(c, made);
      if (state.options.has_own_cases && !made->illegal()) made->prepare();
    }
    if (state.options.has_own_cases) pb::warn_of_unchecked(typed);
  });
}

void RefereeWrite(const PbCase* c, PbReport* report) {
  const pb::CaseText text = pb::case_of(c).text();
  PbSay(report, PB_TEXT, text.puzzle.c_str());
  PbSay(report, PB_ABOUT, text.about.c_str());
  PbSay(report, PB_ONE_LINE, text.one_line.c_str());
  PbSay(report, PB_OPTIONS, text.options.c_str());
}

void RefereeExplain(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const pb::Solution solution = pb::case_of(c).solution(pb::returned_in(c, answer));
  PbSay(report, solution.exists ? PB_TEXT : PB_UNSOLVABLE, solution.text.c_str());
  PbSay(report, PB_JSON, solution.json.c_str());
  pb::add_frames(report, solution.frames);
}

void RefereeDraw(const PbCase* c, PbReport* report) {
  const auto [scene, frames] = pb::case_of(c).picture();
  PbSetScene(report, scene.width, scene.height);
  for (const std::string& colour : scene.palette) PbAddColour(report, colour.c_str());
  for (const pb::Scene::Shape& shape : scene.shapes)
    PbAddShape(report, shape.cell, shape.points.data(), shape.points.size() / 2);
  for (std::size_t at = 0; at < scene.borders.size(); at += 4)
    PbAddBorder(report, &scene.borders[at]);
  pb::add_frames(report, frames);
}

void RefereeReview(PbReport* report) {
  if (pb::opened().challenge.review) pb::opened().challenge.review(report);
}
