#include "record/json.hpp"

#include "harness/bench.hpp"
#include "harness/property.hpp"
#include "harness/records.hpp"
#include "report/renderers.hpp"
#include "report/terminal.hpp"
#include "support/errors.hpp"

namespace pb::test {
namespace {

// Never remake this file: it stands for every record that has been stored in format 1.
const std::string format_1 = PB_SOURCE_DIR "/tests/record/format-1.json";

std::string error_in(const std::string& text) {
  try {
    from_json(text, "r.json");
    return "no error";
  } catch (const UsageError& error) {
    return error.what();
  }
}

std::string render_all(const Record& record) {
  std::string all = to_html(record, {&record, 1}) + to_markdown(record) + to_csv(record) +
                    to_junit(record) + to_gbench(record) + to_action(record) + to_json(record);
  for (const Board& board : record.boards) all += terminal_board(board, true);
  return all;
}

TEST(StoredRecords, FormatOneOpensWhole) {
  const Json stored = checked_record(read(format_1)).flatten();
  const Json again = checked_record(to_json(read_record(format_1))).flatten();
  ASSERT_GT(stored.size(), 1000);
  for (const auto& [pointer, value] : stored.items())
    ASSERT_EQ(again.value(pointer, Json("lost")), value) << pointer;
}

TEST(StoredRecords, ThePublishedLeaderboardFitsTheSchema) {
  EXPECT_FALSE(checked_record(read(PB_SOURCE_DIR "/results/leaderboard.json"))["boards"].empty());
}

TEST(StoredRecords, AnyTextAndAnyNumberGiveValidJson) {
  Record record = hostile_record();
  record.boards[0].entries[0].speedup = std::nan("");
  record.boards[0].entries[0].figures["moves"] = HUGE_VAL;
  const Json entry = checked_record(to_json(record))["boards"][0]["entries"][0];
  EXPECT_EQ(entry["speedup"], nullptr);
  EXPECT_EQ(entry["moves_per_case"], nullptr);
  EXPECT_EQ(to_json(from_json(to_json(record), "r")), to_json(record));
}

TEST(StoredRecords, UnknownKeysNotesAndChallengesArePassedOver) {
  const Record record =
      from_json(R"({"format": 1, "machine": {}, "sandbox": {}, "novel": [1], "boards": [
      {"challenge": "novel", "suite": "s", "workload": "w", "clock": "solve", "rounds": 60.0, "novel": {},
       "entries": [{"name": "a", "verdict": "pass", "notes": ["novel"], "rank": [1, 1], "ns_per_case": 812.4, "samples": []}]}]})",
                "r");
  EXPECT_THAT(render_all(record), HasSubstr("812 ns"));
  EXPECT_THAT(render_all(record), Not(HasSubstr("not confined")));
}

TEST(StoredRecords, DamageIsNamed) {
  const std::string good = read(format_1);
  const auto changed = [&](const char* pointer, const Json& value) {
    Json record = Json::parse(good);
    record[Json::json_pointer(pointer)] = value;
    return record.dump();
  };
  const std::vector<std::pair<std::string, const char*>> damage{
      {"", "r.json is empty"},
      {good.substr(0, good.size() / 2), "r.json is damaged, or is not JSON: parse error at line"},
      {"[]", "not a results record"},
      {std::string(100'000, '['), "nested too deep"},
      {changed("/format", 2), "format 2, which is newer than this release's format 1: upgrade"},
      {changed("/format", "1"), "format should be a number"},
      {R"({"format": 1})", "boards is missing"},
      {changed("/boards/0/entries/1/rank", "first"), "boards[0].entries[1].rank should be a pair"},
      {changed("/boards/0/entries/0/ns_per_case", -1), "ns_per_case should be from 0"},
      {changed("/boards/0/entries/0/verdict", "splendid"),
       "'splendid', which this release does not know"},
      {changed("/boards/0/entries/0/samples/0/cases", 0), "samples[0] has no cases"},
      {changed("/boards/0/entries/0/showcase/scene", 7), "names a scene"},
      {changed("/boards/0/scenes/0/palette/0", "url(x)"), "not #rrggbb"},
      {changed("/boards/0/entries/1/name", Json::parse(good)["boards"][0]["entries"][0]["name"]),
       "two entries called"},
  };
  for (const auto& [text, message] : damage) EXPECT_THAT(error_in(text), HasSubstr(message));
}

TEST(StoredRecordsProperty, ADamagedRecordIsRefusedOrRenders) {
  Json good = Json::parse(read(format_1));
  good["boards"][0]["scenes"][0]["shapes"] = Json::array();
  for (Json& entry : good["boards"][0]["entries"]) entry["showcase"] = nullptr;
  Words pointers;
  const Json flat = good.flatten();
  for (const auto& item : flat.items()) pointers.push_back(item.key());
  const Json values{nullptr, 0, 1e29, 1e-300, 4e9, "", true, Json::array(), Json::object()};

  check_property([&](std::uint32_t place, std::uint8_t value) {
    Json record = good;
    record[Json::json_pointer(pointers[place % pointers.size()])] = values[value % values.size()];
    const std::string error = error_in(record.dump());
    if (error == "no error") {
      RC_ASSERT(!render_all(from_json(record.dump(), "r")).empty());
    } else {
      RC_ASSERT(error.starts_with("r.json is"));
    }
  });
}

}  // namespace
}  // namespace pb::test
