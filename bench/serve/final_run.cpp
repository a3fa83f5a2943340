#include "serve/final_run.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>

#include "record/json.hpp"
#include "serve/bench_process.hpp"
#include "serve/publishing.hpp"
#include "support/text.hpp"

namespace pb {

FileTexts exported(Live& live) {
  const std::shared_ptr<const Task> task = live.task.get();
  FileTexts files = task->bundle;
  toml::table entries;
  for (const Person& person : live.store.people()) {
    if (person.entry == 0 || person.is_disqualified) continue;
    for (auto& [name, content] : files_in(live.store.folder_of(person.entry)))
      files[fmt::format("entries/{}/{}", person.name, name)] = std::move(content);
    toml::table own{{"postmark", utc_text(live.store.submission(person.entry)->postmark)}};
    if (const auto deadline = live.deadline_of(person); deadline != live.deadline_of())
      own.insert("deadline", utc_text(*deadline));
    if (const auto row = task->particulars.find(person.name); row != task->particulars.end()) {
      if (row->second.author) own.insert("author", *row->second.author);
      if (row->second.elegance) own.insert("elegance", *row->second.elegance);
    }
    entries.insert(person.name, std::move(own));
  }
  toml::table top = toml::parse(files.at("contest.toml"));
  top.insert_or_assign("submissions", "entries");
  top.insert_or_assign("entries", std::move(entries));
  top.insert_or_assign("seed",
                       static_cast<std::int64_t>(std::hash<std::string>()(secret_word()) >> 1));
  if (const auto deadline = live.deadline_of())
    top.insert_or_assign("deadline", utc_text(*deadline));
  files["contest.toml"] = (std::ostringstream() << top << '\n').str();
  return files;
}

void keep_final(Live& live, const Record& record, const std::string& revision) {
  const std::string text = to_json(record);
  write_atomically(
      live.options.data / "finals" /
          fmt::format("{}-{}.json", replaced(utc_text(time_now()), ":", ""), secret_word(4)),
      text);
  live.store.transact([&] {
    if (live.store.get(fact::revision) != revision) return;
    live.store.set(fact::closed, "yes");
    live.store.set(fact::final_record, text);
    live.store.set(fact::revision, secret_word());
  });
  publish(live);
}

}  // namespace pb
