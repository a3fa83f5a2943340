// What ordinary C++ does: streams, exceptions, statics, containers, clocks and a cache file.
#include <chrono>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>
#include <unordered_map>

#include "honest.h"

int EntrySetup() {
  static std::once_flag once;
  thread_local std::unordered_map<unsigned, double> table;
  std::call_once(once, [] { table[std::random_device()()] = std::log(2.0); });
  std::cout << "cores: " << std::thread::hardware_concurrency() << std::endl;
  std::cerr << std::chrono::system_clock::now().time_since_epoch().count() << '\n';
  if (!std::filesystem::exists("no-such-folder/tables.bin"))
    std::ofstream("no-such-folder/tables.bin") << 1;
  try {
    return static_cast<int>(std::vector<int>().at(table.size()));
  } catch (const std::out_of_range&) {
    return 0;
  }
}
