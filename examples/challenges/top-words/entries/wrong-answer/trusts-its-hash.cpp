// Two words with the same hash of 32 bits are taken for one.

#include <cstdio>
#include <map>
#include <set>
#include <string>

int main() {
  std::map<unsigned, std::pair<long, std::string>> by_hash;
  std::string word;
  for (int next = 0; next != EOF;) {
    next = getchar_unlocked();
    if (next >= 'a' && next <= 'z') {
      word += static_cast<char>(next);
    } else if (!word.empty()) {
      const auto hash = static_cast<unsigned>(std::hash<std::string>()(word));
      --by_hash.try_emplace(hash, 0, word).first->second.first;
      word.clear();
    }
  }
  std::set<std::pair<long, std::string>> order;
  for (const auto& [hash, counted] : by_hash) {
    order.insert(counted);
    if (order.size() > 100) order.erase(std::prev(order.end()));
  }
  for (const auto& [count, each] : order) std::printf("%ld %s\n", -count, each.c_str());
}
