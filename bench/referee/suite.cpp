#include "referee/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>

#include "referee/board.hpp"
#include "referee/json_form.hpp"
#include "referee/own_list.hpp"
#include "referee/reference.hpp"

namespace pb::referee {
namespace {

using Wall = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::size_t most_in_a_slice = 4096;

std::uint64_t bytes_of(const PbCase& c) {
  return std::max(c.size.extent.case_bytes, c.size.extent.answer_bytes);
}

Batch batch_of(PbList list) {
  for (const std::shared_ptr<PbCase>& c : list.cases) c->lay_out();
  return {{list.cases.begin(), list.cases.end()}};
}

}  // namespace

std::vector<std::string> group_names() {
  return {"edge", "small", "random", "cases", "unwatched", "illegal"};
}

Suite::Suite(const Callbacks& referee) : referee_(referee) {
  RefereeSetup& setup = board().setup;
  suite_ = {.name = setup.suite.c_str(),
            .flags = setup.flags,
            .version = setup.version,
            .samples = 20,
            .buffer_bytes = setup.buffer_bytes,
            .budget = setup.mode.budget_s.value_or(0)};
  if (referee_.open) referee_.open(&suite_);
  board().is_open = true;
  if (!referee_.sample) suite_.samples = 0;
  setup.buffer_bytes = suite_.buffer_bytes;
  if (suite_.slice_cycles == 0 && !setup.mode.is_program) size_by_trial();
  if (setup.mode.runs_cases_singly()) suite_.slice_cycles = 1;
  if (!std::has_single_bit(suite_.slice_cycles)) mistake("slice_cycles is not a power of two");

  traits_.cases_per_cycle = setup.families.size();
  traits_.largest_slice = traits_.cases_per_cycle * suite_.slice_cycles;
  traits_.capacity = {setup.buffer_bytes, setup.buffer_bytes};
  traits_.runs_out = suite_.runs_out != 0;
  traits_.replayed = setup.replayed;
  traits_.reads_many = referee_.read_many && referee_.read;
  std::string name = setup.suite;
  if (name == custom_suite_name) name += fmt::format("-{:016x}", generated({}, 0)->digest());
  traits_.id = fmt::format("{}/{}/{}", setup.challenge, name, suite_.version);
  if (setup.own) {
    adopt(*setup.own);
  } else if (setup.families.size() > 1) {
    for (const FamilySpec& family : setup.families) traits_.families.push_back(family.name);
  }
  if (setup.mode.runs_cases_singly()) traits_.largest_slice = traits_.cases_per_cycle;
  if (setup.mode.is_program) traits_.can_warm_up = traits_.runs_out = false;
  traits_.notes = std::exchange(board().remarks, {});
  traits_.warnings = board().warnings;
}

// How long a case takes to make and to check, with the reference's work if checks need that. The
// first cycle shows most of a package's mistakes before any entry is run.
double Suite::time_for_a_case(std::span<const CasePtr> first_cycle) const {
  const Wall::time_point first = Wall::now();
  for (const CasePtr& c : first_cycle) check_reference(referee_, *c);
  Nanoseconds spent = Wall::now() - first;
  std::size_t count = first_cycle.size();
  if (spent > 200ms && is_reference_needed()) return spent.count() / static_cast<double>(count);

  // Loading the reference is no part of it, so a quick one is timed again.
  const Wall::time_point start = Wall::now();
  spent = {};
  for (count = 0; count == 0 || count % first_cycle.size() != 0 || Wall::now() - start < 20ms;
       ++count) {
    const Wall::time_point before = Wall::now();
    const CasePtr c = generated({0, Purpose::calibration, 1}, count);
    const Wall::time_point made = Wall::now();
    if (has_reference() && !is_reference_needed()) reference_answer(*c);
    const Wall::time_point answered = Wall::now();
    check_reference(referee_, *c);
    spent += (made - before) + (Wall::now() - answered);
  }
  return spent.count() / static_cast<double>(count);
}

// Sizes go by the cases' bytes alone, so that a seed means the same on every machine.
void Suite::size_by_trial() {
  constexpr std::size_t cycles = 4;
  constexpr std::uint64_t most_cases = 65536;
  constexpr std::uint64_t gate_bytes = 32 << 20;
  RefereeSetup& setup = board().setup;
  // Waking threads costs far more than waking one, so they get longer slices.
  const std::uint64_t slice_bytes = (setup.mode.threads > 1 ? 16 : 4) << 20;
  const std::size_t families = setup.families.size();
  std::vector<CasePtr> cases;
  std::vector<std::uint64_t> largest(families);
  std::uint64_t trace_bytes = 0;
  for (std::size_t index = 0; index < cycles * families; ++index) {
    const PbCase& c = *cases.emplace_back(generated({0, Purpose::calibration}, index));
    largest[index % families] = std::max(largest[index % families], bytes_of(c));
    trace_bytes = std::max(trace_bytes, c.size.trace_bytes);
  }
  std::uint64_t cycle_bytes = 0;
  for (const std::uint64_t bytes : largest) cycle_bytes += bytes;
  setup.buffer_bytes = std::max(setup.buffer_bytes, 4 * (cycle_bytes + trace_bytes));
  traits_.referee_ns = time_for_a_case(std::span(cases).first(families));

  const auto fitting = [&](std::uint64_t bytes, std::uint64_t fewest, std::uint64_t most) {
    return static_cast<std::uint32_t>(std::max(fewest, std::min(bytes / cycle_bytes, most)));
  };
  suite_.slice_cycles = std::bit_floor(fitting(slice_bytes, 1, most_cases / families));
  if (suite_.gate_cycles > 0 || setup.own) return;
  suite_.gate_cycles = fitting(gate_bytes, 2, 10);
  suite_.extra_gate_cycles = fitting(gate_bytes, 0, 200);
}

void Suite::adopt(const NamedText& file) {
  constexpr std::size_t most_named = 12;
  std::uint64_t sum = 0;
  std::uint64_t largest = 1;
  for (const std::shared_ptr<PbCase>& c : typed(file).cases) {
    if (!c->source.fits_abi) {
      PbReject("%s:%zu: %s, so it cannot be given to an entry", file.name.c_str(), c->source.line,
               c->source.illegal->c_str());
    }
    c->group = Group::own;
    own_.push_back(c);
    const std::uint64_t digest = c->digest();
    sum += digest;
    largest = std::max(largest, bytes_of(*c));
    if (!c->source.illegal) own_legal_.push_back({digest, c});
  }
  // The order of the file changes neither the workload nor its id.
  std::ranges::stable_sort(own_legal_, {}, &OwnCase::digest);
  const auto same = [](const OwnCase& a, const OwnCase& b) { return a.digest == b.digest; };
  own_legal_.erase(std::unique(own_legal_.begin(), own_legal_.end(), same), own_legal_.end());
  traits_.id = fmt::format("{}/{}/2-{:016x}", board().setup.challenge, own_suite_name, sum);
  traits_.can_be_timed = !own_legal_.empty();
  names_own_cases_ = own_legal_.size() > 1 && own_legal_.size() <= most_named;

  constexpr int tries = 64;
  Random random({});
  traits_.can_warm_up = false;
  for (int i = 0; i < tries && !traits_.can_warm_up && !board().setup.mode.is_program; ++i)
    traits_.can_warm_up = !is_own(*sample({}, random));

  const std::uint64_t room = board().setup.buffer_bytes;
  fit_to_own_list(traits_, own_legal_.size(),
                  std::clamp<std::uint64_t>(room / largest, 1, most_in_a_slice));
  const std::uint64_t needed = std::max(room, traits_.largest_slice * largest);
  traits_.capacity = {needed, needed};
}

CasePtr Suite::generated(const Stream& stream, std::size_t index, Random& random) const {
  const std::vector<FamilySpec>& families = board().setup.families;
  auto c = std::make_shared<PbCase>();
  c->origin = {stream.plain(), index / families.size(),
               static_cast<std::uint32_t>(index % families.size())};
  c->family = &families[c->origin.family];
  c->group = Group::random;
  referee_.generate(c.get(), &random.state());
  c->lay_out();
  if (c->source.illegal) mistake("it made an illegal case, which only RefereeEdgeCases may do");
  return c;
}

CasePtr Suite::generated(const Stream& stream, std::size_t index) const {
  Random random(stream, index);
  return generated(stream, index, random);
}

std::size_t Suite::pool_cycles(std::uint64_t seed) const {
  constexpr std::uint64_t pool_bytes = 128 << 20;
  constexpr std::uint64_t most_cycles = 64;
  std::uint64_t bytes = 1;
  for (std::size_t family = 0; family < board().setup.families.size(); ++family)
    bytes += bytes_of(*pooled(seed, 0, family));
  return std::clamp<std::uint64_t>(pool_bytes / bytes, 1, most_cycles);
}

CasePtr Suite::pooled(std::uint64_t seed, std::size_t cycle, std::size_t family) const {
  if (std::exchange(pool_seed_, seed) != seed) pool_.clear();
  CasePtr& c = pool_[{cycle, family}];
  if (!c) c = generated({seed, Purpose::timed, static_cast<std::uint32_t>(cycle)}, family);
  return c;
}

CasePtr Suite::sample(const Stream& stream, Random& random) const {
  if (suite_.samples == 0) return generated(stream, 0, random);
  auto c = std::make_shared<PbCase>();
  c->group = Group::small;
  c->origin.stream = stream.plain();
  referee_.sample(c.get(), &random.state());
  c->lay_out();
  return c;
}

bool Suite::is_own(const PbCase& c) const {
  return std::ranges::binary_search(own_legal_, c.digest(), {}, &OwnCase::digest);
}

GateCases Suite::gate(std::uint64_t seed) const {
  const Stream stream{seed, Purpose::gate};
  Random random(stream);
  GateCases gate;
  std::vector<CasePtr>& cases = gate.batch.cases;
  const std::size_t families = board().setup.families.size();
  const bool is_pooled = board().setup.mode.is_program && own_.empty();
  std::size_t dealt = 0;
  const auto add_cycles = [&](std::size_t cycles) {
    if (is_pooled) cycles = std::min(cycles, pool_cycles(seed) - dealt);
    for (std::size_t index = 0; index < cycles * families; ++index) {
      cases.push_back(is_pooled ? pooled(seed, dealt + index / families, index % families)
                                : generated(stream, index, random));
    }
    dealt += cycles;
  };

  for (std::uint32_t i = 0; i < suite_.samples; ++i) cases.push_back(sample(stream, random));
  PbList edges;
  if (referee_.edge_cases) referee_.edge_cases(&edges, &random.state());
  for (const std::shared_ptr<PbCase>& c : edges.cases) {
    c->lay_out();
    if (c->source.illegal) c->group = Group::illegal;
    if (c->source.fits_abi) cases.push_back(c);
  }
  add_cycles(is_pooled ? std::max(suite_.gate_cycles, 2U) : suite_.gate_cycles);
  cases.insert(cases.end(), own_.begin(), own_.end());
  // State left over from one kind of case shows on the next. The first stays where it is.
  if (!cases.empty()) random.shuffle(std::span(cases).subspan(1));
  gate.required = cases.size();
  add_cycles(suite_.extra_gate_cycles);

  for (const CasePtr& c : cases) {
    gate.steps.push_back({static_cast<std::size_t>(c->group),
                          c->group == Group::unwatched ? CheckMode::timed : CheckMode::watched});
  }
  return gate;
}

Batch Suite::draw(const Stream& stream, Range range) const {
  Batch batch{.cases_per_cycle = traits_.cases_per_cycle};
  batch.cases.reserve(range.count);
  if (own_.empty()) {
    batch.is_clocked = !traits_.families.empty();
    const bool is_pooled = board().setup.mode.is_program && stream.purpose != Purpose::showcase;
    for (std::size_t index = range.first; index < range.end(); ++index) {
      batch.cases.push_back(is_pooled ? pooled(stream.seed, stream.round % pool_cycles(stream.seed),
                                               index % traits_.cases_per_cycle)
                                      : generated(stream, index));
    }
  } else if (takes_own_cases(stream)) {
    batch.is_clocked = names_own_cases_;
    for (const std::size_t place : own_places(traits_, own_legal_.size(), stream, range))
      batch.cases.push_back(own_legal_[place].c);
  } else {
    for (std::size_t index = range.first; index < range.end(); ++index) {
      Random random(stream, index);
      CasePtr& c = batch.cases.emplace_back(sample(stream, random));
      while (traits_.can_warm_up && is_own(*c)) c = sample(stream, random);
    }
  }
  if (stream.purpose == Purpose::showcase) return batch;
  for (const CasePtr& c : batch.cases) prepare_to_check(referee_, *c);
  return batch;
}

Batch Suite::showcase(std::uint64_t seed) const {
  const Stream stream{seed, Purpose::showcase};
  if (suite_.samples == 0 && board().setup.mode.is_program)
    return {{own_.empty() ? pooled(seed, 0, 0) : own_.front()}};
  if (suite_.samples == 0) return {{generated(stream, traits_.largest_slice - 1)}};
  Random random(stream);
  return {{sample(stream, random)}};
}

bool Suite::can_read(const PbCase& c) const {
  return referee_.read ? static_cast<bool>(referee_.write)
                       : !referee_.write && !c.attached && !c.pointers;
}

PbList Suite::typed(const NamedText& file) const {
  PbList list;
  if (referee_.read) {
    referee_.read(&list, file.name.c_str(), file.text.c_str(), file.text.size());
  } else if (board().setup.mode.is_program) {
    PbCase* const c = PbNewCase(&list);
    c->source.line = 1;
    c->is_bare_input = true;
    std::fwrite(file.text.data(), 1, file.text.size(), PbOpenInput(c));
  } else {
    const CasePtr model = generated({}, 0);
    if (!can_read(*model)) {
      PbReject("%s cannot read cases, since its referee has no RefereeRead",
               board().setup.challenge.c_str());
    }
    read_json_cases(file, *model, list);
  }
  if (list.cases.empty() && file.first_line == 1)
    PbReject("%s has no puzzle in it", file.name.c_str());
  for (const std::shared_ptr<PbCase>& c : list.cases) {
    c->is_typed = true;
    c->lay_out();
  }
  return list;
}

Batch Suite::read(const NamedText& file) const {
  const PbList list = typed(file);
  return {{list.cases.begin(), list.cases.end()}};
}

Batch Suite::simpler(const PbCase& c) const {
  if (referee_.shrink) {
    PbList list;
    referee_.shrink(&c, &list);
    return batch_of(std::move(list));
  }
  if (c.file) return {};
  constexpr std::size_t tries = 64;
  Batch batch;
  const Wall::time_point start = Wall::now();
  for (std::size_t index = 0; index < tries && Wall::now() - start < 200ms; ++index) {
    CasePtr other = generated({c.digest(), Purpose::shrink}, index);
    if (bytes_of(*other) < bytes_of(c)) batch.cases.push_back(std::move(other));
  }
  std::ranges::stable_sort(batch.cases, {}, [](const CasePtr& each) { return bytes_of(*each); });
  return batch;
}

}  // namespace pb::referee
