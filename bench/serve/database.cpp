#include "serve/database.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "support/errors.hpp"

namespace pb {

Database::Database(const std::filesystem::path& file)
    : name_(file), handle_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open(name_.c_str(), &opened);
  handle_.reset(opened);
  if (status != SQLITE_OK) fail();
  // A server that was killed may still be letting go.
  sqlite3_busy_timeout(opened, 1000);
  for (const char* setting :
       {"locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = FULL"})
    run(std::string("PRAGMA ") + setting);
  transact([] {});
}

void Database::fail() const {
  if (sqlite3_errcode(handle_.get()) == SQLITE_BUSY)
    throw UsageError("another server is using " + name_);
  throw UsageError(fmt::format("{}: {}", name_, sqlite3_errmsg(handle_.get())));
}

std::vector<Database::Row> Database::run(const std::string& sql, const std::vector<Value>& values) {
  const std::scoped_lock lock(mutex_);
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v2(handle_.get(), sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) fail();
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement,
                                                                         sqlite3_finalize);
  int index = 0;
  for (const Value& value : values) {
    const std::string* text = std::get_if<std::string>(&value);
    ++index;
    const int status = text != nullptr
                           ? sqlite3_bind_text64(statement, index, text->data(), text->size(),
                                                 nullptr, SQLITE_UTF8)
                           : sqlite3_bind_int64(statement, index, std::get<std::int64_t>(value));
    if (status != SQLITE_OK) fail();
  }
  std::vector<Row> rows;
  for (int status = 0; (status = sqlite3_step(statement)) != SQLITE_DONE;) {
    if (status != SQLITE_ROW) fail();
    std::vector<Value>& cells = rows.emplace_back().cells;
    for (int i = 0; i < sqlite3_column_count(statement); ++i) {
      if (sqlite3_column_type(statement, i) == SQLITE_TEXT) {
        const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, i));
        cells.emplace_back(std::string(text, sqlite3_column_bytes(statement, i)));
      } else {
        cells.emplace_back(std::int64_t{sqlite3_column_int64(statement, i)});
      }
    }
  }
  return rows;
}

void Database::transact(const std::function<void()>& work) {
  const std::scoped_lock lock(mutex_);
  if (sqlite3_get_autocommit(handle_.get()) == 0) return work();
  run("BEGIN EXCLUSIVE");
  try {
    work();
    run("COMMIT");
  } catch (...) {
    sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    throw;
  }
}

}  // namespace pb
