#include <fmt/format.h>

#include "intake/person_name.hpp"
#include "serve/pages.hpp"
#include "serve/routes.hpp"
#include "submission/sha256.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

std::string picture_type(const std::string& name) {
  static const FileTexts types{{".gif", "image/gif"},  {".jpeg", "image/jpeg"},
                               {".jpg", "image/jpeg"}, {".pdf", "application/pdf"},
                               {".png", "image/png"},  {".svg", "image/svg+xml"},
                               {".webp", "image/webp"}};
  const auto found = types.find(lower_case(std::filesystem::path(name).extension().string()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

// It shares the task's own copy, which may be large.
HttpResponse file_of(const std::shared_ptr<const Task>& task, const std::string& content,
                     HttpResponse response) {
  response.body = {task, &content};
  return response;
}

}  // namespace

HttpResponse show_task(const Visit& visit) {
  const std::shared_ptr<const Task> task = visit.live.task.get();
  const std::size_t slash = visit.rest.find('/', 1);
  if (slash == std::string::npos)
    return HttpResponse::see_other(fmt::format("/task/{}/", task->handouts.front().name));
  const auto handout =
      std::ranges::find(task->handouts, visit.rest.substr(1, slash - 1), &Handout::name);
  const std::string file = visit.rest.substr(slash + 1);
  if (handout == task->handouts.end()) throw HttpError{404, "There is no such task."};
  if (handout->downloads.contains(file))
    return file_of(task, handout->downloads.at(file), download(file, "application/zip", ""));
  if (handout->pictures.contains(file))
    return file_of(task, handout->pictures.at(file), HttpResponse::of(picture_type(file), ""));
  if (!file.empty()) throw HttpError{404, "The task has no such file."};

  PageList downloads;
  for (const auto& [name, content] : handout->downloads)
    downloads.emplace_back(
        PageObject{{"name", name}, {"is_starter", name != handout->name + ".zip"}});
  PageList others;
  for (const Handout& other : task->handouts) {
    if (&other != &*handout) others.emplace_back(other.name);
  }
  return page(
      visit.live, Template::task, "/task", handout->name,
      PageObject{{"statement", handout->statement}, {"downloads", downloads}, {"others", others}});
}

HttpResponse show_sign_in(const Visit& visit) {
  return page(visit.live, Template::sign_in, "/me", "Sign in",
              PageObject{{"can_join", !visit.live.store.get(fact::invitation).empty()}});
}

HttpResponse join(const Visit& visit) {
  constexpr std::size_t most_people = 5000;
  const Form form = form_in(visit.request);
  const std::string name = plain_name(field_of(form, "name").substr(0, 1000));
  Store& store = visit.live.store;
  const std::string code = store.get(fact::invitation);
  if (code.empty() || sha256(lower_case(field_of(form, "code"))) != sha256(code))
    throw HttpError{403, "That is not the invitation code."};
  const PersonName wanted(name);
  if (wanted.key().empty()) throw HttpError{400, "Give a name with a letter or a digit in it."};

  // Names are slow to compare, so others can use the store meanwhile.
  static std::mutex joining;
  const std::scoped_lock lock(joining);
  std::vector<std::string> taken = visit.live.task.get()->reserved_names;
  const std::vector<Person> people = store.people();
  if (people.size() >= most_people) throw HttpError{403, "The contest is full."};
  for (const Person& person : people) taken.push_back(person.name);
  if (std::ranges::any_of(
          taken, [&](const std::string& each) { return wanted.is_same(PersonName(each)); }))
    throw HttpError{
        409, "Someone has that name already. If it is you, ask the organiser for a new token."};
  std::string token;
  store.transact([&] { token = store.replace_token(store.enrol(name)); });

  HttpResponse response =
      visit.wants_json()
          ? HttpResponse::of("application/json", fmt::format(R"({{"token": "{}"}})", token))
          : page(visit.live, Template::message, "/me", "Welcome, " + name,
                 PageObject{{"message",
                             "This is your token. Save it now, since it is not shown again. You "
                             "need it to sign in from another browser, and for bench submit."},
                            {"secret", token},
                            {"next", "/me"},
                            {"next_label", "Go on to your submissions"}});
  set_cookie(visit, token, response);
  return response;
}

}  // namespace pb
