#include "serve/live.hpp"

#include "intake/person_name.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Nobody is dropped, since they may have joined by invitation.
void take_roster(const std::vector<std::string>& roster, Live& live) {
  std::vector<Person> unlisted = live.store.people();
  std::set<std::string> fresh(roster.begin(), roster.end());
  std::erase_if(unlisted, [&](const Person& each) { return fresh.erase(each.name) > 0; });
  for (const std::string& name : roster) {
    if (!fresh.contains(name)) continue;
    const PersonName listed(name);
    const auto respelt = std::ranges::find_if(
        unlisted, [&](const Person& each) { return listed.is_same(PersonName(each.name)); });
    if (respelt == unlisted.end()) {
      live.store.enrol(name);
    } else {
      live.store.rename(respelt->id, name);
      unlisted.erase(respelt);
    }
  }
  std::vector<std::string> names;
  for (const Person& each : unlisted) {
    if (!each.is_disqualified && !roster.empty()) names.push_back(each.name);
  }
  if (!names.empty())
    live.options.tell(
        "note",
        "these contestants are not on the roster, but take part until you disqualify them: " +
            shortened(joined(names, ", "), 500));
}

}  // namespace

void Live::load_task(bool always) {
  const std::scoped_lock lock(loading_);
  Task read = Task::read(options.contest_file, options.data);
  const std::shared_ptr<const Task> before = task.get();
  if (!before->fingerprint.empty() && read.threads != before->threads)
    throw UsageError("the number of threads has changed, so start the server again");
  try {
    store.transact([&] {
      const std::string earlier = store.get(fact::task);
      if (earlier.empty() && read.roster.empty()) store.set(fact::invitation, secret_word(12));
      take_roster(read.roster, *this);
      if (always || earlier != read.fingerprint) {
        if (!earlier.empty())
          options.tell(
              "note",
              always ? "every submission is judged again"
                     : "the contest or the bench has changed, so every submission is judged again");
        store.set(fact::task, read.fingerprint);
        store.forget_results();
        revise();
      }
      // The judges read it within a transaction too, so it goes with those facts.
      task.set(std::move(read));
    });
  } catch (...) {
    task.set(*before);
    throw;
  }
}

std::optional<Timestamp> Live::deadline_of(const Person& person) {
  const std::optional<Timestamp> deadline = task.get()->deadline_of(person.name);
  if (!deadline) return std::nullopt;
  const std::string extension = store.get(fact::extension);
  return std::max(
      {*deadline, person.extension, extension.empty() ? Timestamp() : parse_timestamp(extension)});
}

std::optional<std::string> Live::why_closed(const Person& person) {
  if (person.is_disqualified) return "The organiser has disqualified you.";
  if (!store.get(fact::closed).empty()) return "The contest is over.";
  const std::optional<Timestamp> deadline = deadline_of(person);
  if (!deadline || time_now() <= *deadline || task.get()->takes_late) return std::nullopt;
  return "The deadline passed at " + utc_text(*deadline) + ".";
}

void Live::revise() {
  store.set(fact::revision, secret_word());
  store.set(fact::final_record, "");
}

void Live::wake_judges() {
  const std::scoped_lock lock(waking_);
  ++rings_;
  bell_.notify_all();
}

void Live::wait_for_work(std::uint64_t& seen, std::chrono::seconds longest) {
  std::unique_lock lock(waking_);
  bell_.wait_for(lock, longest, [&] { return rings_ != seen; });
  seen = rings_;
}

}  // namespace pb
