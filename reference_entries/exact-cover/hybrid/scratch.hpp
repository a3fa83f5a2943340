#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace hybrid {

// An array that is reused. Unlike a vector it starts on a cache line, and neither clears nor
// copies.
template <typename T>
class Scratch {
 public:
  // Makes room for `count` elements, and may lose those that were there.
  T* reserve(size_t count) {
    if (count > capacity_ || !data_) {
      capacity_ = std::max(count, capacity_ + capacity_ / 2);
      data_.reset();
      data_.reset(static_cast<T*>(::operator new(capacity_ * sizeof(T), alignment)));
    }
    return data();
  }

  T* data() const { return data_.get(); }
  T& operator[](size_t index) const { return data()[index]; }
  size_t bytes() const { return capacity_ * sizeof(T); }

 private:
  static constexpr std::align_val_t alignment{64};
  struct Release {
    void operator()(T* data) const { ::operator delete(data, alignment); }
  };

  std::unique_ptr<T, Release> data_;
  size_t capacity_ = 0;
};

}  // namespace hybrid
