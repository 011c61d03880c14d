#include "formats/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "files/text.hpp"
#include "formats/dynamic_scenario.hpp"
#include "formats/line_reader.hpp"
#include "formats/token_reader.hpp"

namespace gridpath {
namespace {

constexpr std::size_t field_count = 9;

/// Reads the `version` line, and returns whether it is 2, which means a dynamic scenario.
bool read_version(TokenReader& tokens, std::string_view first_line) {
  if (lowercase(tokens.word("its version")) != "version") {
    throw Error(
        fmt::format("a scenario starts with 'version 1' or a row, not {}", quote(first_line)));
  }
  const std::string_view number = tokens.word("its version");
  const std::optional<double> version = parse_number<double>(number);
  if (version != 1.0 && version != 2.0) {
    throw Error(
        fmt::format("scenario version {} is not supported; only 1 and 2 are", quote(number)));
  }
  if (version == 1.0 && !tokens.at_line_end()) {
    throw Error("more follows 'version 1'; give each row a line of its own");
  }
  return version == 2.0;
}

int whole_number(std::string_view text, std::string_view field) {
  if (const std::optional<int> number = parse_number<int>(text)) {
    return *number;
  }
  throw Error(fmt::format("{} must be a whole number, not {}", field, quote(text)));
}

double listed_cost(std::string_view text) {
  const std::optional<double> cost = parse_number<double>(text);
  if (!cost || !std::isfinite(*cost) || *cost < 0) {
    throw Error(fmt::format("the cost must be a number of 0 or more, not {}", quote(text)));
  }
  return *cost;
}

/// Returns the nine fields of a row. If tabs separate them, a map's name may hold spaces.
std::vector<std::string_view> split_row(std::string_view line) {
  std::vector<std::string_view> fields = split(line, '\t');
  if (fields.size() != field_count) {
    fields = split_words(line);
  }
  if (fields.size() != field_count) {
    throw Error(fmt::format("row has {}, not the {} of 'bucket map width height sx sy gx gy cost'",
                            counted(fields.size(), "field"), field_count));
  }
  return fields;
}

class RowGrouper {
 public:
  void add(std::string_view line, std::size_t line_number) {
    const std::vector<std::string_view> fields = split_row(line);
    const Extent extent{whole_number(fields[2], "the width"),
                        whole_number(fields[3], "the height")};
    const ScenarioRow row{.id = row_count_++,
                          .line = line_number,
                          .bucket = whole_number(fields[0], "the bucket"),
                          .query = {{whole_number(fields[4], "sx"), whole_number(fields[5], "sy")},
                                    {whole_number(fields[6], "gx"), whole_number(fields[7], "gy")}},
                          .cost = listed_cost(fields[8])};
    require_valid(extent);
    require_inside(extent, row.query);
    group_for(fields[1], extent).rows.push_back(row);
  }

  std::vector<MapQueries> finish() && { return std::move(groups_); }

 private:
  MapQueries& group_for(std::string_view map_name, Extent extent) {
    const auto [entry, is_new] = group_of_map_.try_emplace(
        {std::string(map_name), extent.width, extent.height}, groups_.size());
    if (is_new) {
      groups_.push_back({.map_name = std::string(map_name), .extent = extent});
    }
    return groups_[entry->second];
  }

  std::vector<MapQueries> groups_;
  std::map<std::tuple<std::string, int, int>, std::size_t> group_of_map_;
  std::size_t row_count_ = 0;
};

}  // namespace

std::vector<MapQueries> read_scenario(const std::filesystem::path& path) {
  InputFile input(path);
  LineReader lines(input);
  const std::optional<std::string_view> first_line = lines.next_filled();
  if (!first_line) {
    throw FileError({input.name()}, "the file is empty");
  }
  TokenReader tokens(lines, *first_line);
  RowGrouper rows;
  // Multi-agent solvers ship scenarios without a version.
  if (parse_number<int>(split_words(*first_line).front())) {
    locating_errors(lines.place(), [&] { rows.add(*first_line, lines.place().line); });
  } else if (locating_errors(lines.place(), [&] { return read_version(tokens, *first_line); })) {
    MapQueries queries = read_dynamic_scenario(std::move(tokens), path.parent_path());
    return queries.rows.empty() ? std::vector<MapQueries>() : std::vector{std::move(queries)};
  }
  while (const std::optional<std::string_view> line = lines.next_filled()) {
    locating_errors(lines.place(), [&] { rows.add(*line, lines.place().line); });
  }
  return std::move(rows).finish();
}

std::string encode_scenario(const MapQueries& queries) {
  if (queries.map_name.find_first_of("\t\r\n") != std::string::npos) {
    throw Error(
        fmt::format("a scenario cannot name the map {}; rename it without tabs or line ends",
                    quote(queries.map_name)));
  }
  std::string text = "version 1\n";
  for (const ScenarioRow& row : queries.rows) {
    const auto [start, goal] = row.query;
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{:.8f}\n", row.bucket, queries.map_name,
                        queries.extent.width, queries.extent.height, start.x, start.y, goal.x,
                        goal.y, row.cost);
  }
  return text;
}

double listed_cost_tolerance(double listed) { return std::max(0.00501, 5.1e-6 * listed); }

}  // namespace gridpath
