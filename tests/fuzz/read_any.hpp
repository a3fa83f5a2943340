#pragma once

#include "challenges/challenge.hpp"
#include "support/errors.hpp"

namespace pb::test {

// Does to any bytes what `bench solve` does before it starts an entry. They may be refused, but
// nothing else may go wrong.
inline void read_any(const Challenge& challenge, std::string_view bytes) {
  Puzzles puzzles;
  try {
    puzzles = challenge.read(TextFile::decode("f", bytes), {});
  } catch (const UsageError&) {
    return;
  }
  for (std::size_t i = 0; i < puzzles.sources.size(); ++i) {
    if (!puzzles.sources[i].fits_abi) continue;
    const wire::Extent extent = puzzles.cases->extent({i, 1}, Scrutiny::timed);
    if (extent.case_bytes + extent.answer_bytes > 1 << 16) continue;
    std::vector<std::byte> cases(extent.case_bytes);
    std::vector<std::byte> answers(extent.answer_bytes);
    puzzles.cases->write({i, 1}, Scrutiny::timed, cases, answers);
    static_cast<void>(puzzles.cases->text(i));
    static_cast<void>(puzzles.cases->picture(i));
  }
}

}  // namespace pb::test
