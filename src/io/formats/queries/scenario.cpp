#include "formats/queries/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "formats/common/line_reader.hpp"
#include "formats/queries/patch_file.hpp"
#include "grid/extent.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"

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

using RowFields = std::array<std::string_view, field_count>;

/// Returns the nine fields of a row. If tabs separate them, a map's name may hold spaces.
RowFields split_row(std::string_view line) {
  RowFields fields;
  if (std::ranges::count(line, '\t') == field_count - 1) {
    for (std::string_view& field : fields) {
      const std::size_t length = std::ranges::find(line, '\t') - line.begin();
      field = trim(line.substr(0, length));
      line.remove_prefix(std::min(length + 1, line.size()));
    }
    return fields;
  }
  const std::vector<std::string_view> words = split_words(line);
  if (words.size() != field_count) {
    throw Error(fmt::format("row has {}, not the {} of 'bucket map width height sx sy gx gy cost'",
                            counted(words.size(), "field"), field_count));
  }
  std::ranges::copy(words, fields.begin());
  return fields;
}

class RowGrouper {
 public:
  void add(std::string_view line, std::size_t line_number) {
    const RowFields fields = split_row(line);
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
    if (!groups_.empty() && groups_.back().map_name == map_name &&
        groups_.back().extent == extent) {
      return groups_.back();
    }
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

class DynamicReader {
 public:
  explicit DynamicReader(TokenReader tokens) : tokens_(std::move(tokens)) {}

  MapQueries read(const std::filesystem::path& folder, const Legend& legend) && {
    queries_.extent = tokens_.extent();
    read_cost_names();
    tokens_.expect("patch");
    queries_.map_name = tokens_.word("the patch file's name");
    script_ = read_patches(as_stored(folder / queries_.map_name), legend);
    tokens_.expect("commands");
    while (const std::optional<std::string_view> command = tokens_.next()) {
      if (*command != "P" && *command != "Q") {
        throw Error(fmt::format("a command starts with P or Q, not {}", quote(*command)));
      }
      *command == "P" ? read_placement() : read_query();
    }
    queries_.script = std::make_shared<PatchScript>(std::move(script_));
    return std::move(queries_);
  }

 private:
  void read_cost_names() {
    tokens_.expect("cost");
    cost_count_ = tokens_.whole("the number of costs", 1);
    for (int place = 0; place < cost_count_; ++place) {
      octile_place_ = lowercase(tokens_.word("a cost's name")) == "octile" ? place : octile_place_;
    }
    if (octile_place_ < 0) {
      throw Error("none of the costs is named 'octile'");
    }
  }

  void read_placement() {
    static_cast<void>(tokens_.whole("the bucket"));
    const Placement placement{queries_.rows.size(),
                              static_cast<std::size_t>(tokens_.whole("the patch's number", 0)),
                              {tokens_.whole("x"), tokens_.whole("y")}};
    if (placement.patch >= script_.patches.size()) {
      throw Error(fmt::format("there is no patch {}; the patch file has {}", placement.patch,
                              script_.patches.size()));
    }
    require_inside(queries_.extent, placement.corner, "the patch's top left");
    require_inside(queries_.extent, script_.area_of(placement).end - Point{1, 1},
                   "the patch's bottom right");
    script_.placements.push_back(placement);
  }

  void read_query() {
    ScenarioRow row{.id = queries_.rows.size(),
                    .line = tokens_.place().line,
                    .bucket = tokens_.whole("the bucket"),
                    .query = {{tokens_.whole("sx"), tokens_.whole("sy")},
                              {tokens_.whole("gx"), tokens_.whole("gy")}}};
    require_inside(queries_.extent, row.query);
    for (int place = 0; place < cost_count_; ++place) {
      const std::string_view token = tokens_.word("the query's cost");
      const std::optional<double> cost = parse_number<double>(token);
      if (!cost || !std::isfinite(*cost) || (*cost < 0 && *cost != unreachable_cost)) {
        throw Error(fmt::format("a cost is 0 or more, or -1 for no path, not {}", quote(token)));
      }
      row.cost = place == octile_place_ ? *cost : row.cost;
    }
    queries_.rows.push_back(row);
  }

  TokenReader tokens_;
  MapQueries queries_;
  PatchScript script_;
  int cost_count_ = 0;
  int octile_place_ = -1;
};

/// Reads a scenario of the Grid-based Path Planning Competition's dynamic track, after its words
/// `version 2`, and the patch file that it names.
MapQueries read_dynamic_scenario(TokenReader tokens, const std::filesystem::path& folder,
                                 const Legend& legend) {
  return locating_errors(tokens.place(),
                         [&] { return DynamicReader(std::move(tokens)).read(folder, legend); });
}

}  // namespace

std::vector<MapQueries> read_scenario(const std::filesystem::path& path, const Legend& legend) {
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
    MapQueries queries = read_dynamic_scenario(std::move(tokens), path.parent_path(), legend);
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
    const std::string cost = row.cost > 0 && row.cost < 0.001 ? fmt::format("{:.8e}", row.cost)
                                                              : fmt::format("{:.8f}", row.cost);
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", row.bucket, queries.map_name,
                        queries.extent.width, queries.extent.height, start.x, start.y, goal.x,
                        goal.y, cost);
  }
  return text;
}

double listed_cost_tolerance(double listed) {
  // No file with two decimals lists a cost that is so small.
  return std::max(listed > 0 && listed < 0.001 ? 0 : 0.00501, 5.1e-6 * listed);
}

std::string encode_dynamic_scenario(const MapQueries& queries) {
  if (queries.map_name.find_first_of(" \t\r\n") != std::string::npos) {
    throw Error(
        fmt::format("a dynamic scenario cannot name the file {}; choose a name without spaces",
                    quote(queries.map_name)));
  }
  std::string text =
      fmt::format("version 2\nheight {}\nwidth {}\ncost 1 octile\npatch {}\ncommands\n",
                  queries.extent.height, queries.extent.width, queries.map_name);
  std::span<const Placement> ahead = queries.script->placements;
  for (const ScenarioRow& row : queries.rows) {
    for (; !ahead.empty() && ahead[0].before <= row.id; ahead = ahead.subspan(1)) {
      text += fmt::format("P {} {} {} {}\n", row.bucket, ahead[0].patch, ahead[0].corner.x,
                          ahead[0].corner.y);
    }
    const auto [start, goal] = row.query;
    text += fmt::format("Q {} {} {} {} {} {:.14g}\n", row.bucket, start.x, start.y, goal.x, goal.y,
                        row.cost);
  }
  return text;
}

}  // namespace gridpath
