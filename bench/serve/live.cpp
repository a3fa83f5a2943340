#include "serve/live.hpp"

namespace pb {

void Live::load_task(bool always) {
  const std::scoped_lock lock(loading_);
  Task read = Task::read(options.contest_file, options.data);
  const std::shared_ptr<const Task> before = task.get();
  try {
    store.transact([&] {
      const std::string earlier = store.get(fact::task);
      if (earlier.empty() && read.roster.empty()) store.set(fact::invitation, secret_word(12));
      std::set<std::string> known;
      for (const Person& person : store.people()) known.insert(person.name);
      for (const std::string& name : read.roster) {
        if (!known.contains(name)) store.enrol(name);
      }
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
  const std::shared_ptr<const Task> now = task.get();
  std::optional<Timestamp> deadline = now->deadline;
  if (const auto own = now->particulars.find(person.name);
      own != now->particulars.end() && own->second.deadline)
    deadline = own->second.deadline;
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
