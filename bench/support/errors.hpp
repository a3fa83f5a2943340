#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace pb {

// The user asked for something impossible, or gave input that cannot be read. Any other exception
// that reaches main is a fault of the bench itself.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A challenge's package is at fault, and no entry.
class PackageError : public UsageError {
 public:
  using UsageError::UsageError;
};

[[noreturn]] inline void throw_system_error(const std::string& what) {
  throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace pb
