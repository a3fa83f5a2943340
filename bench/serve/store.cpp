#include "serve/store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <openssl/rand.h>
#include <unistd.h>

#include "submission/sha256.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"

namespace pb {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t schema_version = 1;

constexpr std::array schema{
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, token_sha256 TEXT "
    "UNIQUE, "
    "extension INTEGER, disqualified INTEGER DEFAULT 0, entry INTEGER, chosen INTEGER, "
    "chosen_after INTEGER, last_turn INTEGER DEFAULT 0)",
    "CREATE TABLE submissions (id INTEGER PRIMARY KEY, person INTEGER NOT NULL, postmark INTEGER "
    "NOT NULL, "
    "checksum TEXT NOT NULL, file_names TEXT NOT NULL, stage INTEGER DEFAULT 0, verdict TEXT "
    "DEFAULT '', "
    "feedback TEXT DEFAULT '', outcome TEXT DEFAULT '')",
    "CREATE INDEX by_person ON submissions (person)",
    "CREATE INDEX by_stage ON submissions (stage, person)",
    "CREATE TABLE milestones (time INTEGER, person INTEGER, board TEXT, value TEXT)"};

std::int64_t unix_time(Timestamp moment) { return moment.time_since_epoch().count(); }

Timestamp moment_at(std::int64_t seconds) { return Timestamp(std::chrono::seconds(seconds)); }

void sync_folder(const fs::path& folder) {
  const Descriptor opened(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!opened || fsync(opened.get()) != 0) throw_system_error("cannot save " + folder.string());
}

// The site deletes things in its folder, so it takes over none that is someone else's.
fs::path database_in(const fs::path& folder) {
  fs::path file = folder / "site.db";
  try {
    fs::create_directories(folder);
    if (!fs::is_empty(folder) && !fs::exists(file))
      throw UsageError(folder.string() + " has other files in it: give --data a new folder");
    fs::permissions(folder, fs::perms::owner_all);
  } catch (const fs::filesystem_error& error) {
    throw UsageError(fmt::format("cannot keep the site's data in {}: {}", folder.string(),
                                 error.code().message()));
  }
  return file;
}

}  // namespace

std::string secret_word(std::size_t letters) {
  std::string word(letters, 0);
  if (RAND_bytes(reinterpret_cast<unsigned char*>(word.data()), static_cast<int>(letters)) != 1)
    throw std::runtime_error("cannot get random bytes from the system");
  for (char& letter : word) letter = "abcdefghijkmnpqrstuvwxyz23456789"[letter & 31];
  return word;
}

Timestamp time_now() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

Store::Store(const fs::path& folder) : folder_(folder), database_(database_in(folder)) {
  fs::create_directory(folder / "submissions");
  sync_folder(folder);
  transact([&] {
    const std::int64_t found = database_.run("PRAGMA user_version").front().number(0);
    if (found > schema_version)
      throw UsageError(folder.string() + " is from a later release: upgrade the bench");
    if (found == schema_version) return;
    for (const char* statement : schema) database_.run(statement);
    database_.run(fmt::format("PRAGMA user_version = {}", schema_version));
    set(fact::site, secret_word(8));
  });
}

std::string Store::get(const char* name) {
  const auto rows = database_.run("SELECT value FROM facts WHERE name = ?", {name});
  return rows.empty() ? "" : rows.front().text(0);
}

void Store::set(const char* name, const std::string& value) {
  database_.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", {name, value});
}

std::vector<Person> Store::people_where(const std::string& condition,
                                        const std::vector<Database::Value>& values) {
  std::vector<Person> found;
  for (const Database::Row& row :
       database_.run("SELECT id, name, token_sha256 NOTNULL, extension, disqualified, entry, "
                     "chosen_after FROM people WHERE " +
                         condition,
                     values)) {
    found.push_back({row.number(0), row.text(1), row.number(2) != 0, moment_at(row.number(3)),
                     row.number(4) != 0, row.number(5), row.number(6)});
  }
  return found;
}

std::vector<Person> Store::people() { return people_where("1 ORDER BY name COLLATE NOCASE", {}); }

