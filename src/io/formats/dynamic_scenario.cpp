#include "formats/dynamic_scenario.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>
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
#include "formats/movingai_map.hpp"
#include "formats/token_reader.hpp"
#include "grid/extent.hpp"
#include "grid/grid.hpp"
#include "grid/point.hpp"

namespace gridpath {
namespace {

Grid read_patch(TokenReader& tokens, int number) {
  tokens.expect("patch");
  if (const int id = tokens.whole("the patch's number"); id != number) {
    throw Error(fmt::format("expected patch {}, not {}", number, id));
  }
  const Extent extent = tokens.extent();
  tokens.expect("map");
  Grid patch;
  std::vector<double> row(extent.width);
  while (patch.height() < extent.height) {
    read_map_letters(tokens.word("a row of the patch"), row);
    patch.add_row(row);
  }
  return patch;
}

std::vector<Grid> read_patches(const std::filesystem::path& path) {
  InputFile input(path);
  LineReader lines(input);
  TokenReader tokens(lines);
  return locating_errors(lines.place(), [&] {
    for (const std::string_view keyword : {"type", "patch", "patches"}) {
      tokens.expect(keyword);
    }
    std::vector<Grid> patches;
    const int count = tokens.whole("the number of patches", 0);
    while (std::ssize(patches) < count) {
      patches.push_back(read_patch(tokens, static_cast<int>(patches.size())));
    }
    if (tokens.next()) {
      throw Error(fmt::format("more follows the header's {} patches", count));
    }
    return patches;
  });
}

class DynamicReader {
 public:
  explicit DynamicReader(TokenReader tokens) : tokens_(std::move(tokens)) {}

  MapQueries read(const std::filesystem::path& folder) && {
    queries_.extent = tokens_.extent();
    read_cost_names();
    tokens_.expect("patch");
    queries_.map_name = tokens_.word("the patch file's name");
    script_.file = as_stored(folder / queries_.map_name);
    script_.patches = read_patches(script_.file);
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

}  // namespace

/// Reads a scenario of the Grid-based Path Planning Competition's dynamic track, after its words
/// `version 2`, and the patch file that it names.
MapQueries read_dynamic_scenario(TokenReader tokens, const std::filesystem::path& folder) {
  return locating_errors(tokens.place(),
                         [&] { return DynamicReader(std::move(tokens)).read(folder); });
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

std::string encode_patches(const PatchScript& script) {
  std::string text = fmt::format("type patch\npatches {}\n", script.patches.size());
  for (std::size_t number = 0; number < script.patches.size(); ++number) {
    const std::string map = write_movingai_map(script.patches[number]);
    text +=
        fmt::format("patch {}{}", number, map.substr(map.find('\n')));  // A map without its type.
  }
  return text;
}

}  // namespace gridpath
