#include <fmt/format.h>

#include "intake/archive.hpp"
#include "record/json.hpp"
#include "report/csv_cells.hpp"
#include "serve/final_run.hpp"
#include "serve/pages.hpp"
#include "serve/publishing.hpp"
#include "serve/routes.hpp"
#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string link_with(const Visit& visit, const std::string& token) {
  return visit.origin() + "/sign-in#" + token;
}

Person person_in(const Form& form, Store& store) {
  const std::optional<Person> person =
      store.person(parse_number<Id>(field_of(form, "person")).value_or(0));
  if (!person) throw HttpError{400, "Choose a contestant."};
  return *person;
}

void require_entries(Store& store) {
  if (std::ranges::none_of(store.people(), [](const Person& each) {
        return each.entry != 0 && !each.is_disqualified;
      }))
    throw HttpError{409, "Nobody has an entry yet."};
}

void require_empty_queue(Store& store) {
  const std::size_t waiting =
      store.queue(Stage::waiting).size() + store.queue(Stage::checked).size();
  if (waiting > 0)
    throw HttpError{
        409, fmt::format("Wait until the queue is empty, since the entries may change. It has {}.",
                         counted(waiting, "submission"))};
}

HttpResponse new_token(const Visit& visit, const Form& form) {
  const Person person = person_in(form, visit.live.store);
  return page(visit.live, Template::message, "/organiser", "A new link for " + person.name,
              PageObject{{"message",
                          "Their old token no longer works. Send them this link, which is not "
                          "shown again. The token is the part after the #."},
                         {"secret", link_with(visit, visit.live.store.replace_token(person.id))},
                         {"next", "/organiser"},
                         {"next_label", "Back"}});
}

HttpResponse first_tokens(const Visit& visit) {
  Store& store = visit.live.store;
  std::string text = "\ufeffname,token,link\r\n";
  store.transact([&] {
    for (const Person& person : store.people()) {
      if (person.has_token) continue;
      const std::string token = store.replace_token(person.id);
      text += fmt::format("{},{},{}\r\n", text_cell(person.name), token,
                          text_cell(link_with(visit, token)));
    }
  });
  return download("links.csv", "text/csv; charset=utf-8", text);
}

HttpResponse export_zip(Live& live) {
  require_empty_queue(live.store);
  require_entries(live.store);
  FileTexts files;
  for (auto& [name, content] : exported(live)) files["contest/" + name] = std::move(content);
  return download("contest.zip", "application/zip", zip_of(files));
}

void extend(Live& live, const Form& form) {
  const Timestamp deadline =
      parse_timestamp(field_of(form, "deadline"), live.task.get()->time_zone);
  const Person person = field_of(form, "person").empty() ? Person{} : person_in(form, live.store);
  const std::optional<Timestamp> before = live.task.get()->deadline_of(person.name);
  if (!before)
    throw HttpError{409,
                    "There is no deadline to extend. Add one to the contest file, then press "
                    "\"Read the contest file again\"."};
  if (deadline < *before)
    throw HttpError{400, fmt::format("That is before the contest file's deadline, which is {}.",
                                     utc_text(*before))};
  if (person.id == 0) live.store.set(fact::extension, utc_text(deadline));
  if (person.id != 0) live.store.extend(person.id, deadline);
  if (deadline > time_now()) live.store.set(fact::closed, "");
  live.revise();
}

void take_final(Live& live, const Form& form) {
  const Record record = from_json(field_of(form, "record"), "that file");
  if (!record.contest || record.shard || !record.complete ||
      record.contest->title != live.task.get()->title)
    throw HttpError{400,
                    "That is not a finished record of this contest. Shards must be merged first."};
  const std::string revision = live.store.get(fact::revision);
  require_empty_queue(live.store);
  for (const Person& person : live.store.people()) {
    const bool competes = person.entry != 0 && !person.is_disqualified;
    const std::string postmark =
        competes ? utc_text(live.store.submission(person.entry)->postmark) : "";
    for (const Board& board : record.boards) {
      const EntryResult* entry = board.entry_named(person.name);
      if (postmark != (entry != nullptr && entry->contestant ? entry->contestant->postmark : ""))
        throw HttpError{409,
                        fmt::format("That record is out of date for {}. Export the contest again.",
                                    person.name)};
    }
  }
  keep_final(live, record, revision);
}

