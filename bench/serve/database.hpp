#pragma once

// One SQLite file, which no other process can open meanwhile. Any thread may use it.

#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;

namespace pb {

class Database {
 public:
  using Value = std::variant<std::int64_t, std::string>;

  struct Row {
    std::vector<Value> cells;  // a null is 0

    [[nodiscard]] std::int64_t number(std::size_t i) const {
      return std::get<std::int64_t>(cells[i]);
    }
    [[nodiscard]] const std::string& text(std::size_t i) const {
      return std::get<std::string>(cells[i]);
    }
  };

  // All of these throw UsageError.
  explicit Database(const std::filesystem::path& file);

  // One statement.
  std::vector<Row> run(const std::string& sql, const std::vector<Value>& values = {});

  // When it returns, all that `work` did is on the disk. If it throws, none of that is. No other
  // thread uses the database meanwhile.
  void transact(const std::function<void()>& work);

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::recursive_mutex mutex_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
};

}  // namespace pb
