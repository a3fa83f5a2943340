#include "serve/site.hpp"

#include <fmt/format.h>

#include "serve/pages.hpp"
#include "submission/sha256.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

enum class Access : std::uint8_t { anyone, contestant, organiser };

struct Route {
  std::string_view method;
  std::string_view path;  // a star at its end stands for anything
  Access access;
  std::function<HttpResponse(const Visit&)> answer;

  [[nodiscard]] std::string_view start() const { return path.substr(0, path.find('*')); }

  [[nodiscard]] bool takes(const HttpRequest& head) const {
    return head.method == method &&
           (path.ends_with('*') ? head.path.starts_with(start()) : head.path == path);
  }
};

HttpResponse guarded(HttpResponse response) {
  response.headers.insert(
      {{"Content-Security-Policy",
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"},
       {"Cache-Control", "no-store"},
       {"Referrer-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  return response;
}

// Otherwise another site's page could send a form with its visitor's cookie. A program sends
// neither header.
void require_own_page(const HttpRequest& head) {
  const std::string site = head.header("sec-fetch-site");
  const std::string origin = head.header("origin");
  const bool is_own = !site.empty()
                          ? site == "same-origin" || site == "none"
                          : origin.empty() || origin.ends_with("://" + head.header("host"));
  if (!is_own) throw HttpError{403, "That form came from another site."};
}

HttpResponse published_page(const std::shared_ptr<const Published>& published,
                            const HttpRequest& request) {
  const Published::Page& ready = published->pages.at(request.path);
  HttpResponse response = report_response("");
  response.headers.insert({{"ETag", fmt::format("W/\"{}\"", published->version)},
                           {"Cache-Control", "no-cache"},
                           {"Vary", "Accept-Encoding"}});
  if (request.header("if-none-match").find(published->version) != std::string::npos) {
    response.status = 304;
  } else if (request.header("accept-encoding").find("deflate") != std::string::npos) {
    response.headers["Content-Encoding"] = "deflate";
    response.body = {published, &ready.deflated};
  } else {
    response.body = {published, &ready.plain};
  }
  return response;
}

HttpResponse sign_out(const Visit& visit) {
  HttpResponse response = HttpResponse::see_other("/me");
  set_cookie(visit, "", response);
  return response;
}

}  // namespace

std::string Visit::origin() const {
  return fmt::format("{}://{}", request.header("x-forwarded-proto") == "https" ? "https" : "http",
                     printable(request.header("host")));
}

void set_cookie(const Visit& visit, const std::string& token, HttpResponse& response) {
  constexpr int a_year = 365 * 86'400;
  response.headers["Set-Cookie"] =
      fmt::format("puzzlebench-{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}",
                  visit.live.store.get(fact::site), token, token.empty() ? 0 : a_year,
                  visit.origin().starts_with("https") ? "; Secure" : "");
}

std::string Site::token_in(const HttpRequest& head) const {
  constexpr std::string_view bearer = "Bearer ";
  if (const std::string given = head.header("authorization"); given.starts_with(bearer))
    return given.substr(bearer.size());
  const std::string cookies = head.header("cookie");
  for (const std::string_view cookie : words_of(cookies, ";, ")) {
    if (cookie.starts_with(cookie_name_ + "="))
      return std::string(cookie.substr(cookie_name_.size() + 1));
  }
  return "";
}

// Digests are compared, so the time that it takes tells nothing of a token.
void Site::identify(const std::string& token, Visit& visit) const {
  visit.is_organiser = sha256(token) == sha256(organisers_token_);
  visit.person = token.empty() || visit.is_organiser ? std::nullopt : live_.store.owner_of(token);
}

HttpResponse Site::sign_in(const Visit& visit) const {
  // Someone may paste the whole link.
  const std::string typed = field_of(form_in(visit.request), "token");
  const std::string token = lower_case(typed.substr(typed.rfind('#') + 1));
  Visit signed_in = visit;
  identify(token, signed_in);
  if (!signed_in.person && !signed_in.is_organiser)
    throw HttpError{403, "That token is not known here. The organiser can give you a new one."};
  HttpResponse response = HttpResponse::see_other(signed_in.is_organiser ? "/organiser" : "/me");
  set_cookie(visit, token, response);
  return response;
}

Permit Site::permit(const HttpRequest& head) {
  const HttpError too_many{429, "That is too many requests. Wait a moment."};
  if (const auto published = live_.published.get();
      head.method == "GET" && published->pages.contains(head.path)) {
    if (!by_address_.allows(head.address)) throw HttpError(too_many);
    return {[published](const HttpRequest& request) {
              return guarded(published_page(published, request));
            },
            true};
  }
  Visit visit{live_, head};
  identify(token_in(head), visit);
  const bool is_form = head.method == "POST";
  // Those who are signed in have allowances of their own, which a neighbour's flood cannot use up.
  if (!visit.is_organiser &&
      !(visit.person ? by_person_.allows(visit.person->name)
                     : (is_form ? forms_by_address_ : by_address_).allows(head.address)))
    throw HttpError(too_many);
  if (is_form) require_own_page(head);

  const std::array<Route, 13> routes{
      {{"GET", "/site.css", Access::anyone, [](const Visit& /*visit*/) { return style_sheet(); }},
       {"GET", "/site.js", Access::anyone, [](const Visit& /*visit*/) { return site_script(); }},
       {"GET", "/task*", Access::anyone, show_task},
       {"GET", "/sign-in", Access::anyone, show_sign_in},
       {"POST", "/sign-in", Access::anyone, [this](const Visit& each) { return sign_in(each); }},
       {"POST", "/sign-out", Access::anyone, sign_out},
       {"POST", "/join", Access::anyone, join},
       {"GET", "/me", Access::anyone, show_mine},
       {"POST", "/submissions", Access::contestant, submit},
       {"GET", "/submissions/*", Access::contestant, show_submission},
       {"POST", "/choose/*", Access::contestant, choose_entry},
       {"GET", "/organiser*", Access::organiser, show_organiser},
       {"POST", "/organiser/*", Access::organiser, organise}}};
  const auto* const route =
      std::ranges::find_if(routes, [&](const Route& each) { return each.takes(head); });
  if (route == routes.end()) throw HttpError{404, "There is no such page."};
  if (route->access == Access::contestant && !visit.person)
    throw HttpError{403,
                    "That needs a contestant's token, and yours is missing or has been replaced. "
                    "Sign in first."};
  if (route->access == Access::organiser && !visit.is_organiser)
    throw HttpError{403,
                    "That is for the organiser only. The server prints the organiser's link each "
                    "time it starts."};
  visit.rest = head.path.substr(route->start().size());

  // The request that the visit refers to is the connection's own, which has its body by then.
  Permit permit{[visit, answer = route->answer](const HttpRequest& /*request*/) {
    return guarded(answer(visit));
  }};
  if (is_form && head.path == "/submissions") {
    permit.most_bytes = live_.options.most_bytes;
    permit.uploader = visit.person->name;
  } else if (is_form && head.path == "/organiser/final") {
    permit.most_bytes = 256 << 20;
    permit.uploader = "/";
  }
  return permit;
}

HttpResponse Site::refusal(const HttpRequest& request, const HttpError& error) const {
  if (request.header("accept").find("text/html") == std::string::npos)
    return guarded(
        HttpResponse::of("text/plain; charset=utf-8", error.message + "\n", error.status));
  const bool is_organisers = request.path.starts_with("/organiser") && error.status != 403;
  return guarded(page(live_, Template::message, is_organisers ? "/organiser" : "",
                      "That did not work",
                      PageObject{{"message", printable_lines(error.message)},
                                 {"next", is_organisers ? "/organiser" : "/me"},
                                 {"next_label", "Back"}},
                      error.status));
}

void Site::complain(const std::exception& error) {
  live_.options.tell("warning", fmt::format("a request failed: {}", error.what()));
}

}  // namespace pb
