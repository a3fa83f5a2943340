#pragma once

// A drawing as plain data, so that a report can show any challenge's cases without knowing the
// challenge, and without trusting markup from a stored file.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pb {

// A record holds no larger picture.
constexpr std::size_t most_recorded_shapes = 1200;

// Anything but "#rrggbb" could be a url() for a browser to fetch.
inline bool is_colour(std::string_view text) {
  return text.size() == 7 && text[0] == '#' && text.find_last_not_of("0123456789abcdefABCDEF") == 0;
}

// What stays the same from frame to frame.
struct Scene {
  // A polygon that shows one cell. Several may show the same cell, as in two views of a solid.
  struct Shape {
    std::uint32_t cell = 0;
    std::vector<double> points;  // x, y, x, y...

    bool operator==(const Shape&) const = default;
  };

  double width = 0;
  double height = 0;
  std::vector<std::string> palette;  // "#rrggbb"
  std::vector<Shape> shapes;
  std::vector<double> borders;  // x, y, x, y for each thick line

  bool operator==(const Scene&) const = default;
};

struct Frame {
  std::string caption;
  std::string fills;                // for each cell, its place in the palette as a digit of base 36
  std::vector<std::string> labels;  // for each cell, text to write on it; or none at all

  // A cell's place in the scene's palette, if it has one.
  [[nodiscard]] std::optional<std::size_t> colour_of(std::size_t cell, const Scene& scene) const {
    constexpr std::string_view digits = "0123456789abcdefghijklmnopqrstuvwxyz";
    const std::size_t place =
        cell < fills.size() ? digits.find(fills[cell]) : std::string_view::npos;
    return place < scene.palette.size() ? std::optional(place) : std::nullopt;
  }
};

struct Picture {
  Scene scene;
  std::vector<Frame> frames;

  [[nodiscard]] bool is_recordable() const {
    return !frames.empty() && scene.shapes.size() <= most_recorded_shapes;
  }
};

}  // namespace pb
