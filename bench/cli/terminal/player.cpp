#include "cli/terminal/player.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "cli/terminal/console.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

enum class Key : std::uint8_t { none, forward, backward, first, last, toggle, done, quit };

// Keys arrive one by one and unechoed while this lives.
class Keyboard {
 public:
  Keyboard() : present_(tcgetattr(STDIN_FILENO, &before_) == 0) {
    if (!present_) return;
    termios raw = before_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    // Suspending would leave the shell with these settings.
    raw.c_cc[VSUSP] = _POSIX_VDISABLE;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() {
    if (present_) tcsetattr(STDIN_FILENO, TCSANOW, &before_);
  }

  [[nodiscard]] bool present() const { return present_; }

  // Waits for ever if `milliseconds` is negative.
  Key next(int milliseconds) {
    if (pending_.empty()) {
      pollfd input{present_ ? STDIN_FILENO : -1, POLLIN, 0};
      const bool ready = poll(&input, 1, milliseconds) > 0;
      throw_if_interrupted();
      if (!ready) return Key::none;
      std::array<char, 256> bytes{};
      const ssize_t got = read(STDIN_FILENO, bytes.data(), bytes.size());
      if (got <= 0) return Key::quit;
      pending_.assign(bytes.data(), got);
    }
    static constexpr auto bindings =
        std::to_array<std::pair<std::string_view, Key>>({{"\x1b[C", Key::forward},
                                                         {"\x1bOC", Key::forward},
                                                         {"l", Key::forward},
                                                         {"n", Key::forward},
                                                         {"\x1b[D", Key::backward},
                                                         {"\x1bOD", Key::backward},
                                                         {"h", Key::backward},
                                                         {"p", Key::backward},
                                                         {"\x1b[H", Key::first},
                                                         {"\x1b[1~", Key::first},
                                                         {"g", Key::first},
                                                         {"\x1b[F", Key::last},
                                                         {"\x1b[4~", Key::last},
                                                         {"G", Key::last},
                                                         {" ", Key::toggle},
                                                         {"\n", Key::done},
                                                         {"q", Key::quit},
                                                         {"\x04", Key::quit}});
    for (const auto& [bytes, key] : bindings) {
      if (!pending_.starts_with(bytes)) continue;
      pending_.erase(0, bytes.size());
      return key;
    }
    pending_.erase(0, 1);
    return Key::none;
  }

 private:
  termios before_{};
  bool present_;
  std::string pending_;
};

// The moves around the current one.
std::string ticker(std::span<const Frame> frames, std::size_t at) {
  constexpr std::size_t around = 5;
  std::string text = fmt::format("{}/{} ", at, frames.size() - 1);
  for (std::size_t i = at - std::min(at, around); i < std::min(at + around + 1, frames.size());
       ++i) {
    const std::string caption = printable(frames[i].caption);
    text += i == at ? "[" + caption + "]" : " " + caption + " ";
  }
  return text;
}

}  // namespace

bool play(std::span<const Frame> frames, Playback playback) {
  Keyboard keyboard;
  playback.playing |= !keyboard.present();
  bool ends_by_itself = playback.playing;
  const std::size_t last = frames.size() - 1;
  std::string rewind;
  for (std::size_t at = 0;;) {
    std::string screen = playback.draw(frames[at]) + ticker(frames, at) + "\n";
    if (keyboard.present())
      screen += "←/→ step  space play/pause  g/G first/last  enter done  q quit\n";
    print(rewind + screen);
    rewind = fmt::format("\x1b[{}F\x1b[J", std::ranges::count(screen, '\n'));
    if (at == last && ends_by_itself) return true;
    playback.playing &= at < last;

    const Key key = keyboard.next(playback.playing ? static_cast<int>(playback.delay.count()) : -1);
    if (key == Key::quit || key == Key::done) return key == Key::done;
    if (key == Key::forward || (key == Key::none && playback.playing)) at = std::min(at + 1, last);
    if (key == Key::backward && at > 0) --at;
    if (key == Key::first || (key == Key::toggle && at == last)) at = 0;
    if (key == Key::last) at = last;
    if (key != Key::none) {
      playback.playing = key == Key::toggle && !playback.playing;
      ends_by_itself = false;
    }
  }
}

}  // namespace pb
