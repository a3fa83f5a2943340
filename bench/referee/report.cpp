#include "referee/report.hpp"

#include <fmt/format.h>

#include <cmath>

#include "referee/crash_report.hpp"

std::string pb::referee::formatted(const char* format, std::va_list values) {
  char* text = nullptr;
  if (vasprintf(&text, format, values) < 0) throw std::bad_alloc();
  const std::unique_ptr<char, decltype(&std::free)> owner(text, std::free);
  return text;
}

void PbRefuse(PbReport* report, const char* format, ...) {
  std::va_list values;
  va_start(values, format);
  const std::string reason = pb::referee::formatted(format, values);
  va_end(values);
  if (report->fault) return;
  PbFail(report, "wrong-answer", "the referee refused its answer", reason.c_str(),
         "an answer that follows the challenge's statement");
  report->refused_at = __builtin_return_address(0);
}

void PbFail(PbReport* report, const char* verdict, const char* detail, const char* happened,
            const char* expected) {
  const std::optional<pb::Verdict> known = pb::verdict_named(verdict);
  if (!known || known == pb::Verdict::pass)
    pb::referee::mistake(fmt::format("'{}' is not a verdict for a failure", verdict));
  if (report->fault) return;
  report->fault = pb::Fault{*known, detail, happened, expected};
  report->refused_at = __builtin_return_address(0);
}

// An entry's answer may be what made a value infinite, so that is no mistake of the referee's.
void PbSetFigure(PbReport* report, const char* key, double value) {
  if (std::isfinite(value)) report->figures[key].add(value);
}

void PbSetTime(PbReport* report, double nanoseconds) {
  report->time_ns = std::isfinite(nanoseconds) ? nanoseconds : 1e15;
}

void PbSetFingerprint(PbReport* report, uint64_t fingerprint) { report->fingerprint = fingerprint; }

void PbSay(PbReport* report, PbPart part, const char* text) { report->texts[part] = text; }

void PbSetScene(PbReport* report, double width, double height) {
  report->picture.scene.width = width;
  report->picture.scene.height = height;
}

void PbAddColour(PbReport* report, const char* rgb) {
  if (!pb::is_colour(rgb)) pb::referee::mistake(fmt::format("'{}' is not #rrggbb", rgb));
  report->picture.scene.palette.emplace_back(rgb);
}

void PbAddShape(PbReport* report, uint32_t cell, const double* xy, size_t points) {
  report->picture.scene.shapes.push_back({cell, {xy, xy + 2 * points}});
}

void PbAddBorder(PbReport* report, const double* xy) {
  std::vector<double>& borders = report->picture.scene.borders;
  borders.insert(borders.end(), xy, xy + 4);
}

void PbAddFrame(PbReport* report, const char* caption, const char* fills,
                const char* const* labels) {
  pb::Frame& frame = report->picture.frames.emplace_back(pb::Frame{caption, fills});
  if (labels != nullptr) frame.labels.assign(labels, labels + frame.fills.size());
}

double PbGetFigure(const PbReport* report, const char* key) {
  const auto found = report->figures.find(key);
  if (found == report->figures.end() && report->needs_figures)
    pb::referee::mistake(fmt::format("RefereeCheck gave no figure '{}'", key));
  return found == report->figures.end() ? 0 : found->second.value();
}

void PbAddNote(PbReport* report, const char* name, const char* meaning) {
  report->notes[name] = meaning;
}
