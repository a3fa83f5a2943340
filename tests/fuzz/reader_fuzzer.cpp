// For libFuzzer; scripts/fuzz builds and runs it. PB_FUZZ_CHALLENGE names the reader.

#include <cstdlib>

#include "read_any.hpp"
#include "registry/registry.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("PB_FUZZ_CHALLENGE");
  static const pb::Challenge& challenge = pb::challenge_named(name != nullptr ? name : "");
  pb::test::read_any(challenge, {reinterpret_cast<const char*>(data), size});
  return 0;
}
