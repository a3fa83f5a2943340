#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "intake/archive.hpp"
#include "serve/bench_process.hpp"
#include "serve/pages.hpp"
#include "serve/routes.hpp"
#include "submission/sha256.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace {

FileTexts uploaded_files(const HttpRequest& request) {
  constexpr std::size_t longest_name = 200;
  FileTexts files;
  for (FormPart& part : form_in(request)) {
    if (part.file_name.value_or("").empty()) continue;
    const std::string name = part.file_name->substr(part.file_name->find_last_of("/\\") + 1);
    if (name.empty() || name.starts_with('.') || name.size() > longest_name ||
        printable(name) != name)
      throw HttpError{400, fmt::format("Rename {}. A file's name must be short, must not start "
                                       "with a dot, and must have only printable characters.",
                                       cited(printable(name)))};
    if (!files.emplace(name, std::move(part.content)).second)
      throw HttpError{400, fmt::format("Two of the files are called {}. Send a zip.", cited(name))};
  }
  if (files.empty()) throw HttpError{400, "Choose a file to send."};
  return files;
}

void require_open(Live& live, Id person) {
  if (const std::optional<std::string> why = live.why_closed(*live.store.person(person)))
    throw HttpError{403, *why};
}

void require_within_limits(const SiteOptions& options, const std::vector<Submission>& earlier) {
  // One that is only being judged again holds nobody back.
  const auto waiting = std::ranges::count_if(earlier, [](const Submission& each) {
    return each.verdict.empty() || each.stage == Stage::checked;
  });
  if (std::cmp_greater_equal(waiting, options.most_waiting))
    throw HttpError{429, fmt::format("You have {} waiting. Send this when one has been judged.",
                                     counted(waiting, "submission"))};
  if (earlier.size() < options.most_per_hour) return;
  const Timestamp free_from = earlier[options.most_per_hour - 1].postmark + std::chrono::hours(1);
  if (time_now() < free_from)
    throw HttpError{429,
                    fmt::format("The limit is {} in an hour. You can send another at {}.",
                                counted(options.most_per_hour, "submission"), utc_text(free_from))};
}

// Another's is answered as one that does not exist.
Submission own_submission(const Visit& visit) {
  const std::optional<Id> id = parse_number<Id>(split(visit.rest, '/').front());
  const std::optional<Submission> found = id ? visit.live.store.submission(*id) : std::nullopt;
  if (!found || found->person != visit.person->id)
    throw HttpError{404, "You have no such submission."};
  return *found;
}

// Where each submission is in its queue.
class Queues {
 public:
  explicit Queues(Store& store) : store_(store) {}

  // From 1, or 0 if it is in none.
  std::size_t place_of(const Submission& submission) {
    if (submission.stage == Stage::judged) return 0;
    const auto [queue, is_new] = queues_.try_emplace(submission.stage);
    if (is_new) queue->second = store_.queue(submission.stage);
    const auto found = std::ranges::find(queue->second, submission.id, &std::pair<Id, Id>::first);
    return found == queue->second.end() ? 0 : found - queue->second.begin() + 1;
  }

  std::string status_of(const Submission& submission, const Person& author) {
    if (submission.stage == Stage::judged)
      return submission.id == author.entry ? "It is your entry." : submission.outcome;
    const std::size_t place = place_of(submission);
    return place == 0 ? ""
                      : fmt::format("It is number {} in the queue to be {}.", place,
                                    submission.stage == Stage::waiting ? "checked" : "timed");
  }

 private:
  Store& store_;
  std::map<Stage, std::vector<std::pair<Id, Id>>> queues_;
};

PageObject submission_data(const Submission& submission, const Person& person, bool is_open,
                           Queues& queues) {
  const bool is_judged = submission.stage != Stage::waiting;
  return {{"id", std::to_string(submission.id)},
          {"postmark", utc_text(submission.postmark)},
          {"files", submission.file_names},
          {"verdict", is_judged ? submission.verdict : "waiting"},
          {"mood", !is_judged                     ? "note"
                   : submission.verdict == "pass" ? "pass"
                                                  : "bad"},
          {"status", queues.status_of(submission, person)},
          {"is_entry", person.entry == submission.id},
          {"can_choose",
           is_open && person.entry != submission.id && submission.stage == Stage::judged}};
}

