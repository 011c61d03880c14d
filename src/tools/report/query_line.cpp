#include "report/query_line.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstring>

#include "grid/extent.hpp"
#include "report/escape.hpp"
#include "report/json.hpp"
#include "report/record_fields.hpp"

namespace gridpath {
namespace {

/// A key is written with the comma before it and the colon after it.
using Key = std::string_view;

constexpr std::string_view query_opening = R"({"type":"query",)";
constexpr Key any_angle_key = R"(,"any_angle_reference":)";

/// This is a hash, which is written in hexadecimal.
template <class Optional>
struct Hash {
  Optional& value;
};

/// These two call `visit(key, member)` for the fields that every query record has, in their order.
/// The name of the algorithm stands between them.
template <class Query, class Visit>
void visit_numbering(Query& record, Visit&& visit) {
  visit(R"(,"id":)", record.id);
  visit(R"(,"bucket":)", record.bucket);
}

template <class Query, class Visit>
void visit_answer(Query& record, Visit&& visit) {
  visit(R"(,"sx":)", record.query.start.x);
  visit(R"(,"sy":)", record.query.start.y);
  visit(R"(,"gx":)", record.query.goal.x);
  visit(R"(,"gy":)", record.query.goal.y);
  visit(R"(,"status":)", record.status);
  visit(R"(,"cost":)", record.cost);
  visit(R"(,"reference":)", record.reference);
  visit(R"(,"verdict":)", record.verdict);
  visit(R"(,"steps":)", record.steps);
  visit(R"(,"expanded":)", record.expanded);
  visit(R"(,"generated":)", record.generated);
  visit(R"(,"time_ns":)", record.time_ns);
  visit(R"(,"path_hash":)", Hash<decltype((record.path_hash))>{record.path_hash});
  visit(R"(,"reference_listed":)", record.reference_listed);
  visit(R"(,"update_ns":)", record.update_ns);
}

/// This spells the fields of one record as JSON, or else as CSV.
template <bool IsJson>
class FieldWriter {
 public:
  template <class Value>
  void operator()(Key key, const Value& value) {
    put(IsJson ? key : ",");
    write(value);
  }

  void move_to(std::string& text) {
    text.append(letters_.data(), end_);
    end_ = letters_.data();
  }

 private:
  static constexpr std::string_view quote_mark = IsJson ? "\"" : "";
  static constexpr std::string_view null = IsJson ? "null" : "";

  void put(std::string_view text) { end_ = std::ranges::copy(text, end_).out; }

  void write(bool value) { put(value ? "true" : "false"); }
  void write(std::integral auto value) { end_ = fmt::format_to(end_, FMT_COMPILE("{}"), value); }

  void write(Named auto value) {
    put(quote_mark);
    put(name_of(value));
    put(quote_mark);
  }

  /// A whole cost ends in ".0", so that readers give its column one type.
  void write(double value) {
    if (!std::isfinite(value)) {
      put(null);
      return;
    }
    char* const first = std::exchange(end_, fmt::format_to(end_, FMT_COMPILE("{}"), value));
    put(std::none_of(first, end_, [](char each) { return each == '.' || each == 'e'; }) ? ".0"
                                                                                        : "");
  }

  template <class Optional>
  void write(Hash<Optional> hash) {
    if (!hash.value) {
      put(null);
      return;
    }
    put(quote_mark);
    end_ = fmt::format_to(end_, FMT_COMPILE("{:016x}"), *hash.value);
    put(quote_mark);
  }

  template <class Value>
  void write(const std::optional<Value>& value) {
    value ? write(*value) : put(null);
  }

  /// Each key and each value takes at most 25 bytes, and a record has fewer than 20 fields.
  std::array<char, 1024> letters_;
  char* end_ = letters_.data();
};

/// This reads what `FieldWriter` spells as JSON. After anything else, it reads no further.
class FieldReader {
 public:
  explicit FieldReader(std::string_view text) : rest_(text) {}

  template <class Value>
  void operator()(Key key, Value&& value) {
    is_valid_ = is_valid_ && skip(key) && read(value);
  }

  void expect(std::string_view text) { is_valid_ = is_valid_ && skip(text); }

  bool skip(std::string_view text) {
    const bool is_next = rest_.starts_with(text);
    rest_.remove_prefix(is_next ? text.size() : 0);
    return is_next;
  }

