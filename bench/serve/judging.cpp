#include "serve/judging.hpp"

#include <fmt/format.h>

#include <boost/scope_exit.hpp>

#include "judge/launching/machine.hpp"
#include "record/json.hpp"
#include "report/cells.hpp"
#include "serve/bench_process.hpp"
#include "serve/final_run.hpp"
#include "serve/live_record.hpp"
#include "serve/publishing.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

// A compiler that cannot write would seem to have met a mistake in the entry.
void require_free_space(const fs::path& data) {
  constexpr std::uintmax_t least_bytes = 64 << 20;
  if (fs::space(data).available < least_bytes)
    throw UsageError("the disk of " + data.string() + " has under 64 MiB free");
}

// What a run goes by. Its findings count only if nothing is judged anew meanwhile.
struct Terms {
  explicit Terms(Live& live) {
    live.store.transact([&] {
      task = live.task.get();
      judging = live.store.get(fact::judging);
    });
  }

  std::shared_ptr<const Task> task;
  std::string judging;
};

Record judged(
    Live& live, BenchProcess process, const fs::path& contest, const std::set<Id>& submissions,
    const std::function<bool()>& gives_way = [] { return false; }) {
  require_free_space(live.options.data);
  fresh_folder(process.folder / "entries");
  for (const Id id : submissions)
    fs::create_directory_symlink(live.store.folder_of(id),
                                 process.folder / "entries" / entry_name(id));
  process.arguments.insert(process.arguments.end(),
                           {"--contest", contest, "--submissions", "entries", "--allow-failures",
                            "--sandbox", "strict", "--report", "record.json"});
  process.run([&] { return live.must_stop || gives_way(); });
  require_free_space(live.options.data);
  return read_record(process.folder / "record.json");
}

std::size_t added_in(Store& store) {
  return parse_number<std::size_t>(store.get(fact::added)).value_or(0);
}

std::string list_of(const std::set<Id>& submissions) {
  std::string list;
  for (const Id id : submissions) list += entry_name(id);
  return list;
}

std::set<Id> entries_of(const std::vector<Person>& people) {
  std::set<Id> entries;
  for (const Person& person : people) entries.insert(person.entry);
  entries.erase(0);
  return entries;
}

// What is to be stored of a timed run.
class Settlement {
 public:
  Settlement(Store& store, Record record, const std::set<Id>& timed,
             std::span<const Id> challengers)
      : store_(store), record_(std::move(record)) {
    std::vector<Person> people;
    store.transact([&] {
      revision_ = store.get(fact::revision);
      people = store.people();
    });
    for (const Id id : challengers) {
      Submission submission = *store.submission(id);
      Person& person = *std::ranges::find(people, submission.person, &Person::id);
      // Its author has chosen another entry meanwhile, which it must meet first.
      if (person.entry != 0 && !timed.contains(person.entry)) continue;
      weigh(submission, person);
      take_result(record_, person.name, submission);
      results_.push_back(std::move(submission));
    }
    const std::string before = store.get(fact::timed) + "#";
    for (const Person& person : people) {
      if (!timed.contains(person.entry)) continue;
      kept_.insert(person.entry);
      if (before.find(entry_name(person.entry) + "#") == std::string::npos)
        newcomers_.push_back(person);
      note_late_failure(person, challengers);
    }
    keep_only(record_, kept_);
  }

  // Rounds that placed nobody would only make the record grow.
  void drop_idle_rounds(const Record& earlier) {
    if (!newcomers_.empty() || earlier.boards.size() != record_.boards.size()) return;
    for (std::size_t i = 0; i < record_.boards.size(); ++i) {
      for (EntryResult& entry : record_.boards[i].entries)
        std::erase_if(entry.samples, [&](const Sample& each) {
          return each.round >= earlier.boards[i].progress->rounds_done;
        });
    }
  }

  // False if it must be made again.
  bool save(const std::string& judging) {
    const std::string text = to_json(record_, Spacing::none);
    bool is_current = true;
    store_.transact([&] {
      is_current = store_.get(fact::revision) == revision_;
      if (!is_current || store_.get(fact::judging) != judging) return;
      for (const Submission& each : results_) store_.save_result(each);
      for (const Person& person : newcomers_) {
        store_.set_entry(person.id, person.entry);
        for (const Board& board : record_.boards) {
          const EntryResult& entry = *board.entry_named(entry_name(person.entry));
          store_.add_milestone({time_now(), person.id, title_of(board),
                                (board.score ? entry.score : entry.ns_per_case).value_or(0)});
        }
      }
      store_.set(fact::record, text);
      store_.set(fact::timed, list_of(kept_));
      store_.set(fact::added, std::to_string(added_in(store_) + newcomers_.size()));
    });
    return is_current;
  }