std::string places_of(Live& live, const Person& person) {
  const std::shared_ptr<const Published> published = live.published.get();
  const auto found = published->places.find(person.name);
  const std::string places = found == published->places.end() ? "" : found->second;
  return live.store.get(fact::frozen_at).empty()
             ? places
             : std::string(trimmed("The board is frozen. " + places));
}

}  // namespace

HttpResponse show_mine(const Visit& visit) {
  if (visit.is_organiser) return HttpResponse::see_other("/organiser");
  if (!visit.person) return show_sign_in(visit);
  Live& live = visit.live;
  const std::optional<std::string> closed = live.why_closed(*visit.person);
  const std::optional<Timestamp> deadline = live.deadline_of(*visit.person);
  Queues queues(live.store);
  PageList rows;
  for (const Submission& each : live.store.submissions_of(visit.person->id))
    rows.emplace_back(submission_data(each, *visit.person, !closed, queues));
  return page(live, Template::mine, "/me", visit.person->name,
              PageObject{{"closed", text_if_any(closed.value_or(""))},
                         {"deadline", text_if_any(deadline ? utc_text(*deadline) : "")},
                         {"places", text_if_any(places_of(live, *visit.person))},
                         {"most_bytes", format_bytes(live.options.most_bytes)},
                         {"origin", visit.origin()},
                         {"has_rows", !rows.empty()},
                         {"rows", rows}});
}

HttpResponse submit(const Visit& visit) {
  Live& live = visit.live;
  const FileTexts files = uploaded_files(visit.request);
  Submission submission{.person = visit.person->id};
  std::vector<std::string> names;
  for (const auto& [name, content] : files) {
    names.push_back(name);
    submission.checksum = sha256(submission.checksum + sha256(name) + sha256(content));
  }
  submission.file_names = shortened(joined(names, ", "), 200);
  live.store.transact([&] {
    submission.postmark = time_now();
    const std::vector<Submission> earlier = live.store.submissions_of(submission.person);
    // Someone who got no answer sends it again, perhaps just after the deadline.
    if (!earlier.empty() && earlier.front().checksum == submission.checksum) {
      submission.id = earlier.front().id;
      return;
    }
    require_open(live, submission.person);
    require_within_limits(live.options, earlier);
    submission.id = live.store.add_submission(submission, files);
  });
  live.wake_judges();
  if (visit.wants_json())
    return HttpResponse::of("application/json", nlohmann::json{{"id", submission.id}}.dump(), 201);
  return HttpResponse::see_other(fmt::format("/submissions/{}", submission.id));
}

HttpResponse show_submission(const Visit& visit) {
  Live& live = visit.live;
  Submission submission = own_submission(visit);
  if (visit.rest.ends_with("/files.zip"))
    return download(fmt::format("submission-{}.zip", submission.id), "application/zip",
                    zip_of(files_in(live.store.folder_of(submission.id))));
  // Its result is stored a moment before the board shows it.
  if (submission.stage == Stage::judged && live.being_placed.get()->contains(submission.id))
    submission.stage = Stage::checked;
  const Person person = *live.store.person(submission.person);
  Queues queues(live.store);
  if (submission.stage == Stage::waiting) submission.verdict = submission.feedback = "";
  const std::string places = person.entry == submission.id ? places_of(live, person) : "";
  if (visit.wants_json()) {
    const nlohmann::json facts{{"id", submission.id},
                               {"postmark", utc_text(submission.postmark)},
                               {"stage", std::array{"waiting", "checked", "judged"}.at(
                                             static_cast<std::size_t>(submission.stage))},
                               {"queue", queues.place_of(submission)},
                               {"status", queues.status_of(submission, person)},
                               {"verdict", submission.verdict},
                               {"feedback", valid_utf8(submission.feedback)},
                               {"is_entry", person.entry == submission.id},
                               {"places", places}};
    return HttpResponse::of("application/json", facts.dump());
  }
  PageObject data = submission_data(submission, person, !live.why_closed(person), queues);
  data.insert({{"feedback", text_if_any(submission.feedback)}, {"places", places}});
  return page(live, Template::submission, "/me", fmt::format("Submission {}", submission.id), data);
}

HttpResponse choose_entry(const Visit& visit) {
  Live& live = visit.live;
  live.store.transact([&] {
    const Submission submission = own_submission(visit);
    require_open(live, submission.person);
    if (submission.stage != Stage::judged)
      throw HttpError{409, "You can choose this submission once it has been judged."};
    live.store.choose(submission.person, submission.id);
    live.revise();
  });
  live.wake_judges();
  return HttpResponse::see_other("/me");
}

}  // namespace pb
