#include "support/text_file.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <memory>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

using namespace std::string_view_literals;

bool is_utf8(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!take_character(bytes)) return false;
  }
  return true;
}

// Null for UTF-8. UTF-16 without a byte-order mark shows by the zero half of its first character.
const char* encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  const bool two_bytes = bytes.size() >= 2;
  if (bytes.starts_with("\xff\xfe") || (two_bytes && bytes[0] != 0 && bytes[1] == 0))
    return "UTF-16LE";
  if (bytes.starts_with("\xfe\xff") || (two_bytes && bytes[0] == 0 && bytes[1] != 0))
    return "UTF-16BE";
  return is_utf8(bytes) ? nullptr : "WINDOWS-1252";
}

std::string converted(const std::string& name, std::string_view bytes, const char* encoding) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw UsageError(
        fmt::format("{} is {}, which this system cannot read: save it as UTF-8", name, encoding));
  }
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string text(3 * bytes.size(), '\0');
  char* from = const_cast<char*>(bytes.data());
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  text.resize(text.size() - room);
  if (unread != 0) {
    throw UsageError(fmt::format("{}:{}: this is not text in UTF-8 or {}: save it as UTF-8", name,
                                 std::ranges::count(text, '\n') + 1, encoding));
  }
  return text;
}

// Byte-order marks turn up in the middle when files are joined, and the rest in text from web
// pages.
bool is_odd_blank(char32_t c) {
  return c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x205f || c == 0x2060 ||
         c == 0x3000 || c == 0xfeff || c == '\f' || c == '\v';
}

}  // namespace

std::string as_utf8(const std::string& name, std::string bytes) {
  const char* encoding = encoding_of(bytes);
  return encoding != nullptr ? converted(name, bytes, encoding) : std::move(bytes);
}

TextFile TextFile::decode(std::string name, std::string_view bytes) {
  const std::string storage = as_utf8(name, std::string(bytes));
  bytes = storage;
  // The end-of-file mark of DOS.
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);

  TextFile file{std::move(name)};
  Line line{1};
  const auto end_line = [&] {
    std::string text = line.text.substr(0, line.text.find('#'));
    text.erase(text.find_last_not_of(" \t") + 1);
    if (line.text.find_first_of("#\t", text.size()) != std::string::npos)
      file.uncut.push_back(line);
    if (!text.empty()) file.lines.push_back({line.number, std::move(text)});
    line = {line.number + 1};
  };
  while (!bytes.empty()) {
    const char32_t c = take_character(bytes).value_or(0);
    if (c == '\r' && bytes.starts_with('\n')) continue;
    if (c == 0) file.refuse(line, "this is binary data, not text");
    if (c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029) {
      end_line();
    } else if (c != 0xfeff || !line.text.empty()) {
      line.text += is_odd_blank(c) ? " " : to_utf8(c);
    }
  }
  end_line();
  return file;
}

TextFile TextFile::read(const std::string& path) {
  return decode(path == "-" ? "standard input" : path, read_file(path, largest_text_file));
}

std::vector<Line> TextFile::whole_lines() const {
  std::vector<Line> whole;
  std::ranges::set_union(uncut, lines, std::back_inserter(whole), {}, &Line::number, &Line::number);
  return whole;
}

std::string TextFile::place(std::size_t line) const { return fmt::format("{}:{}", name, line); }

std::string TextFile::title_note(const Line& line) const {
  return fmt::format("{}: {} is taken as a title", place(line.number), cited(trimmed(line.text)));
}

void TextFile::refuse(const Line& line, std::string_view cause) const {
  throw UsageError(fmt::format("{}: {}", place(line.number), cause));
}

std::u32string to_utf32(std::string_view valid_utf8) {
  std::u32string text;
  while (!valid_utf8.empty()) text += take_character(valid_utf8).value_or(0xfffd);
  return text;
}

}  // namespace pb
