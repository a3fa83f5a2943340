#include "harness/browser.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "support/errors.hpp"
#include "support/text.hpp"

namespace pb::test {

std::optional<std::string> find_browser() {
  const Finished found =
      shell(R"(command -v "$PB_BROWSER" || command -v google-chrome || command -v chromium)");
  return found.status == 0 ? std::optional(std::string(trimmed(found.out))) : std::nullopt;
}

Browser::Browser(const std::string& program) {
  std::array<int, 2> in{};
  std::array<int, 2> out{};
  if (pipe2(in.data(), O_CLOEXEC) != 0 || pipe2(out.data(), O_CLOEXEC) != 0)
    throw_system_error("pipe");
  to_browser_ = Descriptor(in[1]);
  from_browser_ = Descriptor(out[0]);
  const Descriptor browser_reads(fcntl(Descriptor(in[0]).get(), F_DUPFD, 20));
  const Descriptor browser_writes(fcntl(Descriptor(out[1]).get(), F_DUPFD, 20));

  Words command{"bash",
                "-c",
                "exec \"$@\" 3<&" + std::to_string(browser_reads.get()) + " 4>&" +
                    std::to_string(browser_writes.get()),
                "-",
                program,
                "--headless",
                "--remote-debugging-pipe",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + scratch_.path("profile")};
  // Chromium does not start as root with its sandbox on.
  if (geteuid() == 0) command.emplace_back("--no-sandbox");
  process_ = std::make_unique<Process>(command);

  const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  for (const char* domain : {"Page", "Runtime", "Log", "Network"})
    call(domain + std::string(".enable"));
  call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
  resize(1280, 900);
}

Browser::~Browser() {
  // It leaves when its pipe closes.
  to_browser_ = {};
  process_->wait();
}

Json Browser::receive() {
  while (buffer_.find('\0') == std::string::npos) {
    pollfd readable{from_browser_.get(), POLLIN, 0};
    std::array<char, 65536> chunk{};
    const ssize_t got = poll(&readable, 1, 120'000) == 1
                            ? ::read(from_browser_.get(), chunk.data(), chunk.size())
                            : 0;
    if (got <= 0) throw std::runtime_error("the browser stopped answering");
    buffer_.append(chunk.data(), got);
  }
  const std::size_t end = buffer_.find('\0');
  Json message = Json::parse(buffer_.substr(0, end));
  buffer_.erase(0, end + 1);

  const std::string method = message.value("method", "");
  loaded_ |= method == "Page.loadEventFired";
  const bool leaves_page =
      method == "Network.requestWillBeSent" && message["params"]["type"] != "Document" &&
      !message["params"]["request"]["url"].get<std::string>().starts_with("data:") &&
      (site_.empty() || !message["params"]["request"]["url"].get<std::string>().starts_with(site_));
  if (method == "Runtime.exceptionThrown" || method == "Log.entryAdded" || leaves_page) {
    complaints_.push_back(message.dump());
  }
  return message;
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) request["sessionId"] = session_;
  const std::string bytes = request.dump() + '\0';
  if (write(to_browser_.get(), bytes.data(), bytes.size()) < 0) throw_system_error("write");
  for (;;) {
    Json message = receive();
    if (message.value("id", 0) != calls_) continue;
    if (message.contains("error")) throw std::runtime_error(method + ": " + message.dump());
    return message["result"];
  }
}

void Browser::open(const std::string& html) {
  visit("file://" + scratch_.write(std::to_string(calls_) + ".html", html));
}

void Browser::visit(const std::string& url) {
  if (url.starts_with("http")) site_ = url.substr(0, url.find('/', 8) + 1);
  until_loaded([&] { call("Page.navigate", {{"url", url}}); });
}

void Browser::until_loaded(const std::function<void()>& action) {
  loaded_ = false;
  action();
  while (!loaded_) receive();
}

void Browser::resize(int width, int height, bool dark) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
  const Json scheme{{"name", "prefers-color-scheme"}, {"value", dark ? "dark" : "light"}};
  call("Emulation.setEmulatedMedia", {{"features", Json::array({scheme})}});
  evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

Json Browser::evaluate(const std::string& expression) {
  const Json reply =
      call("Runtime.evaluate",
           {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
  if (reply.contains("exceptionDetails"))
    throw std::runtime_error(expression + ": " + reply.dump());
  return reply["result"].value("value", Json());
}

void Browser::press(const std::string& key) {
  const std::map<std::string, int> codes{
      {"Tab", 9}, {"Enter", 13}, {"End", 35}, {"ArrowRight", 39}, {"ArrowDown", 40}};
  Json event{
      {"type", "keyDown"}, {"key", key}, {"code", key}, {"windowsVirtualKeyCode", codes.at(key)}};
  if (key == "Enter") event["text"] = "\r";
  call("Input.dispatchKeyEvent", event);
  event["type"] = "keyUp";
  call("Input.dispatchKeyEvent", event);
}

void Browser::type(const std::string& text) { call("Input.insertText", {{"text", text}}); }

}  // namespace pb::test
