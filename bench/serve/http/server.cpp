#include "serve/http/server.hpp"

#include <curl/curl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <list>
#include <optional>

#include "support/errors.hpp"
#include "support/table_cells.hpp"
#include "support/text.hpp"
#include "support/units.hpp"

namespace pb {
namespace sockets {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::size_t most_connections = 4096;
constexpr std::uint32_t most_head_bytes = 16 << 10;
constexpr std::size_t most_upload_bytes = 512 << 20;  // of all that are under way
constexpr std::size_t most_uploads_each = 2;
constexpr std::chrono::seconds patience(10);
constexpr std::size_t slowest_bytes_per_second = 20'000;
constexpr std::size_t answering_threads = 4;

class Connection;

// Only the thread that runs the sockets touches this.
struct Crowd {
  HttpSite* site = nullptr;
  asio::thread_pool* pool = nullptr;
  std::size_t connections = 0;
  std::list<Connection*> dispensable;  // the one that has kept us waiting longest first
  std::map<std::string, std::size_t> uploads;
  std::size_t upload_bytes = 0;
};

template <typename View>
std::string text_of(View view) {
  return {view.data(), view.size()};
}

std::string decoded_path(const std::string& target) {
  int length = 0;
  const std::unique_ptr<char, decltype(&curl_free)> path(
      curl_easy_unescape(nullptr, target.substr(0, target.find('?')).c_str(), 0, &length),
      curl_free);
  return path ? std::string(path.get(), length) : "";
}

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(asio::io_context& context, Tcp::socket socket, Crowd& crowd)
      : context_(context), socket_(std::move(socket)), timer_(context), crowd_(crowd) {
    ++crowd_.connections;
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  ~Connection() {
    end_upload();
    set_dispensable(false);
    --crowd_.connections;
  }

  void read_head() {
    request_ = {};
    parser_.emplace();
    parser_->header_limit(most_head_bytes);
    parser_->body_limit(UINT64_MAX);
    set_dispensable(true);
    allow_time_for(0);
    http::async_read_header(socket_, buffer_, *parser_, then(&Connection::consider));
  }

  void close() {
    set_dispensable(false);
    ErrorCode ignored;
    socket_.close(ignored);
  }

 private:
  using Step = void (Connection::*)(ErrorCode);

  // One type for every handler, since each other one would instantiate much of the library again.
  std::function<void(ErrorCode, std::size_t)> then(Step step) {
    return [self = shared_from_this(), step](ErrorCode error, std::size_t /*bytes*/) {
      ((*self).*step)(error);
    };
  }

  void set_dispensable(bool is) {
    if (place_) crowd_.dispensable.erase(*std::exchange(place_, std::nullopt));
    if (is) place_ = crowd_.dispensable.insert(crowd_.dispensable.end(), this);
  }

  void allow_time_for(std::size_t bytes) {
    timer_.expires_after(patience + std::chrono::seconds(bytes / slowest_bytes_per_second));
    timer_.async_wait([weak = weak_from_this()](ErrorCode error) {
      const auto self = weak.lock();
      if (!error && self && self->timer_.expiry() <= asio::steady_timer::clock_type::now())
        self->close();
    });
  }

  void take_head() {
    const auto& head = parser_->get();
    request_.method = head.method() == http::verb::head ? "GET" : text_of(head.method_string());
    request_.path = decoded_path(text_of(head.target()));
    for (const auto& field : head) {
      std::string& value = request_.headers[lower_case(text_of(field.name_string()))];
      value += (value.empty() ? "" : ", ") + text_of(field.value());
    }
    ErrorCode error;
    const asio::ip::address peer = socket_.remote_endpoint(error).address();
    // A proxy on this machine puts the address that it saw last.
    const std::string forwarded = request_.header("x-forwarded-for");
    request_.address = peer.is_loopback() && !forwarded.empty()
                           ? shortened(trimmed(split(forwarded, ',').back()), 50)
                           : peer.to_string();
  }

  void begin_upload(std::size_t bytes) {
    if (permit_.uploader.empty()) return;
    std::size_t& own = crowd_.uploads[permit_.uploader];
    if (own == most_uploads_each) throw HttpError{429, "You are sending two submissions already."};
    if (crowd_.upload_bytes + bytes > most_upload_bytes)
      throw HttpError{503, "The site is busy. Try again in a moment."};
    ++own;
    crowd_.upload_bytes += bytes;
    upload_bytes_ = bytes;
    set_dispensable(false);
    buffer_.reserve(64 << 10);
  }

  void end_upload() {
    if (!upload_bytes_) return;
    --crowd_.uploads[permit_.uploader];
    crowd_.upload_bytes -= *std::exchange(upload_bytes_, std::nullopt);
  }

  // Returns the refusal, if `work` throws.
  std::optional<HttpResponse> attempt(const std::function<void()>& work) {
    try {
      work();
      return std::nullopt;
    } catch (const HttpError& error) {
      return crowd_.site->refusal(request_, error);
    } catch (const std::exception& error) {
      crowd_.site->complain(error);
      return crowd_.site->refusal(request_,
                                  {500,
                                   "The site could not do that, and has saved nothing. Its disk "
                                   "may be full. Try again, or tell the organiser."});
    }
  }

  void consider(ErrorCode error) {
    if (error && (error == http::error::end_of_stream ||
                  error.category() != ErrorCode(http::error::bad_method).category()))
      return;
    const std::size_t bytes = error ? 0 : parser_->content_length().value_or(0);
    auto refusal = attempt([&] {
      if (error)
        throw HttpError{error == http::error::header_limit ? 431U : 400U,
                        "That request cannot be read."};
      take_head();
      if (parser_->chunked()) throw HttpError{411, "A request must say how long it is."};
      permit_ = crowd_.site->permit(request_);
      if (bytes > permit_.most_bytes)
        throw HttpError{413, fmt::format("That is too large. The limit is {}.",
                                         format_bytes(permit_.most_bytes))};
      begin_upload(bytes);
    });
    if (refusal) return send(std::move(*refusal));
    if (parser_->is_done()) return answer({});
    allow_time_for(bytes);
    if (lower_case(request_.header("expect")) != "100-continue") return read_body({});
    head_ = "HTTP/1.1 100 Continue\r\n\r\n";
    write("", &Connection::read_body);
  }

  void read_body(ErrorCode error) {
    if (!error) http::async_read(socket_, buffer_, *parser_, then(&Connection::answer));
  }

  HttpResponse response() {
    HttpResponse made;
    auto refusal = attempt([&] { made = permit_.answer(request_); });
    return refusal ? std::move(*refusal) : std::move(made);
  }

  void answer(ErrorCode error) {
    if (error) return;
    request_.body = std::move(parser_->get().body());
    if (permit_.is_instant) return send(response());
    set_dispensable(false);
    timer_.expires_at(asio::steady_timer::time_point::max());
    asio::post(*crowd_.pool, [self = shared_from_this()]() mutable {
      HttpResponse made = self->response();
      asio::io_context& context = self->context_;
      asio::post(context, [own = std::move(self), made = std::move(made)]() mutable {
        own->send(std::move(made));
      });
    });
  }

  void send(HttpResponse made) {
    end_upload();
    request_.body = std::string();
    stays_open_ = parser_->is_done() && parser_->get().keep_alive();
    head_ = fmt::format("HTTP/1.1 {} {}\r\nConnection: {}\r\n", made.status,
                        text_of(http::obsolete_reason(http::int_to_status(made.status))),
                        stays_open_ ? "keep-alive" : "close");
    if (made.status != 304) made.headers["Content-Length"] = std::to_string(made.body->size());
    for (const auto& [name, value] : made.headers)
      head_ += fmt::format("{}: {}\r\n", name, printable(value));
    head_ += "\r\n";
    body_ = std::move(made.body);
    set_dispensable(true);
    allow_time_for(body_->size());
    write(parser_->get().method() == http::verb::head ? std::string_view() : *body_,
          &Connection::go_on);
  }

  void write(std::string_view body, Step next) {
    const std::array<asio::const_buffer, 2> parts{asio::buffer(head_),
                                                  asio::buffer(body.data(), body.size())};
    asio::async_write(socket_, parts, then(next));
  }

  void go_on(ErrorCode error) {
    body_.reset();
    if (error) return;
    if (stays_open_) return read_head();
    // A socket that is closed with a request unread is reset, and its client might miss the
    // refusal.
    socket_.shutdown(Tcp::socket::shutdown_send, error);
    allow_time_for(0);
    buffer_.clear();
    drain(error);
  }

  void drain(ErrorCode error) {
    if (!error) socket_.async_read_some(buffer_.prepare(most_head_bytes), then(&Connection::drain));
  }

  asio::io_context& context_;
  Tcp::socket socket_;
  asio::steady_timer timer_;
  Crowd& crowd_;
  std::optional<std::list<Connection*>::iterator> place_;
  boost::beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  HttpRequest request_;
  Permit permit_;
  std::optional<std::size_t> upload_bytes_;
  std::string head_;
  std::shared_ptr<const std::string> body_;
  bool stays_open_ = false;
};

std::size_t room_for_connections() {
  constexpr rlim_t for_other_files = 128;
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = std::max(limit.rlim_cur,
                            std::min<rlim_t>(limit.rlim_max, most_connections + for_other_files));
  setrlimit(RLIMIT_NOFILE, &limit);
  return std::min<rlim_t>(most_connections,
                          std::max(limit.rlim_cur, 2 * for_other_files) - for_other_files);
}

}  // namespace sockets

using namespace sockets;

struct HttpServer::Listener {
  void accept() {
    acceptor.async_accept([this](ErrorCode error, Tcp::socket socket) {
      if (crowd.connections >= room && !crowd.dispensable.empty())
        crowd.dispensable.front()->close();
      if (error) {
        pause.expires_after(std::chrono::milliseconds(20));
        return pause.async_wait([this](ErrorCode /*error*/) { accept(); });
      }
      socket.set_option(Tcp::no_delay(true), error);
      std::make_shared<Connection>(context, std::move(socket), crowd)->read_head();
      accept();
    });
  }

