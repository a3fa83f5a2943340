#include "support/text_file.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <memory>

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Null for UTF-8. ICU's own guesses need more text than a puzzle or a roster has. So a file without
// a byte-order mark is UTF-16 if half of its first character is zero, and else is Windows-1252 if
// it cannot be UTF-8.
const char* encoding_of(std::string_view bytes) {
  const auto length = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked = ucnv_detectUnicodeSignature(bytes.data(), length, nullptr, &status);
  if (marked != nullptr && std::string_view(marked).ends_with('E')) return marked;
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
    return bytes[0] == 0 ? "UTF-16BE" : "UTF-16LE";
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), length, &status);
  return status == U_INVALID_CHAR_FOUND ? "WINDOWS-1252" : nullptr;
}

std::string converted(const std::string& name, std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  std::u16string wide(bytes.size(), u'\0');
  char16_t* end = wide.data();
  const char* next = bytes.data();
  ucnv_toUnicode(converter.getAlias(), &end, end + wide.size(), &next, next + bytes.size(), nullptr,
                 1, &status);
  std::string text;
  icu::UnicodeString(0, wide.data(), static_cast<std::int32_t>(end - wide.data()))
      .toUTF8String(text);
  if (U_FAILURE(status) != 0) {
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

TextFile TextFile::decode(std::string name, std::string_view bytes, std::size_t first_line) {
  const std::string storage = as_utf8(name, std::string(bytes));
  bytes = storage;
  // The end-of-file mark of DOS.
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);

  TextFile file{std::move(name)};
  Line line{first_line};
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
