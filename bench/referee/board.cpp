#include "referee/board.hpp"

#include "referee/callbacks.hpp"
#include "referee/report.hpp"

namespace pb::referee {
namespace {

const char* value_in(const std::map<std::string, std::string>& values, const char* name) {
  const auto found = values.find(name);
  return found == values.end() ? nullptr : found->second.c_str();
}

}  // namespace

BoardState& board() {
  static BoardState state;
  return state;
}

runner::Module& load_library(const std::string& path, const char* part) {
  static auto& loaded = *new std::vector<std::unique_ptr<runner::Module>>;
  start_task(part);
  std::string error;
  if (!loaded.emplace_back(runner::load_module(path, error)))
    mistake(error.starts_with(path + ": ") ? error.substr(path.size() + 2) : error);
  return *loaded.back();
}

}  // namespace pb::referee

void PbAddFamily(const char* name) {
  pb::referee::BoardState& state = pb::referee::board();
  if (state.is_open) pb::referee::mistake("PbAddFamily can be called only in RefereeOpen");
  if (!std::exchange(state.has_own_families, true)) state.setup.families.clear();
  state.setup.families.push_back({name});
}

const char* PbSetting(const char* name) {
  return pb::referee::value_in(pb::referee::board().setup.settings, name);
}

const char* PbSettingFile(const char* name) {
  return pb::referee::value_in(pb::referee::board().setup.setting_files, name);
}

size_t PbFirstLine() { return pb::referee::board().first_line; }

void PbRemark(const char* text) { pb::referee::board().remarks.emplace_back(text); }

void PbWarn(const char* code, const char* message) {
  pb::referee::board().warnings.push_back({code, message});
}

void PbReject(const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  const std::string message = pb::referee::formatted(format, values);
  va_end(values);
  pb::referee::board().reject(message);
  std::abort();
}
