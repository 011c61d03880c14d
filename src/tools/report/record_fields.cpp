#include "report/record_fields.hpp"

#include <fmt/ranges.h>

#include <cstdint>

#include "bench/path_output.hpp"
#include "formats/rule_text.hpp"
#include "grid/extent.hpp"
#include "grid/outcome.hpp"
#include "grid/rules.hpp"
#include "search/node_table.hpp"

namespace gridpath {
namespace {

Subject subject_from(const Fields& fields) {
  return {fields.text("scenario"), fields.text_or_empty("family"), fields.text("map"),
          fields.text("algorithm")};
}

Point point_from(const Fields& fields, std::string_view x, std::string_view y) {
  return {fields.whole(x, 0, max_side - 1), fields.whole(y, 0, max_side - 1)};
}

/// A rule that the record does not name has its default.
Rules rules_from(const Fields& fields) {
  Rules rules;
  for (const Rule& rule : rule_table()) {
    try {
      if (const std::vector<std::string> parts = fields.list(rule.name); !parts.empty()) {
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
  return {.subject = {fields.text_or_empty("scenario"), fields.text_or_empty("family"),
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
  return {.subject = subject_from(fields),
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
  return {subject_from(fields),
          fields.whole<std::size_t>("pass"),
          fields.whole<std::size_t>("queries"),
          fields.time("time_ns"),
          fields.time("yardstick_ns", 1),
          fields.find("lost_ns") ? fields.time("lost_ns") : 0,
          fields.find("pulse_ns") ? fields.time("pulse_ns") : 0};
}

InstanceRecord instance_from(const Fields& fields) {
  return {.subject = {fields.text("scenario"), fields.text_or_empty("family"), fields.text("map"),
                      fields.text("planner")},
          .agents = fields.whole<std::size_t>("agents"),
          .is_solved = fields.flag("solved"),
          .sum_of_costs = fields.cost("sum_of_costs"),
          .lower_bound = fields.cost("lower_bound"),
          .makespan = fields.whole_if_any<int>("makespan"),
          .first_solution_ns = fields.find("first_solution_ns")
                                   ? std::optional(fields.time("first_solution_ns"))
                                   : std::nullopt,
          .time_ns = fields.time("time_ns"),
          .verdict = fields.named<Verdict>("verdict"),
          .reason = fields.text_or_empty("reason")};
}

}  // namespace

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
  // Its counts can be had from the other records; what matters is that it is there.
  return type == "end" ? std::optional<Record>(EndRecord{}) : std::nullopt;
}

}  // namespace gridpath
