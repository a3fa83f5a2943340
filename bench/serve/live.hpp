#pragma once

// What the pages and the judging share.

#include <atomic>
#include <condition_variable>
#include <set>

#include "serve/serve.hpp"
#include "serve/store.hpp"
#include "serve/task.hpp"

namespace pb {

// A value that is replaced whole, while readers keep the one that they have.
template <typename Value>
class Latest {
 public:
  [[nodiscard]] std::shared_ptr<const Value> get() const {
    const std::scoped_lock lock(mutex_);
    return value_;
  }

  void set(Value value) {
    auto made = std::make_shared<const Value>(std::move(value));
    const std::scoped_lock lock(mutex_);
    value_.swap(made);
  }

 private:
  mutable std::mutex mutex_;
  std::shared_ptr<const Value> value_ = std::make_shared<const Value>();
};

// What everyone may see, ready to be sent.
struct Published {
  struct Page {
    std::string plain;
    std::string deflated;
  };

  std::string version;
  bool has_final = false;
  std::map<std::string, Page> pages;          // by path
  std::map<std::string, std::string> places;  // by name, as a sentence
};

struct Live {
  explicit Live(SiteOptions given) : options(std::move(given)), store(options.data) {}

  // Reads the contest file. Everything is judged again if that has changed how, or if `always`.
  void load_task(bool always);

  // Nothing if there is none. Without a person, it is everyone's.
  [[nodiscard]] std::optional<Timestamp> deadline_of(const Person& person = {});

  // A sentence, unless this person may send or choose an entry now.
  [[nodiscard]] std::optional<std::string> why_closed(const Person& person);

  // Within a transaction that changes who is ranked. A final ranking no longer holds then.
  void revise();

  void wake_judges();

  // Returns at once if they have been woken since `seen`, which it brings up to date.
  void wait_for_work(std::uint64_t& seen, std::chrono::seconds longest);

  const SiteOptions options;
  Store store;
  Latest<Task> task;
  Latest<Published> published;
  Latest<std::string> trouble;  // why judging last failed, unless it has worked since
  Latest<std::set<Id>> being_placed;
  std::atomic<bool> is_timing_afresh = false;
  std::atomic<bool> must_stop = false;
  std::mutex publishing;

 private:
  std::mutex loading_;
  std::mutex waking_;
  std::condition_variable bell_;
  std::uint64_t rings_ = 0;
};

}  // namespace pb
