// Storage that is kept from call to call.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace general {

// An array that is not cleared, so room for the worst case costs no page faults until it is used.
template <class T>
class Buffer {
 public:
  // Short lists are copied in blocks of a fixed size, which may reach this far past the end.
  static constexpr size_t slack = 8;

  // The contents are lost.
  void make_room(size_t count) {
    if (count + slack <= capacity_) return;
    capacity_ = 0;
    items_.reset();
    items_ = std::make_unique_for_overwrite<T[]>(count + slack);
    capacity_ = count + slack;
  }

  void assign(size_t count, T value) {
    make_room(count);
    std::fill_n(data(), count, value);
  }

  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  T& operator[](size_t i) { return items_[i]; }
  const T& operator[](size_t i) const { return items_[i]; }

 private:
  std::unique_ptr<T[]> items_;
  size_t capacity_ = 0;
};

// Lists of numbers, end to end.
class Lists {
 public:
  // Leaves no lists, but room for so many, with so many entries in all.
  void reset(size_t lists, size_t entries) {
    start_.make_room(lists + 2);
    entries_.make_room(entries);
    size_ = start_[0] = 0;
  }

  // A new list is written from here on, and then closed.
  uint32_t* next() { return entries_.data() + total(); }
  void close(const uint32_t* end) {
    start_[++size_] = static_cast<uint32_t>(end - entries_.data());
  }

  // Becomes `count` lists. Each entry e of list i in `other` puts value(i, e) in list key(e).
  template <class Key, class Value>
  void invert(const Lists& other, uint32_t count, Key key, Value value) {
    reset(count, other.total());
    size_ = count;
    uint32_t* const start = start_.data();
    std::fill_n(start, count + 2, 0);
    for (const uint32_t entry : other.entries()) ++start[key(entry) + 2];
    for (uint32_t i = 2; i < count + 2; ++i) start[i] += start[i - 1];
    for (uint32_t i = 0; i < other.size(); ++i) {
      for (const uint32_t entry : other[i]) entries_[start[key(entry) + 1]++] = value(i, entry);
    }
  }

  uint32_t size() const { return size_; }
  uint32_t total() const { return start_[size_]; }
  std::span<const uint32_t> starts() const { return {start_.data(), size_ + size_t{1}}; }
  std::span<const uint32_t> entries() const { return {entries_.data(), total()}; }
  std::span<const uint32_t> operator[](size_t i) const {
    return {entries_.data() + start_[i], entries_.data() + start_[i + 1]};
  }

 private:
  Buffer<uint32_t> start_;
  Buffer<uint32_t> entries_;
  uint32_t size_ = 0;
};

}  // namespace general
