#pragma once

// All that a site must not lose: a database, and a folder for each submission.

#include <optional>

#include "contest/timestamp.hpp"
#include "serve/database.hpp"
#include "support/files.hpp"

namespace pb {

using Id = std::int64_t;  // from 1, so 0 is none

struct Person {
  Id id = 0;
  std::string name;
  bool has_token = false;
  Timestamp extension;
  bool is_disqualified = false;
  Id entry = 0;         // the submission that stands for them
  Id chosen_after = 0;  // no submission up to this one can take the place of their own choice
};

enum class Stage : std::uint8_t { waiting, checked, judged };

struct Submission {
  Id id = 0;
  Id person = 0;
  Timestamp postmark;
  std::string checksum;
  std::string file_names;
  Stage stage = Stage::waiting;
  std::string verdict;  // empty until it is first checked
  std::string feedback;
  std::string outcome;  // a sentence on whether it became the entry
};

// An entry's time or score when it took its place.
struct Milestone {
  Timestamp time;
  Id person = 0;
  std::string board;
  double value = 0;
};

// The names of the things that a site has one of. Each is empty until it is set.
namespace fact {
constexpr const char* site = "site";        // tells its cookies from another's on the same host
constexpr const char* task = "task";        // the fingerprint of what is judged
constexpr const char* judging = "judging";  // changes when all is to be judged anew
constexpr const char* revision =
    "revision";                           // changes with anything else that decides who is ranked
constexpr const char* record = "record";  // the board, with submissions for names
constexpr const char* timed = "timed";    // the submissions in that record
constexpr const char* added = "added";    // how many joined it since all were timed together
constexpr const char* rejudging = "rejudging";  // so the board is not whole
constexpr const char* frozen = "frozen";        // the record as it was then
constexpr const char* frozen_at = "frozen_at";
constexpr const char* extension = "extension";
constexpr const char* invitation = "invitation";
constexpr const char* closed = "closed";  // a final ranking has been asked for
constexpr const char* final_record = "final";
}  // namespace fact

// Not to be guessed: 5 random bits for each letter.
std::string secret_word(std::size_t letters = 26);

Timestamp time_now();

class Store {
 public:
  // Makes the folder if need be. Throws UsageError, as all of these do if the disk fails.
  explicit Store(const std::filesystem::path& folder);

  void transact(const std::function<void()>& work) { database_.transact(work); }

  std::string get(const char* name);
  void set(const char* name, const std::string& value);

  std::vector<Person> people();
  std::optional<Person> person(Id id);
  std::optional<Person> owner_of(const std::string& token);
  Id enrol(const std::string& name);
  void rename(Id person, const std::string& name);
  std::string replace_token(Id person);
  void extend(Id person, Timestamp deadline);
  void disqualify(Id person, bool is_out);
  void set_entry(Id person, Id submission);
  void choose(Id person, Id submission);

  Id add_submission(Submission submission, const FileTexts& files);
  std::optional<Submission> submission(Id id);
  std::vector<Submission> submissions_of(Id person);  // the latest first
  [[nodiscard]] std::filesystem::path folder_of(Id submission) const;

  // In the order of their turns: one from each person, starting with whoever has waited longest.
  // Each pair is a submission and its person.
  std::vector<std::pair<Id, Id>> queue(Stage stage);
  void note_turn(Id person);
  void save_result(const Submission& submission);

  std::vector<Milestone> milestones();
  void add_milestone(const Milestone& milestone);

  // Every submission waits again, and only those that were chosen remain entries.
  void forget_results();

 private:
  std::vector<Person> people_where(const std::string& condition,
                                   const std::vector<Database::Value>& values);
  std::vector<Submission> submissions_where(const std::string& condition, Id value);

  std::filesystem::path folder_;
  Database database_;
};

}  // namespace pb
