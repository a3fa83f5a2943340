#include "challenges/cube/referee/drawing.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace pb::cube {
namespace {

// Column and row of each face in the net.
constexpr std::array<std::array<int, 2>, face_count> net_places{
    {{1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}, {1, 3}}};

// The usual scheme, white on top and green in front; then one for a sticker that is no colour.
constexpr std::array paints{"#f8fafc", "#fb8c1e", "#1fb45a", "#e0303a",
                            "#fbdc2a", "#2a6df0", "#6b7280"};

constexpr double height = 120;

// An isometric view. `side` is 1 to look from the top front right, and -1 from the opposite corner.
void add_view(Scene& scene, double centre_x, int side) {
  constexpr double half_sticker = 9;
  for (int sticker = 0; sticker < sticker_count; ++sticker) {
    const FaceFrame& face = frames[face_of(sticker)];
    if (dot(face.normal, {side, side, side}) < 0) continue;
    Scene::Shape shape{static_cast<std::uint32_t>(sticker)};
    for (const auto& [across, downward] : {std::pair{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
      const Vector corner = piece_position(sticker) * 2 + face.normal + face.across * across +
                            face.downward * downward;
      const double x = side * (corner.x - corner.z) * std::sqrt(0.75);
      const double y = (corner.x + corner.z) / 2.0 - corner.y;
      shape.points.push_back(std::round((centre_x + x * half_sticker) * 10) / 10);
      shape.points.push_back(height / 2 + y * half_sticker);
    }
    scene.shapes.push_back(std::move(shape));
  }
}

void add_net(Scene& scene, double left_edge) {
  constexpr double size = 9;
  for (int sticker = 0; sticker < sticker_count; ++sticker) {
    const auto [face_column, face_row] = net_places[face_of(sticker)];
    const int column = sticker % 3;
    const int row = sticker % 9 / 3;
    const double x = left_edge + face_column * (3 * size + 2) + column * size;
    const double y = 3 + face_row * (3 * size + 2) + row * size;
    scene.shapes.push_back({static_cast<std::uint32_t>(sticker),
                            {x, y, x + size, y, x + size, y + size, x, y + size}});
  }
}

}  // namespace

const Scene& scene() {
  static const Scene instance = [] {
    Scene made{306, height};
    made.palette.assign(paints.begin(), paints.end());
    add_view(made, 50, 1);
    add_view(made, 158, -1);
    add_net(made, 218);
    return made;
  }();
  return instance;
}

Frame frame_of(const Cube& cube, std::string caption) {
  Frame frame{std::move(caption)};
  for (const int colour : cube)
    frame.fills += static_cast<char>('0' + std::min(colour, face_count));
  return frame;
}

std::vector<Frame> frames_of(const Cube& start, std::span<const Turn> turns, std::size_t most) {
  const std::size_t skipped = turns.size() - std::min(turns.size(), most);
  Cube cube = turned(start, turns.first(skipped));
  std::vector<Frame> shown{
      frame_of(cube, skipped == 0 ? "start" : fmt::format("after {} moves", skipped))};
  for (const Turn turn : turns.subspan(skipped)) {
    cube = turned(cube, turn);
    shown.push_back(frame_of(cube, to_string(turn)));
  }
  return shown;
}

}  // namespace pb::cube
