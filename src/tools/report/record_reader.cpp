#include "report/record_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/file_error.hpp"
#include "files/text.hpp"
#include "formats/common/line_reader.hpp"
#include "formats/csv/csv_splitter.hpp"
#include "formats/json/json_reader.hpp"
#include "report/escape.hpp"
#include "report/json.hpp"
#include "report/query_line.hpp"
#include "report/record_fields.hpp"
#include "report/record_json.hpp"

namespace gridpath {
namespace {

/// This extracts benchmark records from JSON Lines, one a line, or from a JSON document of them.
class RecordFinder final : public JsonHandler {
 public:
  RecordFinder(ResultForm& form, const RecordSink& sink) : form_(&form), sink_(&sink) {}

  void on_begin(bool is_array) override {
    ++depth_;
    if (is_skipping()) {
      return;
    }
    if (depth_ == 1) {
      fields_.clear();
      is_document_ = false;
    } else if (depth_ == 2 && !fields_.find("type")) {
      section_ = type_under(key_);
      record_depth_ = is_array ? 3 : 2;
      is_document_ = is_document_ || !section_.empty();
    }
    if (is_document_ && depth_ == record_depth_) {
      fields_.clear();
    } else if (!is_array && depth_ > (is_document_ ? record_depth_ : 1) && key_ != "rules") {
      skipped_depth_ = depth_;
    }
  }

  void on_end() override {
    if (is_skipping()) {
      skipped_depth_ = depth_ == skipped_depth_ ? 0 : skipped_depth_;
    } else if (is_document_ && depth_ == record_depth_) {
      emit(section_, ResultForm::json);
    } else if (!is_document_ && depth_ == 1) {
      emit(fields_.text("type"), ResultForm::jsonl);
    }
    --depth_;
  }

  void on_key(std::string_view key) override {
    if (!is_skipping()) {
      key_ = key;
    }
  }

  void on_scalar(JsonScalar kind, std::string_view text) override {
    if (depth_ == 0) {
      throw Error(fmt::format("expected a record, not {}", quote(text)));
    }
    if (is_skipping()) {
      return;
    }
    if (key_ == "schema" && parse_number<int>(text) != schema_version) {
      throw Error(fmt::format("the results have schema {}, and this gridpath reads {}", quote(text),
                              schema_version));
    }
    if (kind != JsonScalar::null) {
      fields_.add(key_, text);
    }
  }

 private:
  /// True within an object that another tool has added to a record, whose keys are not the
  /// record's.
  [[nodiscard]] bool is_skipping() const { return skipped_depth_ > 0; }

  static std::string_view type_under(std::string_view key) {
    const auto* const section = std::ranges::find(document_sections, key, &DocumentSection::key);
    return section == document_sections.end() ? "" : section->type;
  }

  void emit(std::string_view type, ResultForm form) {
    *form_ = form;
    if (const std::optional<Record> record = record_from(type, fields_)) {
      (*sink_)(*record);
    } else if (form == ResultForm::jsonl) {
      throw Error(fmt::format("bench writes no record of type {}; correct or remove the line",
                              quote(type)));
    }
  }

  ResultForm* form_;
  const RecordSink* sink_;
  Fields fields_;
  std::string key_;
  int depth_ = 0;
  bool is_document_ = false;
  std::string_view section_;
  int record_depth_ = 0;
  int skipped_depth_ = 0;
};

/// Returns a CSV field's value, trimmed of spaces unless the column holds names, such as of maps.
std::string_view value_in_column(std::string_view column, std::string_view field) {
  constexpr auto names =
      std::to_array<std::string_view>({"scenario", "family", "map", "algorithm", "planner"});
  return without_formula_guard(std::ranges::count(names, column) > 0 ? field : trim(field));
}

Record record_in_row(std::span<const std::string> header, std::span<const std::string_view> row,
                     Fields& fields) {
  if (row.size() != header.size()) {
    throw Error(
        fmt::format("row has {}, the header has {}", counted(row.size(), "field"), header.size()));
  }
  fields.clear();
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (const std::string_view value = value_in_column(header[column], row[column]);
        !value.empty()) {
      fields.add(header[column], value);
    }
  }
  return record_from(fields.find("agents") ? "instance" : "query", fields).value_or(Record());
}

void read_csv_records(LineReader& lines, const RecordSink& sink) {
  std::string first = lowercase(lines.next_filled().value_or(""));
  if (first.starts_with("sep=")) {
    first = lowercase(lines.next_filled().value_or(""));
  }
  const std::size_t separator = first.find_first_of(",;\t");
  if (separator == std::string::npos || first.find("verdict") == std::string::npos) {
    throw FileError({lines.place().file},
                    "this is not a result file, as it starts with neither a record nor the column "
                    "names; make one with bench --format jsonl, json or csv");
  }
  CsvSplitter splitter(first[separator]);
  const std::span<const std::string_view> names = splitter.split(first);
  const std::vector<std::string> header(names.begin(), names.end());
  Fields fields;
  while (const std::optional<std::string_view> line = lines.next_with_more_than(csv_filler)) {
    const std::span<const std::string_view> row = splitter.split_record(*line, lines);
    if (!std::ranges::equal(row, header, {},
                            [](std::string_view name) { return lowercase(trim(name)); })) {
      locating_errors(lines.place(), [&] { sink(record_in_row(header, row, fields)); });
    }
  }
}

}  // namespace

void read_records(InputFile& input, ResultForm& form, const RecordSink& sink) {
  JsonReader json(input);
  if (json.peek().value_or('{') != '{') {
    form = ResultForm::csv;
    LineReader lines(input);
    read_csv_records(lines, sink);
    return;
  }
  // Most lines are queries just as `bench` wrote them, with the names of the query before.
  Record last_query = QueryRecord{};
  const RecordSink remembering = [&](const Record& record) {
    if (form == ResultForm::jsonl && std::holds_alternative<QueryRecord>(record)) {
      last_query = record;
    }
    sink(record);
  };
  RecordFinder finder(form, remembering);
  QueryLine line;
  while (json.peek()) {
    if (const std::size_t length =
            line.read_json(input.pending(), std::get<QueryRecord>(last_query))) {
      input.consume(length);
      form = ResultForm::jsonl;
      locating_errors(json.place(), [&] { sink(last_query); });
    } else {
      json.read_value(finder);
    }
  }
}

}  // namespace gridpath
