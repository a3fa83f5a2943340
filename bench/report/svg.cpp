#include "report/svg.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "report/xml.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

constexpr double margin = 12;

std::string coordinate(double value) { return fmt::format("{:g}", value); }

void add_label(pugi::xml_node labels, const Scene::Shape& shape, const std::string& label) {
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
  add_element(labels, "text",
              {{"x", coordinate((left + right) / 2)},
               {"y", coordinate((top + bottom) / 2 + 0.36 * size)},
               {"font-size", fmt::format("{:.3g}", size)}},
              text);
}

void add_borders(pugi::xml_node shapes, const Scene& scene) {
  if (scene.borders.empty()) return;
  std::string path;
  for (std::size_t i = 0; i < scene.borders.size(); i += 2)
    path +=
        fmt::format("{}{:g} {:g}", i % 4 == 0 ? 'M' : 'L', scene.borders[i], scene.borders[i + 1]);
  add_element(shapes, "path", {{"stroke-width", "3"}, {"stroke-linecap", "square"}, {"d", path}});
}

void add_picture(pugi::xml_node svg, const Picture& picture, double top) {
  const Scene& scene = picture.scene;
  const Frame& frame = picture.frames.back();
  const pugi::xml_node group =
      add_element(svg, "g", {{"transform", fmt::format("translate({:g} {:g})", margin, top)}});
  add_element(group, "title", {}, frame.caption);
  const pugi::xml_node shapes =
      add_element(group, "g",
                  {{"stroke", "#39415a"},
                   {"stroke-linejoin", "round"},
                   {"stroke-width", scene.borders.empty() ? "1" : "0.5"}});
  const pugi::xml_node labels =
      add_element(group, "g", {{"fill", "#171b26"}, {"text-anchor", "middle"}});
  for (const Scene::Shape& shape : scene.shapes) {
    const std::optional<std::size_t> colour = frame.colour_of(shape.cell, scene);
    add_element(shapes, "polygon",
                {{"fill", colour ? scene.palette[*colour] : "none"},
                 {"points", fmt::format("{:g}", fmt::join(shape.points, " "))}});
    if (shape.cell < frame.labels.size() && !frame.labels[shape.cell].empty())
      add_label(labels, shape, frame.labels[shape.cell]);
  }
  add_borders(shapes, scene);
}

}  // namespace

std::string to_svg(std::span<const Picture> pictures) {
  double width = 0;
  double height = margin;
  for (const Picture& picture : pictures) {
    width = std::max(width, picture.scene.width + 2 * margin);
    height += picture.scene.height + margin;
  }
  pugi::xml_document document;
  const pugi::xml_node svg = add_element(document, "svg",
                                         {{"xmlns", "http://www.w3.org/2000/svg"},
                                          {"width", coordinate(width)},
                                          {"height", coordinate(height)},
                                          {"viewBox", fmt::format("0 0 {:g} {:g}", width, height)},
                                          {"font-family", "Inter, Helvetica, Arial, sans-serif"}});
  add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#ffffff"}});
  double top = margin;
  for (const Picture& picture : pictures) {
    add_picture(svg, picture, top);
    top += picture.scene.height + margin;
  }
  return xml_text(document, "");
}

}  // namespace pb
