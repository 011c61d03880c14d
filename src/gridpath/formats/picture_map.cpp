#include "gridpath/formats/picture_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "gridpath/files/png_writer.hpp"
#include "gridpath/formats/colour_legend.hpp"
#include "gridpath/formats/picture_grid.hpp"

namespace gridpath {
namespace {

/// The weights are those of ITU-R BT.601.
unsigned grey_of(unsigned red, unsigned green, unsigned blue) {
  return ((299 * red) + (587 * green) + (114 * blue) + 500) / 1000;
}

int on_white(unsigned level, unsigned alpha) {
  return static_cast<int>(((level * alpha) + (255 * (255 - alpha)) + 127) / 255);
}

class PixelReader {
 public:
  explicit PixelReader(const ReadOptions& options)
      : colours_(options.legend, options.format == MapFormat::jpeg ? 40 : 0),
        threshold_(options.threshold.value_or(default_threshold)),
        are_costs_(options.cells == Cells::costs) {}

  double cost_of(Pixel stored, std::size_t count) {
    const auto byte = [&](unsigned sample) {
      return stored.white == 255 ? sample : stored.as_byte(sample);
    };
    const std::array parts{byte(stored.red), byte(stored.green), byte(stored.blue)};
    const unsigned alpha = byte(stored.alpha);
    has_transparency_ |= alpha != 255;
    if (!colours_.empty()) {
      if (const std::optional<double> listed = colours_.cost_of(
              {on_white(parts[0], alpha), on_white(parts[1], alpha), on_white(parts[2], alpha)},
              count)) {
        return *listed;
      }
    }
    if (are_costs_) {
      return alpha == 0 ? wall : cost_of_level(grey_of(stored.red, stored.green, stored.blue));
    }
    const int level = on_white(grey_of(parts[0], parts[1], parts[2]), alpha);
    pixels_of_level_[level] += count;
    return level < threshold_ ? wall : 1;
  }

  void describe(LoadedMap& map, bool has_legend) const {
    if (has_transparency_) {
      map.notes.emplace_back(are_costs_ ? "wholly transparent pixels were read as walls"
                                        : "transparent pixels were read as on white");
    }
    colours_.review(map.notes);
    if (are_costs_) {
      map.cells = Cells::costs;
    } else {
      map.threshold = threshold_;
      note_unknown_space(map);
    }
    if (!colours_.empty()) {
      map.method = "pixels, by the legend's colours";
      return;
    }
    note_one_sided(map);
    if (has_legend) {
      map.notes.emplace_back(
          "--legend has no effect on a picture unless it lists colours, as in "
          "'#2266ff=5'");
    }
  }

 private:
  static double cost_of_level(unsigned level) {
    if (level > max_cell_cost) {
      throw Error(fmt::format("the grey level {} is above the highest cost, {}; scale the picture",
                              level, max_cell_cost));
    }
    return level == 0 ? wall : level;
  }

  /// A smooth picture has a few pixels of every grey, which do not count.
  void note_unknown_space(LoadedMap& map) const {
    constexpr int unknown_grey = 205;
    const std::span greys = std::span(pixels_of_level_).subspan(1, 253);
    if (10 * pixels_of_level_[unknown_grey] > std::reduce(greys.begin(), greys.end())) {
      map.notes.push_back(fmt::format(
          "grey 205, ROS's mark for unknown space, was read as {}; for a robot's map, give its "
          ".yaml",
          unknown_grey < threshold_ ? "a wall" : "free"));
    }
  }

  void note_one_sided(LoadedMap& map) const {
    std::vector<int> levels;
    for (int level = 0; level < std::ssize(pixels_of_level_); ++level) {
      levels.insert(levels.end(), pixels_of_level_[level] > 0 ? 1 : 0, level);
    }
    if (levels.size() > 1 && (levels.front() < threshold_) == (levels.back() < threshold_)) {
      map.notes.push_back(fmt::format(
          "all cells came out alike, as the greys run from {} to {}; give a --threshold between "
          "them",
          levels.front(), levels.back()));
    }
  }

  ColourLegend colours_;
  int threshold_;
  bool are_costs_;
  bool has_transparency_ = false;
  std::array<std::size_t, 256> pixels_of_level_{};
};

}  // namespace

LoadedMap read_picture_map(InputFile& input, const ReadOptions& options) {
  PixelReader reader(options);
  LoadedMap map;
  map.grid = grid_of_picture(
      input, options.format.value_or(MapFormat::png),
      [&](Pixel pixel, std::size_t count) { return reader.cost_of(pixel, count); }, map.notes);
  reader.describe(map, !options.legend.empty());
  return map;
}

std::string write_png_map(const Grid& grid) {
  constexpr std::array<Colour, 2> wall_and_free{{{0, 0, 0}, {255, 255, 255}}};
  return encode_png(grid.costs().free_flags(), grid.width(), wall_and_free);
}

std::string write_pgm_map(const Grid& grid) {
  std::string bytes = fmt::format("P5\n{} {}\n255\n", grid.width(), grid.height());
  for (const std::uint8_t is_free : grid.costs().free_flags()) {
    bytes += is_free != 0 ? '\xff' : '\0';
  }
  return bytes;
}

}  // namespace gridpath
