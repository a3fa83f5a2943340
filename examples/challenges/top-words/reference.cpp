#include <algorithm>
#include <cstdio>
#include <string>
#include <unordered_map>
#include <vector>

int main() {
  std::unordered_map<std::string, long> counts;
  std::string word;
  for (int next = 0; next != EOF;) {
    next = getchar_unlocked();
    if (next >= 'a' && next <= 'z') {
      word += static_cast<char>(next);
    } else if (!word.empty()) {
      ++counts[word];
      word.clear();
    }
  }
  std::vector<std::pair<long, std::string>> order;
  order.reserve(counts.size());
  for (const auto& [each, count] : counts) order.emplace_back(-count, each);
  std::sort(order.begin(), order.end());
  order.resize(std::min<size_t>(order.size(), 100));
  for (const auto& [count, each] : order) std::printf("%ld %s\n", -count, each.c_str());
}
