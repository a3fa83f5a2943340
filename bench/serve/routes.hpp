#pragma once

// What the site does for each address. All of these throw HttpError.

#include "serve/http/form.hpp"
#include "serve/live.hpp"

namespace pb {

struct Visit {
  Live& live;
  const HttpRequest& request;
  std::string rest;  // of the path, after the part that chose the route
  std::optional<Person> person;
  bool is_organiser = false;

  // "https://contest.example", as the visitor has it.
  [[nodiscard]] std::string origin() const;

  [[nodiscard]] bool wants_json() const { return request.header("accept") == "application/json"; }
};

// An empty token signs out.
void set_cookie(const Visit& visit, const std::string& token, HttpResponse& response);

// For anyone.
HttpResponse show_task(const Visit& visit);
HttpResponse show_sign_in(const Visit& visit);
HttpResponse join(const Visit& visit);

// For a contestant.
HttpResponse show_mine(const Visit& visit);
HttpResponse submit(const Visit& visit);
HttpResponse show_submission(const Visit& visit);
HttpResponse choose_entry(const Visit& visit);

// For the organiser.
HttpResponse show_organiser(const Visit& visit);
HttpResponse organise(const Visit& visit);

}  // namespace pb
