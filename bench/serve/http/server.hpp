#pragma once

// Serves HTTP/1.1, and goes on answering whatever some of its clients do.

#include <functional>

#include "serve/http/message.hpp"

namespace pb {

// What is to be done with a request, as decided from its head alone.
struct Permit {
  std::function<HttpResponse(const HttpRequest&)> answer;
  bool is_instant = false;  // so it needs no thread of its own
  std::size_t most_bytes = 16 << 10;
  std::string uploader;  // who is allowed more than that
};

class HttpSite {
 public:
  virtual ~HttpSite() = default;

  // Called on one thread only, which every client waits for. It and the answer throw HttpError.
  virtual Permit permit(const HttpRequest& head) = 0;

  [[nodiscard]] virtual HttpResponse refusal(const HttpRequest& request,
                                             const HttpError& error) const = 0;

  // Something other than an HttpError was thrown.
  virtual void complain(const std::exception& error) = 0;
};

class HttpServer {
 public:
  // HOST:PORT, where the port 0 is any that is free. Throws UsageError.
  explicit HttpServer(const std::string& address);
  ~HttpServer();

  [[nodiscard]] std::string url() const;

  // Until SIGINT or SIGTERM.
  void run(HttpSite& site);

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace pb
