#pragma once

// What the judge and a referee's process tell each other.
//
// They share a socket and a RefereeStatus. Each message is its length in 8 bytes, and then its
// values. A request has the batches and memories that the judge is done with, a Request, and that
// request's arguments. A reply has any rejection of the user's input, and else the result.
//
// The referee writes cases straight into the memory of the runner that is to answer them, so that
// they are in the cache as the entry starts. It checks a copy of the answers, which the judge makes
// before it reads the runner's clock.

#include <array>
#include <cmath>

#include "workload/archive.hpp"
#include "workload/workload.hpp"

namespace pb {

constexpr int referee_socket_fd = 3;
constexpr int referee_status_fd = 4;

// The suites that no manifest lists: the user's own cases, and one that settings describe.
constexpr std::string_view own_suite_name = "cases";
constexpr std::string_view custom_suite_name = "custom";

// Each is answered by the member of that name in referee/service.hpp.
enum class Request : std::uint8_t {
  open,
  gate,
  draw,
  showcase,
  read,
  read_many,
  notes,
  scores,
  map,  // a descriptor comes with it
  write,
  stage,
  input,  // a descriptor comes back
  lacks_reference,
  set_reference,
  check,
  check_each,
  text,
  picture,
  solution,
  simpler,
  try_reference,
  answer_parts,
  digests,
};

// The room that one of several answers takes, so that the next is aligned for any type.
constexpr std::size_t padded_answer(std::size_t bytes) { return (bytes + 63) / 64 * 64; }

// The libraries of a package.
enum Part : std::uint8_t { referee_part, driver_part, reference_part, part_count };

// What the judge can see of a referee at any time, and after its death.
struct RefereeStatus {
  struct Place {
    std::uint64_t part;
    std::uint64_t offset;
  };

  volatile std::uint64_t steps;  // it grows with each case, so a long batch is not a hang
  std::array<char, 64> task;     // "RefereeGenerate"
  std::array<char, 1024> mistake;
  std::int64_t forbidden_call;
  std::int64_t last_error;  // errno
  std::uint64_t depth;
  std::array<Place, 16> stack;  // the innermost first
};

struct FamilySpec {
  std::string name;
  std::map<std::string, double> parameters;
};

// Two reals are alike if they differ by no more than `absolute` plus `relative` of the right one.
struct Tolerance {
  double absolute = 0;
  double relative = 0;

  [[nodiscard]] bool allows(double given, double right) const {
    return given == right || (std::isfinite(right) &&
                              std::abs(given - right) <= absolute + relative * std::abs(right));
  }
};

struct RefereeSetup {
  std::vector<std::string> libraries;  // by Part; only the referee's is never empty
  std::string reference_functions;     // as a runner takes them
  std::vector<std::string> provided;   // by the driver, for entries to call
  RunMode mode;
  bool compares_tokens = false;  // of a program's output, and not its bytes
  bool is_scored = false;
  bool has_scored_suite = false;  // this one, or another of its package
  std::uint64_t input_room = 0;   // for all the programs' inputs together
  std::string challenge;
  std::string suite;
  std::uint32_t version = 1;
  std::uint32_t flags = 0;
  std::uint64_t buffer_bytes = 0;
  std::vector<FamilySpec> families;
  Tolerance tolerance;
  bool replayed = false;
  std::map<std::string, std::string> settings;
  std::map<std::string, std::string> setting_files;
  std::optional<NamedText> own;
};

struct CaseSize {
  wire::Extent extent;
  std::uint64_t trace_bytes = 0;
};

// Cases that the referee keeps until the judge is done with them.
struct BatchHandle {
  std::uint64_t id = 0;
  std::vector<CaseSize> sizes;
};

struct GateReply {
  BatchHandle batch;
  std::vector<std::string> groups;
  std::vector<Gate::Step> steps;
  std::size_t required = 0;
};

struct ReadReply {
  BatchHandle batch;
  std::vector<CaseSource> sources;
  std::vector<std::string> notes;
  std::size_t bytes = 0;
};

// Where the judge has put its copy of some answers.
struct AnswersAt {
  std::uint64_t memory = 0;
  std::uint64_t bytes = 0;
  double ns_per_tick = 1;
};

// clang-format off
namespace wire {
void fields(auto& a, Extent& v) { a(v.case_bytes, v.answer_bytes); }
void fields(auto& a, Handling& v) { a(v.flags, v.guarded_bytes); }
}  // namespace wire
void fields(auto& a, Range& v) { a(v.first, v.count); }
void fields(auto& a, Stream& v) { a(v.seed, v.purpose, v.round, v.pass); }
void fields(auto& a, Mean& v) { a(v.sum, v.count); }
void fields(auto& a, Warning& v) { a(v.code, v.message); }
void fields(auto& a, NamedText& v) { a(v.name, v.text, v.first_line); }
void fields(auto& a, Frame& v) { a(v.caption, v.fills, v.labels); }
void fields(auto& a, Scene::Shape& v) { a(v.cell, v.points); }
void fields(auto& a, Scene& v) { a(v.width, v.height, v.palette, v.shapes, v.borders); }
void fields(auto& a, Picture& v) { a(v.scene, v.frames); }
void fields(auto& a, Fault& v) { a(v.verdict, v.detail, v.happened, v.expected, v.index, v.frames); }
void fields(auto& a, CheckResult& v) {
  a(v.fault, v.own_clock_ns, v.fingerprints, v.family_ns, v.figures, v.figure_marks);
}
void fields(auto& a, Performance& v) { a(v.figures, v.ns_per_case); }
void fields(auto& a, RunMode& v) { a(v.is_program, v.threads, v.budget_s); }
void fields(auto& a, CaseText& v) { a(v.puzzle, v.about, v.one_line, v.options, v.can_be_read); }
void fields(auto& a, Solution& v) { a(v.exists, v.text, v.json, v.frames); }
void fields(auto& a, CaseSource& v) { a(v.line, v.illegal, v.fits_abi); }
void fields(auto& a, Argument& v) { a(v.name, v.kind, v.type, v.count, v.word); }
void fields(auto& a, Gate::Step& v) { a(v.group, v.mode); }
void fields(auto& a, Workload::Traits& v) {
  a(v.id, v.cases_per_cycle, v.families, v.largest_slice, v.capacity, v.referee_ns, v.runs_out,
    v.most_passes, v.can_warm_up, v.replayed, v.can_be_timed, v.reads_many, v.notes, v.warnings);
}
void fields(auto& a, FamilySpec& v) { a(v.name, v.parameters); }
void fields(auto& a, Tolerance& v) { a(v.absolute, v.relative); }
void fields(auto& a, RefereeSetup& v) {
  a(v.libraries, v.reference_functions, v.provided, v.mode, v.compares_tokens, v.is_scored,
    v.has_scored_suite, v.input_room, v.challenge, v.suite, v.version, v.flags, v.buffer_bytes,
    v.families, v.tolerance, v.replayed, v.settings, v.setting_files, v.own);
}
void fields(auto& a, CaseSize& v) { a(v.extent, v.trace_bytes); }
void fields(auto& a, BatchHandle& v) { a(v.id, v.sizes); }
void fields(auto& a, GateReply& v) { a(v.batch, v.groups, v.steps, v.required); }
void fields(auto& a, ReadReply& v) { a(v.batch, v.sources, v.notes, v.bytes); }
void fields(auto& a, AnswersAt& v) { a(v.memory, v.bytes, v.ns_per_tick); }
// clang-format on

}  // namespace pb
