// The tables of the latest layouts. They depend on no givens, so they serve call after call.
#pragma once

#include <puzzlebench/sudoku.h>

#include <array>
#include <cstddef>

#include "layout.hpp"
#include "segments.hpp"

namespace general {

class Tables {
 public:
  const Layout& layout() const { return layout_; }

  // Singles need none, so they are not looked for until a puzzle needs more.
  const Segments& segments() {
    if (!has_segments_) segments_.find(layout_);
    has_segments_ = true;
    return segments_;
  }

  void reset(const SudokuLayout& layout) {
    has_segments_ = false;
    layout_.copy(layout);
  }

 private:
  Layout layout_;
  Segments segments_;
  bool has_segments_ = false;
};

class Shelf {
 public:
  Tables& tables_for(const SudokuLayout& layout) {
    for (Tables& tables : slots_) {
      if (tables.layout().equals(layout)) return tables;
    }
    Tables& oldest = slots_[replaced_++ % slots_.size()];
    oldest.reset(layout);
    return oldest;
  }

 private:
  std::array<Tables, 8> slots_;
  size_t replaced_ = 0;
};

}  // namespace general
