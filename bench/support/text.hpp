#pragma once

// Text that may come from strangers.

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pb {

// Removes one UTF-8 character from the front of `text`, which must not be empty. If the bytes there
// are not one, removes a single byte and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);

std::string to_utf8(char32_t character);

// The same text, with each byte that is not valid UTF-8 spelt as \xNN.
std::string valid_utf8(std::string_view text);

// Valid UTF-8 on one line, with control and direction-changing characters spelt as escapes.
std::string printable(std::string_view text);

// As `printable`, but line breaks stay.
std::string printable_lines(std::string_view text);

// As `printable`, and nothing in it is a command to a CI system that reads the log.
std::string loggable(std::string_view text);

// As `loggable`, but line breaks stay.
std::string loggable_lines(std::string_view text);

// How many terminal columns printable text takes.
std::size_t display_width(std::string_view text);

// At most `characters` characters, the last of them an ellipsis if any were cut.
std::string shortened(std::string_view text, std::size_t characters);

// Someone's word in a message: in single quotes, and cut if it is long.
std::string cited(std::string_view word);

// One word for a POSIX shell, whatever is in it.
std::string shell_quoted(std::string_view word);

// One or more ASCII digits, and nothing else.
bool is_digits(std::string_view text);

std::string_view trimmed(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// ASCII letters only.
std::string lower_case(std::string_view text);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

// The runs of characters that are not separators.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

std::string joined(std::span<const std::string> parts, std::string_view separator);

// "1 entry", "2 entries". The plural defaults to the singular with an s.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

// " Did you mean X?" if one of `known` is close to `word`; otherwise empty.
std::string suggestion(std::string_view word, std::span<const std::string> known);

}  // namespace pb
