#include "referee/service.hpp"

#include <fmt/format.h>
#include <puzzlebench/driver.h>

#include <tuple>

#include "referee/board.hpp"
#include "referee/json_form.hpp"
#include "referee/reference.hpp"
#include "referee/report.hpp"
#include "support/text.hpp"

namespace pb::referee {
namespace {

template <typename Result, typename... Parameters>
void perform(Service& service, Result (Service::*member)(Parameters...), MessageReader& request,
             MessageWriter& reply) {
  std::tuple<std::decay_t<Parameters>...> arguments;
  std::apply(
      [&](auto&... each) {
        request(each...);
        reply((service.*member)(std::move(each)...));
      },
      arguments);
}

std::string description_of(const PbCase& c) {
  if (c.is_typed) return "one of your own cases";
  if (c.family == nullptr) return c.group == Group::small ? "a small case" : "an edge case";
  return "a case of the family " + c.family->name;
}

void check_driver(runner::Module& driver) {
  if (driver.symbol("DriverOpen") == nullptr || driver.symbol("DriverRun") == nullptr)
    mistake("it lacks DriverOpen or DriverRun, which PB_DRIVER defines");
  for (const std::string& name : board().setup.provided) {
    if (driver.symbol(name.c_str()) == nullptr)
      mistake(fmt::format("it does not export {}: define it with PB_EXPORT before it", name));
  }
}

// A long one is shown through its seed, and `bench generate` copies the file itself.
CaseText input_as_text(const PbCase& c, bool can_be_read) {
  constexpr std::size_t longest = 64 << 10;
  const std::string about =
      fmt::format("{}, of {}", description_of(c), format_bytes(c.file->size()));
  if (c.file->size() > longest) return {.about = about, .can_be_read = false};
  const std::string text(c.file->text());
  return {.puzzle = text,
          .about = about,
          .can_be_read =
              can_be_read && valid_utf8(text) == text && text.find('\0') == std::string::npos};
}

}  // namespace

int Service::answer(MessageReader& request, Descriptor file, MessageWriter& reply) {
  file_ = std::move(file);
  start_task("the release of a case");
  for (const std::uint64_t id : request.next<std::vector<std::uint64_t>>()) batches_.erase(id);
  for (const std::uint64_t id : request.next<std::vector<std::uint64_t>>()) memories_.erase(id);
  dispatch(request, reply);
  return std::exchange(file_to_send_, -1);
}

void Service::dispatch(MessageReader& request, MessageWriter& reply) {
  const auto with = [&](auto member) { perform(*this, member, request, reply); };
  // clang-format off
  switch (request.next<Request>()) {
    case Request::open: return with(&Service::open);
    case Request::gate: return with(&Service::gate);
    case Request::draw: return with(&Service::draw);
    case Request::showcase: return with(&Service::showcase);
    case Request::read: return with(&Service::read);
    case Request::read_many: return with(&Service::read_many);
    case Request::notes: return with(&Service::notes);
    case Request::scores: return with(&Service::scores);
    case Request::map: return with(&Service::map);
    case Request::write: return with(&Service::write);
    case Request::stage: return with(&Service::stage);
    case Request::input: return with(&Service::input);
    case Request::lacks_reference: return with(&Service::lacks_reference);
    case Request::set_reference: return with(&Service::set_reference);
    case Request::check: return with(&Service::check);
    case Request::check_each: return with(&Service::check_each);
    case Request::text: return with(&Service::text);
    case Request::picture: return with(&Service::picture);
    case Request::solution: return with(&Service::solution);
    case Request::simpler: return with(&Service::simpler);
    case Request::try_reference: return with(&Service::try_reference);
    case Request::answer_parts: return with(&Service::answer_parts);
    case Request::digests: return with(&Service::digests);
  }
  // clang-format on
}

Workload::Traits Service::open(RefereeSetup setup) {
  const std::vector<std::string>& libraries = (board().setup = std::move(setup)).libraries;
  note_libraries(libraries);
  if (!board().setup.mode.is_program)
    check_driver(load_library(libraries[driver_part], "its driver"));
  referee_.emplace(Callbacks{load_library(libraries[referee_part], "its referee")});
  if (!referee_->generate) mistake("it has no RefereeGenerate");
  if (!referee_->check && !has_reference())
    mistake("it has no RefereeCheck, and the package has no reference to compare answers with");
  if (board().setup.has_scored_suite != static_cast<bool>(referee_->score))
    mistake(
        "a scored challenge needs both RefereeScore and a [score] in challenge.toml, and this has "
        "only one");
  board().has_checker = static_cast<bool>(referee_->check);
  return suite_.emplace(*referee_).traits();
}

GateReply Service::gate(std::uint64_t seed) {
  GateCases gate = suite_->gate(seed);
  return {keep(std::move(gate.batch)), group_names(), std::move(gate.steps), gate.required};
}

BatchHandle Service::draw(Stream stream, Range range) { return keep(suite_->draw(stream, range)); }

BatchHandle Service::showcase(std::uint64_t seed) { return keep(suite_->showcase(seed)); }

ReadReply Service::read(const NamedText& file) {
  board().first_line = file.first_line;
  Batch batch = suite_->read(file);
  ReadReply reply{.notes = std::exchange(board().remarks, {})};
  for (const CasePtr& c : batch.cases) reply.sources.push_back(c->source);
  reply.batch = keep(std::move(batch));
  return reply;
}

ReadReply Service::read_many(const NamedText& lines) {
  board().first_line = lines.first_line;
  const auto c = std::make_shared<PbCase>();
  const std::size_t bytes = referee_->read_many(c.get(), lines.text.c_str(), lines.text.size());
  if (bytes == 0) return {keep({})};
  if (bytes > lines.text.size()) mistake("it reported reading more text than it was given");
  c->is_typed = true;
  c->lay_out();
  return {keep({{c}}), {{lines.first_line}}, std::exchange(board().remarks, {}), bytes};
}

std::map<std::string, std::string> Service::notes(const std::map<std::string, double>& figures) {
  PbReport report;
  for (const auto& [key, value] : figures) report.figures[key].add(value);
  if (referee_->review) referee_->review(&report);
  return report.notes;
}

std::vector<double> Service::scores(const std::vector<Performance>& all) {
  std::vector<double> found;
  for (const Performance& each : all) {
    const PbReport report{.figures = each.figures, .needs_figures = true};
    const double score = found.emplace_back(referee_->score(&report, each.ns_per_case));
    if (!(score >= 0 && score < 1e29))
      mistake(fmt::format("it returned {}, but a score must be at least 0 and below 1e29", score));
  }
  return found;
}

bool Service::map(std::uint64_t memory, std::uint64_t bytes) {
  memories_[memory] = map_shared(std::exchange(file_, {}).get(), bytes);
  return true;
}

wire::Handling Service::write(std::uint64_t batch, Range range, CheckMode mode,
                              std::uint64_t memory, std::uint64_t cases_at) {
  const Batch& all = batches_.at(batch);
  const std::span cases = std::span(all.cases).subspan(range.first, range.count);
  // A driver that crashes then does so here, and not beside an entry.
  for (const CasePtr& c : cases) prepare_to_check(*referee_, *c);
  std::byte* const start = memories_.at(memory).get();
  const auto address = load<std::uint64_t>(start + offsetof(wire::Status, address));
  std::uint64_t record = cases_at;
  std::uint64_t answer = wire::MemoryLayout::answers_at;
  for (const CasePtr& c : cases) {
    c->write(start + record, start + answer, {address + record, address + answer});
    record += c->size.extent.case_bytes;
    answer += c->size.extent.answer_bytes;
  }
  if (mode == CheckMode::watched) return {PB_WATCHED, cases.front()->guarded_bytes()};
  return {all.is_clocked ? std::uint32_t{PB_CLOCKED} : 0};
}

std::vector<wire::Handling> Service::stage(std::uint64_t batch, Range range, std::uint64_t memory) {
  std::vector<wire::Handling> handlings;
  std::byte* record = memories_.at(memory).get();
  for (const CasePtr& c : std::span(batches_.at(batch).cases).subspan(range.first, range.count)) {
    if (c->pointers) return {};
    prepare_to_check(*referee_, *c);
    c->write(record, record + c->size.extent.case_bytes, {});
    record += c->size.extent.case_bytes + c->size.extent.answer_bytes;
    handlings.push_back({PB_WATCHED, c->guarded_bytes()});
  }
  return handlings;
}

bool Service::input(std::uint64_t batch, std::size_t index) {
  file_to_send_ = case_in(batch, index).file->descriptor();
  return true;
}

bool Service::lacks_reference(std::uint64_t batch, std::size_t index) {
  return has_reference() && !case_in(batch, index).reference;
}

bool Service::set_reference(std::uint64_t batch, std::size_t index, AnswersAt answers) {
  keep_reference_output(case_in(batch, index), found(answers).bytes);
  return try_reference(batch, index);
}

CheckResult Service::check(std::uint64_t batch, Range range, CheckMode mode, AnswersAt answers) {
  return check_answers(*referee_, batches_.at(batch), range, mode, found(answers));
}

std::optional<Fault> Service::check_each(std::uint64_t batch, std::size_t first,
                                         const std::vector<std::uint64_t>& lengths,
                                         AnswersAt answers) {
  const Answers all = found(answers);
  std::size_t at = 0;
  for (const std::uint64_t length : lengths) {
    CheckResult checked =
        check_answers(*referee_, batches_.at(batch), {first++, 1}, CheckMode::watched,
                      {all.bytes.subspan(at, length), all.ns_per_tick});
    if (checked.fault) return std::move(checked.fault);
    at += padded_answer(length);
  }
  return std::nullopt;
}

CaseText Service::text(std::uint64_t batch, std::size_t index) {
  const PbCase& c = case_in(batch, index);
  if (!referee_->write && c.file) return input_as_text(c, suite_->can_read(c));
  if (!referee_->write) return {case_as_json(c), description_of(c), "", "", suite_->can_read(c)};
  PbReport report{.texts = {{PB_ABOUT, description_of(c)}}};
  referee_->write(&c, &report);
  std::map<PbPart, std::string>& texts = report.texts;
  return {std::move(texts[PB_TEXT]), texts[PB_ABOUT], std::move(texts[PB_ONE_LINE]),
          texts[PB_OPTIONS], suite_->can_read(c)};
}

Picture Service::picture(std::uint64_t batch, std::size_t index) {
  PbReport report;
  if (referee_->draw) referee_->draw(&case_in(batch, index), &report);
  return std::move(report.picture);
}

Solution Service::solution(std::uint64_t batch, std::size_t index, AnswersAt answers) {
  const PbCase& c = case_in(batch, index);
  PbAnswer answer = answer_at(c, CheckMode::watched, found(answers));
  std::vector<std::byte> copy;
  make_readable(c, answer, copy);
  if (!referee_->explain) return answer_as_json(c, answer);
  PbReport report{.texts = {{PB_JSON, "{}"}}};
  referee_->explain(&c, &answer, &report);
  const bool exists = !report.texts.contains(PB_UNSOLVABLE);
  return {exists, std::move(report.texts[exists ? PB_TEXT : PB_UNSOLVABLE]),
          std::move(report.texts[PB_JSON]), std::move(report.picture.frames)};
}

BatchHandle Service::simpler(std::uint64_t batch, std::size_t index) {
  return keep(suite_->simpler(case_in(batch, index)));
}

// The user's own cases may be too hard for the reference.
bool Service::try_reference(std::uint64_t batch, std::size_t index) {
  if (const PbCase& c = case_in(batch, index); !c.is_typed) check_reference(*referee_, c);
  return true;
}

std::vector<Argument> Service::answer_parts(std::uint64_t batch, std::size_t index) {
  return case_in(batch, index).answer_parts();
}

std::vector<std::uint64_t> Service::digests(std::uint64_t batch) {
  std::vector<std::uint64_t> all;
  for (const CasePtr& c : batches_.at(batch).cases) all.push_back(c->digest());
  return all;
}

BatchHandle Service::keep(Batch batch) {
  BatchHandle handle{++batches_made_};
  handle.sizes.reserve(batch.cases.size());
  for (const CasePtr& c : batch.cases) handle.sizes.push_back(c->size);
  batches_.emplace(handle.id, std::move(batch));
  return handle;
}

const PbCase& Service::case_in(std::uint64_t batch, std::size_t index) const {
  return *batches_.at(batch).cases.at(index);
}

Answers Service::found(const AnswersAt& answers) const {
  return {{memories_.at(answers.memory).get(), answers.bytes}, answers.ns_per_tick};
}

}  // namespace pb::referee