  [[nodiscard]] bool is_valid() const { return is_valid_; }
  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  template <class Number, class... Base>
  bool read_digits(Number& value, Base... base) {
    const char* const end = rest_.data() + rest_.size();
    const auto [stop, error] = std::from_chars(rest_.data(), end, value, base...);
    rest_ = {stop, end};
    return error == std::errc{};
  }

  /// Negative numbers, and the words for infinity and NaN, are left to the general reader.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  bool read(Number& value) {
    return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9' && read_digits(value);
  }

  bool read(bool& value) {
    value = skip("true");
    return value || skip("false");
  }

  template <Named Enum>
  bool read(Enum& value) {
    const std::string_view name = skip("\"") ? rest_.substr(0, rest_.find('"')) : "";
    const std::optional<Enum> known = from_name<Enum>(name);
    value = known.value_or(value);
    return known && skip(name) && skip("\"");
  }

  template <class Optional>
  bool read(Hash<Optional> hash) {
    hash.value.reset();
    return skip("null") || (skip("\"") && read_digits(hash.value.emplace(), 16) && skip("\""));
  }

  template <class Value>
  bool read(std::optional<Value>& value) {
    value.reset();
    return skip("null") || read(value.emplace());
  }

  std::string_view rest_;
  bool is_valid_ = true;
};

bool is_within_limits(const QueryRecord& record) {
  constexpr Extent largest{max_side, max_side};
  return record.id <= UINT32_MAX && largest.contains(record.query.start) &&
         largest.contains(record.query.goal) &&
         std::max(record.time_ns, record.update_ns) <= longest_recorded_time;
}

}  // namespace

void QueryLine::escape_names(const BenchCase& names) {
  if (names == names_ && !json_.algorithm.empty()) {
    return;
  }
  names_ = names;
  json_ = {fmt::format(R"("scenario":{},"family":{},"map":{})", to_line(names.scenario),
                       to_line(names.family), to_line(names.map)),
           R"(,"algorithm":)" + to_line(names.algorithm)};
  csv_ = {fmt::format("{},{},{}", csv_text(names.scenario), csv_text(names.family),
                      csv_text(names.map)),
          ',' + csv_text(names.algorithm)};
}

void QueryLine::append_json(const QueryRecord& query, bool has_type, std::string& text) {
  escape_names(query.bench_case);
  text += has_type ? query_opening : "{";
  text += json_.scenario_to_map;
  FieldWriter<true> fields;
  visit_numbering(query, fields);
  fields.move_to(text);
  text += json_.algorithm;
  visit_answer(query, fields);
  fields.move_to(text);
  if (!query.reason.empty()) {
    text += R"(,"reason":)" + to_line(query.reason);
  }
  if (query.any_angle_reference) {
    fields(any_angle_key, query.any_angle_reference);
    fields.move_to(text);
  }
  text += '}';
}

void QueryLine::append_csv(const QueryRecord& query, std::string& text) {
  escape_names(query.bench_case);
  text += csv_.scenario_to_map;
  FieldWriter<false> fields;
  visit_numbering(query, fields);
  fields.move_to(text);
  text += csv_.algorithm;
  visit_answer(query, fields);
  fields.move_to(text);
  text += ',' + csv_text(query.reason);
  fields(any_angle_key, query.any_angle_reference);
  fields.move_to(text);
  text += '\n';
}

std::string QueryLine::csv_header() {
  std::string header = "scenario,family,map";
  const auto add_name = [&](Key key, const auto&) {
    header += ',';
    header += key.substr(2, key.size() - 4);
  };
  const QueryRecord any;
  visit_numbering(any, add_name);
  header += ",algorithm";
  visit_answer(any, add_name);
  return header + ",reason,any_angle_reference\n";
}

std::size_t QueryLine::read_json(std::string_view text, QueryRecord& query) {
  escape_names(query.bench_case);
  FieldReader fields(text);
  fields.expect(query_opening);
  fields.expect(json_.scenario_to_map);
  visit_numbering(query, fields);
  fields.expect(json_.algorithm);
  visit_answer(query, fields);
  query.reason.clear();
  query.any_angle_reference.reset();
  if (fields.skip(any_angle_key)) {
    fields("", query.any_angle_reference);
  }
  fields.expect("}");
  return fields.is_valid() && is_within_limits(query) ? text.size() - fields.rest().size() : 0;
}

}  // namespace gridpath
