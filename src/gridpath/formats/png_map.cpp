#include "gridpath/formats/png_map.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "gridpath/files/file_error.hpp"
#include "gridpath/files/png_reader.hpp"
#include "gridpath/files/png_writer.hpp"

namespace gridpath {
namespace {

Grid grid_of(const GreyPicture& picture, int threshold) {
  std::array<double, 256> cost_of_level{};
  std::ranges::fill(cost_of_level, 1);
  std::fill_n(cost_of_level.begin(), std::clamp<int>(threshold, 0, cost_of_level.size()), wall);
  Grid grid;
  std::vector<double> row(picture.width);
  for (std::span levels(picture.levels); !levels.empty(); levels = levels.subspan(row.size())) {
    std::ranges::transform(levels.first(row.size()), row.begin(),
                           [&](std::uint8_t level) { return cost_of_level[level]; });
    grid.add_row(row);
  }
  return grid;
}

}  // namespace

LoadedMap read_png_map(InputFile& input, const ReadOptions& options) {
  const GreyPicture picture =
      locating_errors({input.name()}, [&] { return decode_png(input, max_side); });
  const int threshold = options.threshold.value_or(default_threshold);
  LoadedMap map{.grid = grid_of(picture, threshold), .threshold = threshold};
  if (picture.has_transparency) {
    map.notes.push_back(fmt::format("{}: transparent pixels were read as on white", input.name()));
  }
  const auto [darkest, lightest] = std::ranges::minmax(picture.levels);
  if (darkest != lightest && (darkest < threshold) == (lightest < threshold)) {
    map.notes.push_back(
        fmt::format("{}: all cells came out alike, as the greys run from {} to {}; give a "
                    "--threshold between them",
                    input.name(), darkest, lightest));
  }
  return map;
}

std::string write_png_map(const Grid& grid) {
  constexpr std::array<Colour, 2> wall_and_free{{{0, 0, 0}, {255, 255, 255}}};
  if (grid.has_costs()) {
    throw Error("a .png map cannot hold terrain costs; write a .csv or .json instead");
  }
  return encode_png(grid.costs().free_flags(), grid.width(), wall_and_free);
}

}  // namespace gridpath
