#include "judge/launching/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "judge/launching/machine.hpp"

namespace pb::test {
namespace {

// A child that still ran could be stopped by its last reply after the next command had woken it.
TEST(Child, IsAtRestOnceItIsToStopAtEachReply) {
  const Descriptor channel(open("/dev/null", O_RDONLY | O_CLOEXEC));
  Child child({{"/bin/sh", "-c", "while :; do :; done"}, {}}, channel);
  child.stop_at_each_reply();
  EXPECT_THAT(read_system_file(fmt::format("/proc/{}/status", child.pid())),
              testing::HasSubstr("State:\tT"));
}

}  // namespace
}  // namespace pb::test
