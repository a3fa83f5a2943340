#pragma once

#include <map>
#include <memory>
#include <string>

namespace pb {

struct HttpRequest {
  std::string method;                          // GET for HEAD too
  std::string path;                            // decoded, and without its query
  std::map<std::string, std::string> headers;  // by their names in lower case
  std::string address;                         // the client's
  std::string body;

  // Empty if there is none.
  [[nodiscard]] std::string header(const std::string& name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? "" : found->second;
  }
};

struct HttpResponse {
  unsigned status = 200;
  std::map<std::string, std::string> headers;
  std::shared_ptr<const std::string> body = std::make_shared<std::string>();

  static HttpResponse of(const std::string& type, std::string content, unsigned status = 200) {
    return {status, {{"Content-Type", type}}, std::make_shared<std::string>(std::move(content))};
  }

  static HttpResponse see_other(const std::string& path) { return {303, {{"Location", path}}}; }
};

// Thrown to refuse a request. The message is a sentence for whoever sent it.
struct HttpError {
  unsigned status;
  std::string message;
};

}  // namespace pb
