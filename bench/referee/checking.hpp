#pragma once

#include "referee/callbacks.hpp"

namespace pb::referee {

using CasePtr = std::shared_ptr<const PbCase>;

// Cases that are run together.
struct Batch {
  std::vector<CasePtr> cases;
  bool is_clocked = false;  // its families' times are told apart
  std::size_t cases_per_cycle = 1;
};

CheckResult check_answers(const Callbacks& referee, const Batch& batch, Range range, CheckMode mode,
                          const Answers& answers);

// The answer that starts at `bytes`, which hold the whole of it. If it was watched, the rest of
// them are its trace.
PbAnswer answer_at(const PbCase& c, CheckMode mode, const Answers& answers);

// If the case has pointers, moves the answer into `room` and brings them back.
std::optional<Fault> make_readable(const PbCase& c, PbAnswer& answer, std::vector<std::byte>& room);

// Runs any reference on the case. It is the package's mistake if its answer is refused.
void check_reference(const Callbacks& referee, const PbCase& c);

// Does the reference's work now, if checks need it. It must not fall between an entry's warm-up and
// its slice.
void prepare_to_check(const Callbacks& referee, const PbCase& c);

}  // namespace pb::referee