  Crowd crowd;
  asio::io_context context;
  Tcp::acceptor acceptor{context};
  asio::steady_timer pause{context};
  std::size_t room = room_for_connections();
};

HttpServer::HttpServer(const std::string& address) : listener_(std::make_unique<Listener>()) {
  const std::size_t colon = address.rfind(':');
  const std::string port = address.substr(colon + 1);
  if (colon == std::string::npos || colon == 0 || !parse_number<std::uint16_t>(port))
    throw UsageError("--listen takes HOST:PORT, as in 0.0.0.0:8080, not " + cited(address));
  const std::string host = replaced(replaced(address.substr(0, colon), "[", ""), "]", "");
  try {
    const Tcp::endpoint place = *Tcp::resolver(listener_->context)
                                     .resolve(host, port, Tcp::resolver::numeric_service)
                                     .begin();
    listener_->acceptor = Tcp::acceptor(listener_->context, place);
  } catch (const boost::system::system_error& error) {
    throw UsageError(fmt::format("cannot listen on {}: {}. Choose another with --listen", address,
                                 error.code().message()));
  }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const Tcp::endpoint place = listener_->acceptor.local_endpoint();
  std::string host = place.address().to_string();
  if (place.address().is_v6()) host = "[" + host + "]";
  if (std::array<char, 256> name{};
      place.address().is_unspecified() && gethostname(name.data(), name.size() - 1) == 0)
    host = name.data();
  return fmt::format("http://{}:{}", host, place.port());
}

void HttpServer::run(HttpSite& site) {
  asio::thread_pool pool(answering_threads);
  listener_->crowd.site = &site;
  listener_->crowd.pool = &pool;
  asio::signal_set signals(listener_->context, SIGINT, SIGTERM);
  signals.async_wait([&](ErrorCode /*error*/, int /*signal*/) { listener_->context.stop(); });
  listener_->accept();
  listener_->context.run();
  pool.join();
}

}  // namespace pb
