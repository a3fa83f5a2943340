#pragma once

// Who is asking, whether they may, and which route answers.

#include "serve/http/server.hpp"
#include "serve/rate_limit.hpp"
#include "serve/routes.hpp"

namespace pb {

class Site final : public HttpSite {
 public:
  explicit Site(Live& live)
      : live_(live), cookie_name_("puzzlebench-" + live.store.get(fact::site)) {}

  // It is new at each start, and is stored nowhere.
  [[nodiscard]] const std::string& organisers_token() const { return organisers_token_; }

  Permit permit(const HttpRequest& head) override;
  [[nodiscard]] HttpResponse refusal(const HttpRequest& request,
                                     const HttpError& error) const override;
  void complain(const std::exception& error) override;

 private:
  void identify(const std::string& token, Visit& visit) const;
  [[nodiscard]] std::string token_in(const HttpRequest& head) const;
  [[nodiscard]] HttpResponse sign_in(const Visit& visit) const;

  Live& live_;
  std::string cookie_name_;
  std::string organisers_token_ = secret_word();
  // A whole school may be behind one address.
  RateLimit by_address_{500, 2500};
  RateLimit by_person_{10, 100};
  RateLimit forms_by_address_{5, 500};
};

}  // namespace pb
