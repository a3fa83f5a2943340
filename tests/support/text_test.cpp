#include "support/text.hpp"

#include "harness/bench.hpp"
#include "harness/property.hpp"
#include "support/units.hpp"

namespace pb::test {
namespace {

TEST(Text, BadBytesAndControlsAreSpeltOut) {
  EXPECT_EQ(valid_utf8("caf\xe9 é \xed\xa0\x80 \xc0\xaf"), R"(caf\xe9 é \xed\xa0\x80 \xc0\xaf)");
  EXPECT_EQ(printable("\x1b[2J\n" + to_utf8(0x202e) + to_utf8(0x9b)), R"(\x1b[2J\n\u202e\u009b)");
  EXPECT_EQ(loggable("  ::error::x ##[group]"), R"(  \x3a:error::x #\x23[group])");
}

TEST(Text, WidthsCountColumns) {
  EXPECT_EQ(display_width("µs 日本"), 7);
  EXPECT_EQ(shortened("éééé", 4), "éééé");
  EXPECT_EQ(shortened("ééééé", 4), "ééé…");
}

TEST(Text, AQuotedWordReachesTheProgramUnchanged) {
  for (const std::string word :
       {"plain.so", "", "R U'", "it's $(here)", "a\nb\xff", "`x`!", "*", "~"}) {
    EXPECT_EQ(shell("printf %s " + shell_quoted(word)).out, word);
  }
}

TEST(TextProperty, AnyBytesBecomePrintableInOneStep) {
  check_property([](const std::string& bytes) {
    const std::string once = printable(bytes);
    RC_ASSERT(printable(once) == once);
    RC_ASSERT(Json::parse(Json(once).dump()) == once);
  });
}

TEST(Units, KeepThreeDigitsAcrossTheirBoundaries) {
  EXPECT_EQ(format_time(Nanoseconds(999.4)), "999 ns");
  EXPECT_EQ(format_time(Nanoseconds(999.6)), "1.00 µs");
  EXPECT_EQ(format_time(Seconds(4000)), "4,000 s");
  EXPECT_EQ(format_bytes(1536), "1.50 KiB");
  EXPECT_EQ(format_count(1'234'567), "1,234,567");
}

}  // namespace
}  // namespace pb::test