 private:
  void weigh(Submission& submission, Person& person) const {
    submission.stage = Stage::judged;
    if (submission.id > person.chosen_after && displaces(record_, submission.id, person.entry))
      person.entry = submission.id;
    if (person.entry == submission.id) {
      submission.outcome = "It was your entry, but no longer is.";
    } else if (person.entry != 0) {
      submission.outcome = submission.id > person.chosen_after
                               ? "It did no better than your entry, so it did not replace it."
                               : "You had chosen another entry.";
    }
  }

  // An entry can fail long after it was placed, as it runs beside a newcomer.
  void note_late_failure(const Person& person, std::span<const Id> challengers) {
    if (std::ranges::count(challengers, person.entry) > 0 ||
        passes_of(record_, person.entry) == record_.boards.size())
      return;
    Submission submission = *store_.submission(person.entry);
    if (submission.stage != Stage::judged || submission.verdict != to_string(Verdict::pass)) return;
    take_result(record_, person.name, submission);
    results_.push_back(std::move(submission));
  }

  Store& store_;
  Record record_;
  std::string revision_;
  std::vector<Submission> results_;
  std::set<Id> kept_;
  std::vector<Person> newcomers_;
};

}  // namespace

Judging::Judging(Live& live) : live_(live) {
  const std::size_t threads = live.task.get()->threads;
  timed_cores_ = cores_for(threads);
  const std::vector<int> others = cores_apart_from(timed_cores_);
  if (!others.empty()) try_cores(0, others);
  const auto time = [this] { return time_next() || run_final() || time_afresh(); };
  if (others.size() >= threads) {
    threads_.emplace_back([this] { work([this] { return check_next(); }); });
    threads_.emplace_back([this, time] { work(time); });
    return;
  }
  live.options.tell("note",
                    "this machine has too few cores to check one entry while it times another, so "
                    "verdicts may wait");
  checking_cores_ = timed_cores_;
  threads_.emplace_back([this, time] {
    work([&] {
      const bool has_checked = check_next();
      return time() || has_checked;
    });
  });
}

Judging::~Judging() {
  live_.must_stop = true;
  live_.wake_judges();
  for (std::thread& thread : threads_) thread.join();
}

void Judging::work(const std::function<bool()>& step) {
  using namespace std::chrono_literals;
  std::string trouble;
  for (std::uint64_t seen = 0; !live_.must_stop;) {
    try {
      const bool has_worked = step();
      if (!std::exchange(trouble, "").empty()) live_.trouble.set("");
      if (!has_worked) live_.wait_for_work(seen, 60s);
    } catch (const std::exception& error) {
      if (live_.must_stop) return;
      if (trouble != error.what())
        live_.options.tell(
            "warning", fmt::format("judging failed, and will be tried again: {}", error.what()));
      live_.trouble.set(trouble = error.what());
      live_.wait_for_work(seen, 2s);
    }
  }
}

bool Judging::check_next() {
  Store& store = live_.store;
  const Terms terms(live_);
  const std::vector<std::pair<Id, Id>> queue = store.queue(Stage::waiting);
  if (queue.empty()) return false;
  Submission submission = *store.submission(queue.front().first);
  Record record;
  try {
    record = judged(
        live_, {{"--check"}, fresh_folder(live_.options.data / "work/checking"), checking_cores_},
        terms.task->folder / "check.toml", {submission.id});
  } catch (const UsageError&) {
    if (!live_.must_stop) store.note_turn(submission.person);
    throw;
  }
  take_result(record, store.person(submission.person)->name, submission);
  submission.stage = passes_of(record, submission.id) > 0 ? Stage::checked : Stage::judged;
  store.transact([&] {
    store.note_turn(submission.person);
    if (store.get(fact::judging) == terms.judging) store.save_result(submission);
  });
  live_.wake_judges();
  return true;
}