// Within a transaction.
void change(Live& live, const std::string& action, const Form& form) {
  Store& store = live.store;
  if (action == "freeze" || action == "unfreeze") {
    if (action == "freeze" && !store.get(fact::frozen_at).empty()) return;
    if (action == "freeze" && !store.get(fact::rejudging).empty()) require_empty_queue(store);
    store.set(fact::frozen, action == "freeze" ? store.get(fact::record) : "");
    store.set(fact::frozen_at, action == "freeze" ? utc_text(time_now()) : "");
  } else if (action == "invite" || action == "uninvite") {
    store.set(fact::invitation, action == "invite" ? secret_word(12) : "");
  } else if (action == "disqualify" || action == "reinstate") {
    const Person person = person_in(form, store);
    if (person.is_disqualified == (action == "disqualify")) return;
    store.disqualify(person.id, action == "disqualify");
    live.revise();
  } else if (action == "close" || action == "reopen") {
    if (store.get(fact::closed).empty() != (action == "close")) return;
    if (action == "close") require_entries(store);
    store.set(fact::closed, action == "close" ? "yes" : "");
    live.revise();
  } else if (action == "extend") {
    extend(live, form);
  } else {
    throw HttpError{404, "There is no such page."};
  }
}

PageList people_data(Live& live) {
  PageList rows;
  const std::optional<Timestamp> usual = live.deadline_of();
  const std::shared_ptr<const Task> task = live.task.get();
  const std::set<std::string> roster(task->roster.begin(), task->roster.end());
  for (const Person& person : live.store.people()) {
    const std::optional<Timestamp> deadline = live.deadline_of(person);
    rows.emplace_back(PageObject{
        {"id", std::to_string(person.id)},
        {"name", person.name},
        {"entry", person.entry == 0 ? "" : std::to_string(person.entry)},
        {"own_deadline", deadline == usual ? "" : utc_text(*deadline)},
        {"state", person.is_disqualified                             ? "disqualified"
                  : !roster.empty() && !roster.contains(person.name) ? "not on the roster"
                  : person.has_token                                 ? ""
                                                                     : "has no link yet"}});
  }
  return rows;
}

}  // namespace

HttpResponse show_organiser(const Visit& visit) {
  Live& live = visit.live;
  Store& store = live.store;
  if (visit.rest == "/board") return report_response(organisers_board(live));
  const std::string final_record = store.get(fact::final_record);
  if (visit.rest == "/final.json" && !final_record.empty())
    return download("final.json", "application/json", final_record);
  if (!visit.rest.empty()) throw HttpError{404, "There is no such page."};
  const std::optional<Timestamp> deadline = live.deadline_of();
  const auto without_token = std::ranges::count(store.people(), false, &Person::has_token);
  return page(
      live, Template::organiser, "/organiser", "Organiser",
      PageObject{{"trouble", text_if_any(printable_lines(*live.trouble.get()))},
                 {"to_check", std::to_string(store.queue(Stage::waiting).size())},
                 {"to_time", std::to_string(store.queue(Stage::checked).size())},
                 {"deadline", text_if_any(deadline ? utc_text(*deadline) : "")},
                 {"frozen_at", text_if_any(store.get(fact::frozen_at))},
                 {"invitation", text_if_any(store.get(fact::invitation))},
                 {"without_token",
                  text_if_any(without_token == 0 ? "" : counted(without_token, "contestant"))},
                 {"is_closed", !store.get(fact::closed).empty()},
                 {"is_timing_afresh", live.is_timing_afresh.load()},
                 {"has_final", !final_record.empty()},
                 {"origin", visit.origin()},
                 {"people", people_data(live)}});
}

HttpResponse organise(const Visit& visit) {
  Live& live = visit.live;
  const Form form = form_in(visit.request);
  const std::string& action = visit.rest;
  try {
    if (action == "token") return new_token(visit, form);
    if (action == "links") return first_tokens(visit);
    if (action == "export") return export_zip(live);
    if (action == "reload" || action == "rejudge") {
      live.load_task(action == "rejudge");
    } else if (action == "final") {
      take_final(live, form);
    } else {
      live.store.transact([&] { change(live, action, form); });
    }
  } catch (const UsageError& error) {
    throw HttpError{400, fmt::format("Nothing was changed: {}", error.what())};
  }
  publish(live);
  live.wake_judges();
  return HttpResponse::see_other("/organiser");
}

}  // namespace pb