std::optional<Person> Store::person(Id id) {
  const std::vector<Person> found = people_where("id = ?", {id});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Person> Store::owner_of(const std::string& token) {
  const std::vector<Person> found = people_where("token_sha256 = ?", {sha256(token)});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

Id Store::enrol(const std::string& name) {
  return database_.run("INSERT INTO people (name) VALUES (?) RETURNING id", {name})
      .front()
      .number(0);
}

void Store::rename(Id person, const std::string& name) {
  database_.run("UPDATE people SET name = ? WHERE id = ?", {name, person});
}

std::string Store::replace_token(Id person) {
  std::string token = secret_word();
  database_.run("UPDATE people SET token_sha256 = ? WHERE id = ?", {sha256(token), person});
  return token;
}

void Store::extend(Id person, Timestamp deadline) {
  database_.run("UPDATE people SET extension = ? WHERE id = ?", {unix_time(deadline), person});
}

void Store::disqualify(Id person, bool is_out) {
  database_.run("UPDATE people SET disqualified = ? WHERE id = ?", {Id{is_out ? 1 : 0}, person});
}

void Store::set_entry(Id person, Id submission) {
  database_.run("UPDATE people SET entry = ? WHERE id = ?", {submission, person});
}

void Store::choose(Id person, Id submission) {
  database_.run(
      "UPDATE people SET entry = ?1, chosen = ?1, chosen_after = "
      "(SELECT MAX(id) FROM submissions WHERE person = ?2 AND verdict != '' AND stage != 1) WHERE "
      "id = ?2",
      {submission, person});
}

// The files are on the disk before the row is. If the row is lost, the next submission gets the
// same number, and clears them away.
Id Store::add_submission(Submission submission, const FileTexts& files) {
  transact([&] {
    submission.id = database_
                        .run(
                            "INSERT INTO submissions (person, postmark, checksum, file_names) "
                            "VALUES (?, ?, ?, ?) RETURNING id",
                            {submission.person, unix_time(submission.postmark), submission.checksum,
                             submission.file_names})
                        .front()
                        .number(0);
    const fs::path folder = folder_of(submission.id);
    fs::remove_all(folder);
    for (const auto& [name, content] : files) write_atomically(folder / name, content);
    sync_folder(folder);
    sync_folder(folder.parent_path());
  });
  return submission.id;
}

std::vector<Submission> Store::submissions_where(const std::string& condition, Id value) {
  std::vector<Submission> found;
  for (const Database::Row& row :
       database_.run("SELECT id, person, postmark, checksum, file_names, stage, verdict, feedback, "
                     "outcome FROM submissions WHERE " +
                         condition,
                     {value})) {
    found.push_back({row.number(0), row.number(1), moment_at(row.number(2)), row.text(3),
                     row.text(4), static_cast<Stage>(row.number(5)), row.text(6), row.text(7),
                     row.text(8)});
  }
  return found;
}

std::optional<Submission> Store::submission(Id id) {
  const std::vector<Submission> found = submissions_where("id = ?", id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Submission> Store::submissions_of(Id person) {
  return submissions_where("person = ? ORDER BY id DESC", person);
}

fs::path Store::folder_of(Id submission) const {
  return folder_ / "submissions" / std::to_string(submission);
}

std::vector<std::pair<Id, Id>> Store::queue(Stage stage) {
  std::vector<std::pair<Id, Id>> turns;
  for (const Database::Row& row :
       database_.run("SELECT s.id, person FROM submissions s JOIN people p ON p.id = person WHERE "
                     "stage = ? AND NOT disqualified "
                     "ORDER BY ROW_NUMBER() OVER (PARTITION BY person ORDER BY s.id), "
                     "MAX(last_turn, postmark * 1000), s.id",
                     {static_cast<std::int64_t>(stage)}))
    turns.emplace_back(row.number(0), row.number(1));
  return turns;
}

void Store::note_turn(Id person) {
  using namespace std::chrono;
  // A postmark is in whole seconds, and whoever sent something in this one goes first.
  const std::int64_t now =
      duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count() + 1;
  database_.run("UPDATE people SET last_turn = ? WHERE id = ?", {now, person});
}

void Store::save_result(const Submission& submission) {
  database_.run(
      "UPDATE submissions SET stage = ?, verdict = ?, feedback = ?, outcome = ? WHERE id = ?",
      {static_cast<std::int64_t>(submission.stage), submission.verdict, submission.feedback,
       submission.outcome, submission.id});
}

std::vector<Milestone> Store::milestones() {
  std::vector<Milestone> all;
  for (const Database::Row& row : database_.run("SELECT * FROM milestones ORDER BY rowid"))
    all.push_back({moment_at(row.number(0)), row.number(1), row.text(2),
                   parse_number<double>(row.text(3)).value_or(0)});
  return all;
}

void Store::add_milestone(const Milestone& milestone) {
  database_.run("INSERT INTO milestones VALUES (?, ?, ?, ?)",
                {unix_time(milestone.time), milestone.person, milestone.board,
                 fmt::format("{}", milestone.value)});
}

void Store::forget_results() {
  transact([&] {
    database_.run("UPDATE submissions SET stage = 0, outcome = ''");
    database_.run("UPDATE people SET entry = chosen");
    database_.run("DELETE FROM milestones");
    set(fact::judging, secret_word());
    set(fact::record, "");
    set(fact::timed, "");
    set(fact::added, "");
    set(fact::rejudging, queue(Stage::waiting).empty() ? "" : "yes");
  });
}

}  // namespace pb
