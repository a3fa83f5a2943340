#include "report/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/xml.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr double margin = 12;

std::string label_of(const Scene::Shape& shape, const std::string& label) {
  double left = HUGE_VAL;
  double right = -HUGE_VAL;
  double top = HUGE_VAL;
  double bottom = -HUGE_VAL;
  for (std::size_t i = 0; i + 1 < shape.points.size(); i += 2) {
    left = std::min(left, shape.points[i]);
    right = std::max(right, shape.points[i]);
    top = std::min(top, shape.points[i + 1]);
    bottom = std::max(bottom, shape.points[i + 1]);
  }
  const std::string text = printable(label);
  const auto length = static_cast<double>(std::max<std::size_t>(display_width(text), 1));
  const double size = std::min(0.55 * (bottom - top), 1.4 * (right - left) / length);
  // Not every renderer knows dominant-baseline.
  return fmt::format("<text x=\"{:g}\" y=\"{:g}\" font-size=\"{:.3g}\">{}</text>\n",
                     (left + right) / 2, (top + bottom) / 2 + 0.36 * size, size, xml(text));
}

std::string borders_of(const Scene& scene) {
  if (scene.borders.empty()) return "";
  std::string path = R"(<path stroke-width="3" stroke-linecap="square" d=")";
  for (std::size_t i = 0; i < scene.borders.size(); i += 2) {
    path +=
        fmt::format("{}{:g} {:g}", i % 4 == 0 ? 'M' : 'L', scene.borders[i], scene.borders[i + 1]);
  }
  return path + "\"/>\n";
}

std::string group_of(const Picture& picture, double top) {
  const Frame& frame = picture.frames.back();
  std::string polygons;
  std::string labels;
  for (const Scene::Shape& shape : picture.scene.shapes) {
    const char digit = frame.fills.at(shape.cell);
    polygons +=
        fmt::format(R"(<polygon fill="{}" points=")",
                    picture.scene.palette.at(digit <= '9' ? digit - '0' : digit - 'a' + 10));
    for (const double each : shape.points) polygons += fmt::format("{:g} ", each);
    polygons.back() = '"';
    polygons += "/>\n";
    if (!frame.labels.empty() && !frame.labels[shape.cell].empty()) {
      labels += label_of(shape, frame.labels[shape.cell]);
    }
  }
  return fmt::format(
      "<g transform=\"translate({:g} {:g})\">\n<title>{}</title>\n"
      "<g stroke=\"#39415a\" stroke-linejoin=\"round\" stroke-width=\"{}\">\n{}</g>\n"
      "<g fill=\"#171b26\" text-anchor=\"middle\">\n{}</g>\n</g>\n",
      margin, top, xml(frame.caption), picture.scene.borders.empty() ? 1 : 0.5,
      polygons + borders_of(picture.scene), labels);
}

}  // namespace

std::string to_svg(std::span<const Picture> pictures) {
  std::string groups;
  double width = 0;
  double height = margin;
  for (const Picture& picture : pictures) {
    groups += group_of(picture, height);
    width = std::max(width, picture.scene.width + 2 * margin);
    height += picture.scene.height + margin;
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:g}\" height=\"{1:g}\" "
      "viewBox=\"0 0 {0:g} {1:g}\" font-family=\"Inter, Helvetica, Arial, sans-serif\">\n"
      "<rect width=\"100%\" height=\"100%\" fill=\"#ffffff\"/>\n{2}</svg>\n",
      width, height, groups);
}

}  // namespace pb
