#include "report/record_fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>
#include <cstdint>
#include <span>

#include "bench/records.hpp"
#include "formats/common/cell_reader.hpp"
#include "formats/common/rule_text.hpp"
#include "grid/extent.hpp"
#include "grid/outcome.hpp"
#include "grid/rules.hpp"

namespace gridpath {
namespace {

/// Returns a record's scenario, family, map and algorithm, whose key is "planner" for `mapf`.
BenchCase subject_from(const Fields& fields, std::string_view algorithm_key = "algorithm") {
  return {fields.text("scenario"), fields.text_or_empty("family"), fields.text("map"),
          fields.text(algorithm_key)};
}

Point point_from(const Fields& fields, std::string_view x, std::string_view y) {
  return {fields.whole(x, 0, max_side - 1), fields.whole(y, 0, max_side - 1)};
}

/// Returns the rules of a run record. Every version writes the moves, the corners and the unit
/// size, so a record without one of them is refused. Any other missing rule has its default.
Rules rules_from(const Fields& fields) {
  for (const std::string_view key : {"moves", "corners", "unit_size"}) {
    static_cast<void>(fields.text(key));
  }
  Rules rules;
  for (const Rule& rule : rule_table()) {
    try {
      if (const std::vector<std::string> parts = fields.list(rule.name);
          !parts.empty() && !rule.is_array) {
        parse_rule(rule, fmt::format("{}", fmt::join(parts, ",")), rules);
      }
    } catch (const Error& error) {
      throw Error(fmt::format("{}: {}", rule.name, error.what()));
    }
  }
  return rules;
}

RunRecord run_from(const Fields& fields) {
  constexpr std::size_t max_shards = 1'000'000;
  const auto count = [&](std::string_view key, std::size_t high = SIZE_MAX) {
    return fields.find(key) ? fields.whole<std::size_t>(key, 1, high) : 1;
  };
  const std::size_t shards = count("shards", max_shards);
  return {.version = fields.text_or_empty("version"),
          .compiler = fields.text_or_empty("compiler"),
          .cpu = fields.text_or_empty("cpu"),
          .vector_level = fields.text_or_empty("vector_level"),
          .command = fields.text_or_empty("command"),
          .rules = rules_from(fields),
          .hashes = {fields.hash("elevation").value_or(0), fields.hash("links").value_or(0)},
          .path = fields.find("path") ? fields.named<PathOutput>("path") : PathOutput::cells,
          .repeat = count("repeat"),
          .threads = count("threads"),
          .algorithms = fields.list("algorithms"),
          .solve_options = fields.list("solve_options"),
          .reference = fields.text_or_empty("reference"),
          .shard = {count("shard", shards), shards},
          .plan_hash = fields.hash("plan_hash").value_or(0)};
}

PrepareRecord prepare_from(const Fields& fields) {
  return {.bench_case = {fields.text_or_empty("scenario"), fields.text_or_empty("family"),
                         fields.text("map"), fields.text("algorithm")},
          .resolved = fields.text_or_empty("resolved"),
          .prepare_ns = fields.time_if_any("prepare_ns"),
          .index_bytes = fields.whole_if_any<std::size_t>("index_bytes"),
          .cached = fields.flag("cached"),
          .map_hash = fields.hash("map_hash").value_or(0),
          .map_path = fields.text_or_empty("map_path"),
          .choice = fields.text_or_empty("choice")};
}

QueryRecord query_from(const Fields& fields) {
  return {.bench_case = subject_from(fields),
          .id = fields.whole<std::uint32_t>("id"),
          .bucket = fields.whole("bucket", INT_MIN),
          .query = {point_from(fields, "sx", "sy"), point_from(fields, "gx", "gy")},
          .status = fields.named<Status>("status"),
          .cost = fields.cost("cost"),
          .reference = fields.cost("reference"),
          .verdict = fields.named<Verdict>("verdict"),
          .steps = fields.whole_if_any<std::size_t>("steps"),
          .expanded = fields.whole_if_any<std::uint64_t>("expanded"),
          .generated = fields.whole_if_any<std::uint64_t>("generated"),
          .time_ns = fields.time_if_any("time_ns"),
          .path_hash = fields.hash("path_hash"),
          .reference_listed = fields.flag("reference_listed"),
          .update_ns = fields.time_if_any("update_ns"),
          .reason = fields.text_or_empty("reason"),
          .any_angle_reference = fields.cost("any_angle_reference")};
}

PassRecord pass_from(const Fields& fields) {
  return {subject_from(fields), fields.whole<std::size_t>("pass"),
          fields.whole<std::size_t>("queries"), fields.time("time_ns"),
          fields.time_if_any("lost_ns").value_or(0)};
}

InstanceRecord instance_from(const Fields& fields) {
  return {.bench_case = subject_from(fields, "planner"),
          .agents = fields.whole<std::size_t>("agents"),
          .is_solved = fields.flag("solved"),
          .sum_of_costs = fields.cost("sum_of_costs"),
          .lower_bound = fields.cost("lower_bound"),
          .makespan = fields.whole_if_any<int>("makespan"),
          .first_solution_ns = fields.time_if_any("first_solution_ns"),
          .time_ns = fields.time_if_any("time_ns"),
          .verdict = fields.named<Verdict>("verdict"),
          .reason = fields.text_or_empty("reason"),
          .ticks = fields.whole_if_any<int>("ticks"),
          .tasks_done = fields.whole_if_any<std::size_t>("tasks_done"),
          .mean_tick_ns = fields.time_if_any("mean_tick_ns"),
          .worst_tick_ns = fields.time_if_any("worst_tick_ns")};
}

}  // namespace

void Fields::add(std::string_view key, std::string_view value) {
  constexpr std::size_t max_fields = 100'000;
  if (size_ == max_fields) {
    throw Error("the record has too many fields to be a result of bench");
  }
  if (size_ == entries_.size()) {
    entries_.emplace_back();
  }
  entries_[size_].first = key;
  entries_[size_++].second = value;
}

std::optional<std::string_view> Fields::find(std::string_view key) const {
  for (const auto& [name, value] : std::span(entries_).first(size_)) {
    if (name == key) {
      return value;
    }
  }
  return std::nullopt;
}

std::vector<std::string> Fields::list(std::string_view key) const {
  std::vector<std::string> values;
  for (const auto& [name, value] : std::span(entries_).first(size_)) {
    if (name == key) {
      values.push_back(value);
    }
  }
  return values;
}

bool Fields::flag(std::string_view key) const {
  const std::string word = lowercase(find(key).value_or("false"));
  if (word != "true" && word != "false") {
    throw malformed(key);
  }
  return word == "true";
}

std::optional<std::uint64_t> Fields::hash(std::string_view key) const {
  const std::optional<std::string_view> digits = find(key);
  if (!digits) {
    return std::nullopt;
  }
  std::uint64_t value = 0;
  const char* const end = digits->data() + digits->size();
  if (std::from_chars(digits->data(), end, value, 16).ptr != end) {
    throw malformed(key);
  }
  return value;
}

std::optional<double> Fields::cost(std::string_view key) const {
  const std::optional<std::string_view> digits = find(key);
  const std::optional<double> value = digits ? parse_field_number(*digits) : std::nullopt;
  if (digits && !(value && std::isfinite(*value))) {
    throw malformed(key);
  }
  return value;
}

std::string_view Fields::required(std::string_view key) const {
  if (const std::optional<std::string_view> value = find(key)) {
    return *value;
  }
  throw Error(fmt::format("the record has no '{}', so it is not a whole result of bench", key));
}

Error Fields::malformed(std::string_view key) const {
  return Error(fmt::format("{} is not a valid '{}'", quote(required(key)), key));
}

std::optional<Record> record_from(std::string_view type, const Fields& fields) {
  if (type == "query") {
    return query_from(fields);
  }
  if (type == "instance") {
    return instance_from(fields);
  }
  if (type == "run") {
    return run_from(fields);
  }
  if (type == "prepare") {
    return prepare_from(fields);
  }
  if (type == "pass") {
    return pass_from(fields);
  }
  if (type == "skipped") {
    return SkippedRecord{subject_from(fields), fields.text_or_empty("reason")};
  }
  if (type == "end") {
    return EndRecord{.queries = fields.whole_if_any<std::size_t>("queries").value_or(0)};
  }
  return std::nullopt;
}

}  // namespace gridpath
