#pragma once

// The keys of each object in a record, in the order in which they are written. The writer and the
// reader both go by these lists. A reader refuses a record that lacks a key which is `needed`.

#include "record/record.hpp"

namespace pb {

void json_fields(auto& io, Warning& w) {
  io.needed("code", w.code);
  io.needed("message", w.message);
}

void json_fields(auto& io, Scene& s) {
  io.needed("width", s.width);
  io.needed("height", s.height);
  io.needed("palette", s.palette);
  io.needed("shapes", s.shapes);
  io.maybe("borders", s.borders);
}

void json_fields(auto& io, FigureLabel& f) {
  io.needed("key", f.key);
  io.needed("label", f.label);
  io.maybe("unit", f.unit);
  io.maybe("better", f.better);
}

void json_fields(auto& io, Score& s) {
  io.needed("label", s.label);
  io.maybe("unit", s.unit);
  io.needed("better", s.better);
  io.maybe("margin", s.margin);
}

void json_fields(auto& io, Change& c) {
  io.maybe("verdict_before", c.verdict_before);
  io.maybe("ratio", c.ratio);
  io.maybe("interval", c.interval);
  io.maybe("same_files", c.same_files);
  io.maybe("regression", c.regression);
  io.if_set("undecided", c.undecided);
}

void json_fields(auto& io, Baseline& b) {
  io.maybe("started", b.started);
  io.maybe("anchors", b.anchors);
  io.maybe("missing", b.missing);
  io.maybe("gate_percent", b.gate_percent);
  io.if_set("gated_nothing", b.gated_nothing);
}

void json_fields(auto& io, Pace& p) {
  io.needed("ns_per_case", p.ns_per_case);
  io.maybe("start_s", p.start_s);
  io.maybe("memory_bytes", p.memory_bytes);
}

void json_fields(auto& io, Progress& p) {
  io.needed("finished", p.finished);
  io.needed("rounds_done", p.rounds_done);
  io.maybe("spent_s", p.spent_s);
  io.maybe("budget_s", p.budget_s);
}

void json_fields(auto& io, Sample& s) {
  io.needed("round", s.round);
  io.maybe("process", s.process);
  io.needed("cases", s.cases);
  io.needed("ns", s.ns);
  io.maybe("all_in_ns", s.all_in_ns);
  io.maybe("shared", s.shared);
  io.if_set("score", s.score);
}

void json_fields(auto& io, Failure& f) {
  io.maybe("stage", f.stage);
  io.maybe("case", f.puzzle);
  io.maybe("about", f.about);
  io.maybe("happened", f.happened);
  io.maybe("expected", f.expected);
  io.maybe("output", f.output);
  io.maybe("reproduce", f.reproduce);
  io.maybe("picture", f.picture);
}

void json_fields(auto& io, ContestantInfo& c) {
  io.maybe("postmark", c.postmark);
  io.maybe("postmark_is_file_time", c.postmark_is_file_time);
  io.maybe("deadline", c.deadline);
  io.maybe("late_s", c.late_s);
  io.if_set("marked_late", c.marked_late);
  io.maybe("excluded", c.excluded);
  io.maybe("elegance", c.elegance);
}

void json_fields(auto& io, HandIn& h) {
  io.needed("system", h.system);
  io.maybe("id", h.id);
  io.maybe("sent", h.sent);
  io.maybe("marked_late", h.marked_late);
  io.maybe("return_prefix", h.return_prefix);
}

void json_fields(auto& io, FamilyPoints& f) {
  io.needed("family", f.family);
  io.needed("points", f.points);
}

void json_fields(auto& io, SpeedStep& s) {
  io.needed("speedup", s.speedup);
  io.needed("points", s.points);
}

void json_fields(auto& io, SpeedMark& s) {
  io.needed("speedup", s.speedup);
  io.needed("points", s.points);
}

void json_fields(auto& io, Rubric& r) {
  io.needed("cases", r.cases);
  io.maybe("families", r.families);
  io.maybe("steps", r.steps);
  io.maybe("scale", r.is_scale);
}

void json_fields(auto& io, Student& s) {
  io.needed("name", s.name);
  io.maybe("id", s.id);
  io.maybe("entry", s.entry);
  io.maybe("on_roster", s.is_on_roster);
}

void json_fields(auto& io, Course& c) {
  io.maybe("late_penalty", c.late_penalty);
  io.maybe("boards", c.boards);
  io.maybe("students", c.students);
  io.if_set("gradebook", c.gradebook);
  io.if_set("column", c.column);
}

void json_fields(auto& io, Award& a) {
  io.maybe("winner", a.winner);
  io.maybe("decided_by", a.decided_by);
  io.maybe("reason", a.reason);
  io.maybe("honourable_mentions", a.honourable_mentions);
}

void json_fields(auto& io, Contest& c) {
  io.maybe("title", c.title);
  io.maybe("deadline", c.deadline);
  io.maybe("late", c.late);
  io.maybe("award", c.award);
  io.if_set("course", c.course);
}

void json_fields(auto& io, Shard& s) {
  io.needed("index", s.index);
  io.needed("count", s.count);
  io.needed("rounds", s.rounds);
  io.maybe("settings", s.settings);
  io.maybe("has_failed_entry", s.has_failed_entry);
}

void json_fields(auto& io, EntryResult& e) {
  io.needed("name", e.name);
  io.maybe("path", e.path);
  io.maybe("author", e.author);
  io.maybe("builtin", e.builtin);
  io.maybe("sha256", e.sha256);
  io.maybe("library_sha256s", e.library_sha256s);
  io.maybe("source_sha256", e.source_sha256);
  io.maybe("contestant", e.contestant);
  io.if_set("hand_in", e.hand_in);
  io.if_set("unpacked", e.unpacked);
  io.needed("verdict", e.verdict);
  io.maybe("detail", e.detail);
  io.maybe("notes", e.notes);
  io.maybe("failure", e.failure);
  io.maybe("checks", e.checks);
  io.maybe("compiler_warnings", e.compiler_warnings);
  io.if_set("graded_cases", e.graded_cases);
  io.if_set("speed_mark", e.speed_mark);
  io.maybe("rank", e.rank);
  io.maybe("tie", e.tie);
  io.maybe("score", e.score);
  io.maybe("score_interval", e.score_interval);
  io.maybe("ns_per_case", e.ns_per_case);
  io.maybe("ns_interval", e.ns_interval);
  io.maybe("mean_ns_per_case", e.mean_ns_per_case);
  io.maybe("all_in_ns_per_case", e.all_in_ns_per_case);
  io.maybe("speedup", e.speedup);
  io.maybe("speedup_interval", e.speedup_interval);
  io.maybe("figures", e.figures);
  io.maybe("family_ns", e.family_ns);
  io.maybe("setup_ns", e.setup_ns);
  io.maybe("peak_memory_bytes", e.peak_memory_bytes);
  io.maybe("code_bytes", e.code_bytes);
  io.maybe("change", e.change);
  io.if_set("predecessor", e.predecessor);
  io.if_set("pace", e.pace);
  io.if_set("added", e.added);
  io.if_set("unplaced", e.unplaced);
  io.maybe("samples", e.samples);
  io.maybe("showcase", e.showcase);
  io.if_set("showcase_case", e.showcase_case);
  io.if_set("showcase_result", e.showcase_result);
  io.if_set("compiled_with", e.compiled_with);
}

void json_fields(auto& io, Control& c) {
  io.maybe("entry", c.entry);
  io.maybe("ratio", c.ratio);
  io.maybe("interval", c.interval);
}

void json_fields(auto& io, Board& b) {
  io.needed("challenge", b.challenge);
  io.needed("suite", b.suite);
  io.needed("workload", b.workload);
  io.needed("clock", b.clock);
  io.maybe("threads", b.threads);
  io.maybe("score", b.score);
  io.if_set("secret", b.is_secret);
  io.if_set("rubric", b.rubric);
  io.needed("rounds", b.rounds);
  io.if_set("fixed_rounds", b.fixed_rounds);
  io.if_set("progress", b.progress);
  io.maybe("reliable", b.reliable);
  io.maybe("reference", b.reference);
  io.maybe("control", b.control);
  io.maybe("baseline", b.baseline);
  io.maybe("warnings", b.warnings);
  io.maybe("note_meanings", b.note_meanings);
  io.maybe("award", b.award);
  io.maybe("families", b.families);
  io.maybe("figures", b.figures);
  io.needed("entries", b.entries);
  io.maybe("withdrawn", b.withdrawn);
}

void json_fields(auto& io, Machine& m) {
  io.maybe("cpu", m.cpu);
  io.maybe("cores", m.cores);
  io.maybe("memory_bytes", m.memory_bytes);
  io.maybe("system", m.system);
}

void json_fields(auto& io, Sandbox& s) {
  io.maybe("mode", s.mode);
  io.maybe("seccomp", s.seccomp);
  io.maybe("landlock", s.landlock);
  io.maybe("landlock_abi", s.landlock_abi);
  io.maybe("time_limit_s", s.time_limit_s);
  io.maybe("setup_limit_s", s.setup_limit_s);
  io.maybe("memory_limit_bytes", s.memory_limit_bytes);
}

void json_fields(auto& io, Record& r) {
  io.maybe("version", r.version);
  io.maybe("seed", r.seed);
  io.maybe("started", r.started);
  io.maybe("complete", r.complete);
  io.maybe("redacted", r.redacted);
  io.maybe("machine", r.machine);
  io.maybe("machines", r.machines);
  io.maybe("sandbox", r.sandbox);
  io.maybe("rules", r.rules);
  io.if_set("sanitized", r.sanitized);
  io.maybe("compile_flags", r.compile_flags);
  io.maybe("contest", r.contest);
  io.maybe("shard", r.shard);
  io.maybe("options", r.options);
  io.maybe("settings", r.settings);
  io.needed("boards", r.boards);
}

}  // namespace pb
