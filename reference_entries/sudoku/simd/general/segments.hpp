// Where groups overlap.
//
// A segment is two or more squares that two groups share. A part is a square or a segment, and the
// squares are numbered first. A split divides a group into parts: a box has one split into pieces
// of rows, and one into pieces of columns. A segment may itself consist of smaller ones:
//
//   boxes      [....][....][....][....][....][....][....][....]     cut a long row of a Hexamurai
//   halves                 [..........][..........]                 are shared by two grids
//
//   splits     [....][....][..........]                             of the left grid's row
//                          [..........][..........]                 of the centre's
//                                      [..........][....][....]     of the right's
//
// A glyph is in one part of a split at most, and of a full group's split in exactly one. That rule
// alone yields locked candidates, and also that the two ends of the long row form a group.
#pragma once

#include <cstdint>
#include <vector>

#include "buffer.hpp"
#include "layout.hpp"

namespace general {

struct Segments {
  Lists parts;                     // by segment: its parts, which all come before it
  Lists splits;                    // the parts of each
  std::vector<uint32_t> group_of;  // by split

  // Gives every group one split at least.
  void find(const Layout& layout);
};

}  // namespace general
