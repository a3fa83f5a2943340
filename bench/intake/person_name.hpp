#pragma once

// A person's name, whatever its order, capitals, punctuation and Unicode form.

#include <string>
#include <string_view>
#include <vector>

namespace pb {

class PersonName {
 public:
  explicit PersonName(std::string_view text);

  // Equal for names that are the same, and for few others.
  [[nodiscard]] const std::string& key() const { return key_; }

  // "Doe, Jane" is "JANE DOE", and Canvas's "doejane" too.
  [[nodiscard]] bool is_same(const PersonName& other) const;

  // They differ by no more than accents, a middle name or a slip of the keyboard.
  [[nodiscard]] bool is_near(const PersonName& other) const;

  [[nodiscard]] bool shares_a_word(const PersonName& other) const;

 private:
  using Words = std::vector<std::string>;

  Words words_;
  Words bare_words_;  // without their accents
  std::string key_;
};

}  // namespace pb
