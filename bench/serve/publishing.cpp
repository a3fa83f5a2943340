#include "serve/publishing.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include "contest/season.hpp"
#include "installation/installation.hpp"
#include "record/json.hpp"
#include "report/cells.hpp"
#include "report/privacy.hpp"
#include "report/renderers.hpp"
#include "serve/live_record.hpp"
#include "serve/pages.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Each entry's value at up to 40 of the times at which something changed.
std::optional<Trend> progress_on(const Board& board, const std::vector<Milestone>& all,
                                 const std::map<Id, Person>& people) {
  constexpr std::size_t most_times = 40;
  std::vector<const Milestone*> own;
  for (const Milestone& each : all) {
    if (each.board == title_of(board) && board.entry_named(people.at(each.person).name) != nullptr)
      own.push_back(&each);
  }
  Trend trend{.title = "Progress over time",
              .values = std::vector<std::vector<std::optional<double>>>(board.entries.size())};
  const std::size_t step = own.size() / most_times + 1;
  std::map<std::string, double> values;
  for (std::size_t i = 0; i < own.size(); ++i) {
    values[people.at(own[i]->person).name] = own[i]->value;
    if ((own.size() - 1 - i) % step != 0) continue;
    trend.started.push_back(utc_text(own[i]->time));
    for (std::size_t row = 0; row < board.entries.size(); ++row) {
      const auto value = values.find(board.entries[row].name);
      trend.values[row].push_back(value == values.end() ? std::nullopt
                                                        : std::optional(value->second));
    }
  }
  return trend.started.size() < 2 ? std::nullopt : std::optional(trend);
}

// With people's names for those of their submissions, and without the disqualified.
Record named_record(Live& live, const std::string& text, const std::map<Id, Person>& people) {
  if (text.empty())
    return {
        .version = std::string(version()), .started = utc_text(time_now()), .contest = Contest{}};
  Record record = from_json(text, "the stored board");
  const std::shared_ptr<const Task> task = live.task.get();
  std::map<std::string, std::string> names;
  std::set<Id> shown;
  for (const EntryResult& entry : record.boards.front().entries) {
    const Id id = submission_of(entry);
    if (id == 0) continue;
    const Person& person = people.at(live.store.submission(id)->person);
    names[entry.name] = person.name;
    if (!person.is_disqualified) shown.insert(id);
  }
  keep_only(record, shown);
  for (Board& board : record.boards) {
    // They are for the organiser, and may name a submission.
    board.warnings.clear();
    board.control.reset();
    for (EntryResult& entry : board.entries) {
      if (submission_of(entry) == 0) continue;
      entry.name = names.at(entry.name);
      const auto row = task->particulars.find(entry.name);
      entry.author = row == task->particulars.end() ? std::nullopt : row->second.author;
    }
  }
  record.started = utc_text(time_now());
  return record;
}

Record fit_for_rivals(Record record) {
  redact(record);
  return for_rivals(std::move(record));
}

struct Showing {
  Record record;
  bool is_final = false;
  std::string page;
};

Showing showing(Live& live, bool heeds_freeze, const std::string& version) {
  Store& store = live.store;
  std::string frozen_at;
  std::string text;
  Showing shown;
  std::map<Id, Person> people;
  std::vector<Milestone> milestones;
  store.transact([&] {
    if (heeds_freeze) frozen_at = store.get(fact::frozen_at);
    if (frozen_at.empty()) text = store.get(fact::final_record);
    shown.is_final = !text.empty();
    if (!shown.is_final) text = store.get(frozen_at.empty() ? fact::record : fact::frozen);
    for (const Person& person : store.people()) people[person.id] = person;
    milestones = store.milestones();
  });
  shown.record = fit_for_rivals(shown.is_final ? from_json(text, "the final record")
                                               : named_record(live, text, people));
  shown.record.contest->title = live.task.get()->title;
  if (const auto deadline = live.deadline_of())
    shown.record.contest->deadline = utc_text(*deadline);
  if (!frozen_at.empty()) {
    shown.record.started = frozen_at;
    std::erase_if(milestones,
                  [&](const Milestone& each) { return utc_text(each.time) >= frozen_at; });
  }

  SiteParts parts = site_parts(
      live, "/", version,
      shown.is_final       ? "This is the final ranking."
      : !frozen_at.empty() ? "The board is frozen. Submissions are still judged."
      : shown.record.boards.empty()
          ? "Nobody has a place yet. This page updates by itself."
          : "This page updates by itself. The final ranking will be a full run on fresh cases.");
  for (const Board& board : shown.record.boards)
    parts.trends.push_back(progress_on(board, milestones, people));
  shown.page = to_site_html(shown.record, parts);
  return shown;
}

std::map<std::string, std::string> places_in(const Record& record) {
  std::map<std::string, std::string> places;
  for (const Board& board : record.boards) {
    const auto ranked = std::ranges::count_if(
        board.entries, [](const EntryResult& each) { return each.rank.has_value(); });
    for (const EntryResult& entry : board.entries) {
      if (!entry.rank) continue;
      std::string& text = places[entry.name];
      text += fmt::format("{}Your place is {} of {} on {}, counting the built-in entries.",
                          text.empty() ? "" : " ", place_of(entry), ranked, title_of(board));
    }
  }
  return places;
}

Published::Page ready_page(std::string plain) {
  uLongf size = compressBound(plain.size());
  std::string deflated(size, 0);
  compress(reinterpret_cast<Bytef*>(deflated.data()), &size,
           reinterpret_cast<const Bytef*>(plain.data()), plain.size());
  deflated.resize(size);
  return {std::move(plain), std::move(deflated)};
}

// The past boards never change, and the standings only with the final ranking.
void add_season(Live& live, const Showing& shown, Published& published) {
  std::vector<Record> records = live.options.past_contests;
  if (shown.is_final) records.push_back(shown.record);
  Season season = season_of(std::move(records), live.options.season_points);
  for (const Record& contest : season.contests) {
    const std::string& path =
        season.links.emplace_back(fmt::format("/season/{}", season.links.size() + 1));
    published.pages[path] =
        ready_page(to_site_html(contest, site_parts(live, path, "", "This contest is over.")));
  }
  published.pages["/season"] = ready_page(season_html(season, site_parts(live, "/season", "", "")));
}

}  // namespace

void publish(Live& live) {
  const std::scoped_lock lock(live.publishing);
  Published published{.version = secret_word(12)};
  Showing shown = showing(live, true, published.version);
  published.places = places_in(shown.record);
  const std::shared_ptr<const Published> before = live.published.get();
  published.has_final = shown.is_final;
  if (!live.options.past_contests.empty() &&
      (before->pages.empty() || shown.is_final || before->has_final)) {
    add_season(live, shown, published);
  } else {
    published.pages = before->pages;
  }
  published.pages["/"] = ready_page(std::move(shown.page));
  live.published.set(std::move(published));
}

std::string organisers_board(Live& live) { return showing(live, false, "").page; }

}  // namespace pb
