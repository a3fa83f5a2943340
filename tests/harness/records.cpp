#include "harness/records.hpp"

#include <algorithm>

#include "challenges/cube/referee/drawing.hpp"
#include "judge/ranking/rank_board.hpp"
#include "scramblers/cube/scramble.hpp"
#include "support/text.hpp"

namespace pb::test {
namespace {

Picture solve_of(std::size_t moves) {
  Random random({moves});
  std::vector<cube::Turn> turns = cube::random_scramble(random, moves);
  const cube::Cube start = cube::turned(cube::solved, turns);
  std::reverse(turns.begin(), turns.end());
  for (cube::Turn& turn : turns) turn = turn.inverse();
  return {cube::scene(), cube::frames_of(start, turns, moves)};
}

}  // namespace

const std::vector<std::string>& hostile_texts() {
  static const std::vector<std::string> texts{"</script><script>window.attacked=1</script>",
                                              "<img src=x onerror=window.attacked=1>",
                                              "\"'><!--",
                                              "a|b\\|c",
                                              "`x` **bold** [link](x) ![image](x) ~~gone~~",
                                              "line\n# heading\r\n```",
                                              "=1+1",
                                              "@SUM(A1)",
                                              "x;=1+1",
                                              "007",
                                              "]]> &amp; {{name}}",
                                              "\x1b[2J\x07",
                                              "::error::x",
                                              "caf\xe9",
                                              "caf\\xe9!",
                                              to_utf8(0x202e) + "right to left",
                                              "\xef\xbf\xbf",
                                              "@someone #1 www.example.test",
                                              "日本語"};
  return texts;
}

EntryResult timed_entry(const std::string& name, double ns, bool builtin) {
  EntryResult entry{.name = name,
                    .path = "entries/" + name + ".so",
                    .builtin = builtin,
                    .checks = {{"random", 40, 40}},
                    .ns_per_case = ns,
                    .ns_interval = Interval{ns * 0.99, ns * 1.01},
                    .mean_ns_per_case = ns,
                    .all_in_ns_per_case = ns + 200,
                    .figures = {{"moves", 60}},
                    .showcase = solve_of(60),
                    .code_bytes = 9000};
  Random random({static_cast<std::uint64_t>(ns)});
  for (std::uint32_t round = 0; round < 60; ++round) {
    const double total = 100 * ns * (0.99 + random.below(2001) / 1e5);
    entry.samples.push_back({round, round, 100, total, total + 20'000});
  }
  return entry;
}

EntryResult failed_entry(const std::string& name, const std::string& text) {
  EntryResult entry{.name = name,
                    .path = text,
                    .author = text,
                    .verdict = Verdict::bad_move,
                    .detail = text,
                    .checks = {{"random", 3, 40}}};
  entry.failure = {"gate", text, text, text, text, text, text, solve_of(3)};
  entry.failure->picture->frames.back().caption = text;
  return entry;
}

Record record_of(std::vector<EntryResult> entries, const std::string& started) {
  Board board{.challenge = "cube",
              .suite = "random",
              .workload = "cube/random/1",
              .clock = "solve",
              .rounds = 60,
              .figures = {{"moves", "Moves"}},
              .entries = std::move(entries)};
  rank_board(board);
  return {.version = "1.0.0", .seed = "8841", .started = started, .boards = {board}};
}

Record hostile_record() {
  std::vector<EntryResult> entries;
  std::string all;
  for (const std::string& text : hostile_texts()) {
    entries.push_back(timed_entry(text, 1000 * static_cast<double>(entries.size() + 1)));
    entries.back().author = text;
    entries.back().notes = {text};
    entries.push_back(failed_entry(text + " 2", text));
    all += text;
  }
  Record record = record_of(std::move(entries));
  Board& board = record.boards.front();
  record.version = record.machine.cpu = board.challenge = board.suite = board.workload = all;
  board.reference = all;
  board.warnings = {{all, all}};
  board.note_meanings = {{all, all}};
  return record;
}

Record crowded_record(std::size_t entries) {
  Record record = record_of({});
  Board& board = record.boards.front();
  const std::size_t passing = entries - entries / 10;
  for (std::uint32_t i = 0; i < entries; ++i) {
    const std::string name = "entry-" + std::to_string(i);
    if (i >= passing) {
      board.entries.push_back(failed_entry(name, std::string(2000, 'x')));
      continue;
    }
    EntryResult& entry = board.entries.emplace_back(timed_entry(name, 200 + 3.0 * i * i));
    entry.rank = {i + 1, i + 1};
    entry.figures["moves"] = 30 + i * 37 % 200;
    entry.code_bytes = 4000 + i * 7919 % 500'000;
  }
  return record;
}

}  // namespace pb::test
