#pragma once

// Headless Chromium, driven over its debugging pipe, so that no port is opened.

#include <memory>
#include <optional>

#include "harness/bench.hpp"
#include "support/files.hpp"

namespace pb::test {

// PB_BROWSER, or else a Chromium or Chrome on the PATH.
std::optional<std::string> find_browser();

class Browser {
 public:
  explicit Browser(const std::string& program);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // These return when the page has loaded or been laid out again.
  void open(const std::string& html);
  void visit(const std::string& url);
  void resize(int width, int height, bool dark = false);

  // For something that leads to another page.
  void until_loaded(const std::function<void()>& action);

  Json evaluate(const std::string& expression);

  // As a keyboard sends it: Tab, Enter, ArrowRight, ArrowDown or End.
  void press(const std::string& key);
  void type(const std::string& text);

  Json call(const std::string& method, const Json& parameters = Json::object());

  // Script errors, blocked loads, and requests for anything but the page or its site.
  [[nodiscard]] const Words& complaints() const { return complaints_; }

 private:
  Json receive();

  Scratch scratch_;
  Descriptor to_browser_;
  Descriptor from_browser_;
  std::unique_ptr<Process> process_;
  std::string buffer_;
  std::string session_;
  std::string site_;
  int calls_ = 0;
  bool loaded_ = false;
  Words complaints_;
};

}  // namespace pb::test
