// For libFuzzer; scripts/fuzz builds and runs it. PB_FUZZ_CHALLENGE names the reader. It does to
// any bytes what `bench solve` does before it starts an entry, but with the referee in this
// process.

#include <cstdlib>

#include "package/registry.hpp"
#include "referee/board.hpp"
#include "referee/report.hpp"
#include "referee/suite.hpp"
#include "support/errors.hpp"
#include "support/text_file.hpp"

namespace pb::referee {
namespace {

const Callbacks& fuzzed_referee() {
  const char* const name = std::getenv("PB_FUZZ_CHALLENGE");
  const Package& package = package_named(name != nullptr ? name : "");
  board().setup = {.libraries = {package.folder() / "referee.so", "", ""},
                   .suite = package.suite("").name};
  for (const Setting& setting : package.manifest().settings) {
    if (setting.default_value) board().setup.settings[setting.name] = *setting.default_value;
  }
  board().reject = [](const std::string& why) { throw UsageError(why); };
  static const Callbacks callbacks{load_library(board().setup.libraries.front(), "referee")};
  return callbacks;
}

}  // namespace
}  // namespace pb::referee

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const pb::referee::Callbacks& referee = pb::referee::fuzzed_referee();
  static const pb::referee::Suite suite(referee);
  pb::referee::board().remarks.clear();
  try {
    const std::string text = pb::as_utf8("f", {reinterpret_cast<const char*>(data), size});
    for (const pb::referee::CasePtr& c : suite.read({"f", text}).cases) {
      if (!c->source.fits_abi || c->size.extent.answer_bytes > 1 << 16) continue;
      PbReport report;
      referee.write(c.get(), &report);
      referee.draw(c.get(), &report);
    }
  } catch (const pb::UsageError&) {
    return 0;
  }
  return 0;
}