bool Judging::time_next() {
  constexpr std::size_t most_at_once = 40;
  Store& store = live_.store;
  const Terms terms(live_);
  std::set<Id> timed = entries_of(store.people());
  std::vector<Id> challengers;
  std::set<Id> authors;
  for (const auto& [id, person] : store.queue(Stage::checked)) {
    if (challengers.size() < (times_singly_ ? 1 : most_at_once) && authors.insert(person).second)
      challengers.push_back(id);
  }
  if (challengers.empty() && list_of(timed) == store.get(fact::timed)) {
    store.transact([&] {
      if (!store.get(fact::rejudging).empty() && store.queue(Stage::waiting).empty() &&
          store.queue(Stage::checked).empty())
        store.set(fact::rejudging, "");
    });
    return false;
  }
  timed.insert(challengers.begin(), challengers.end());

  BenchProcess process{{}, fresh_folder(live_.options.data / "work/timing"), timed_cores_};
  const std::string stored = store.get(fact::record);
  Record earlier = stored.empty() ? Record{} : from_json(stored, "the stored board");
  // A board has only so many rounds in it. Then all its entries are timed afresh.
  if (std::ranges::any_of(earlier.boards, [](const Board& board) {
        return board.progress->rounds_done > most_rounds / 2;
      }))
    earlier = {};
  if (!earlier.boards.empty()) {
    write_atomically(process.folder / "record.json", stored);
    process.arguments = {"--resume", "record.json"};
  }
  const bool was_singly = std::exchange(times_singly_, true);
  if (was_singly && !authors.empty()) store.note_turn(*authors.begin());
  const Record record = judged(live_, process, terms.task->folder / "time.toml", timed);
  times_singly_ = false;
  live_.being_placed.set({challengers.begin(), challengers.end()});
  BOOST_SCOPE_EXIT_ALL(&) { live_.being_placed.set({}); };
  for (bool is_saved = false; !is_saved && store.get(fact::judging) == terms.judging;) {
    Settlement settlement(store, record, timed, challengers);
    settlement.drop_idle_rounds(earlier);
    is_saved = settlement.save(terms.judging);
  }
  publish(live_);
  return true;
}

// A newcomer meets only its neighbours, and a larger board asks more of each pair, so the ties
// widen as it grows. This run gives way to any other work, and goes on later from where it was.
bool Judging::time_afresh() {
  constexpr std::size_t fewest_added = 8;
  Store& store = live_.store;
  const Terms terms(live_);
  const std::string revision = store.get(fact::revision);
  const std::set<Id> timed = entries_of(store.people());
  live_.is_timing_afresh = added_in(store) >= std::max(fewest_added, timed.size() / 4) &&
                           store.get(fact::closed).empty();
  if (!live_.is_timing_afresh) return false;
  const auto gives_way = [&] {
    return store.get(fact::revision) != revision || !store.queue(Stage::checked).empty() ||
           (!checking_cores_.empty() && !store.queue(Stage::waiting).empty());
  };
  if (gives_way() || list_of(timed) != store.get(fact::timed)) return true;

  BenchProcess process{{}, live_.options.data / "work" / terms.judging, timed_cores_};
  if (fs::exists(process.folder / "record.json")) process.arguments = {"--resume", "record.json"};
  bool has_given_way = false;
  try {
    Settlement settlement(store,
                          judged(live_, process, terms.task->folder / "time.toml", timed,
                                 [&] { return has_given_way |= gives_way(); }),
                          timed, {});
    if (store.get(fact::revision) != revision || !settlement.save(terms.judging)) return true;
  } catch (const UsageError&) {
    if (has_given_way) return true;
    throw;
  }
  store.set(fact::added, "");
  fs::remove_all(process.folder);
  publish(live_);
  return true;
}

bool Judging::run_final() {
  Store& store = live_.store;
  std::string revision;
  store.transact([&] {
    if (!store.get(fact::closed).empty() && store.get(fact::final_record).empty() &&
        store.queue(Stage::waiting).empty() && store.queue(Stage::checked).empty())
      revision = store.get(fact::revision);
  });
  if (revision.empty()) return false;
  const fs::path folder = fresh_folder(live_.options.data / "work/final");
  write_new_files(folder, exported(live_));
  require_free_space(live_.options.data);
  BenchProcess{{"--contest", "contest.toml", "--allow-failures", "--sandbox", "strict", "--report",
                "record.json"},
               folder,
               timed_cores_}
      .run([&] { return live_.must_stop.load(); });
  require_free_space(live_.options.data);
  keep_final(live_, read_record(folder / "record.json"), revision);
  return true;
}

}  // namespace pb
