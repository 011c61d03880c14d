#include "formats/picture_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "files/png_writer.hpp"
#include "formats/colour_legend.hpp"
#include "formats/picture_grid.hpp"

namespace gridpath {
namespace {

/// Returns the grey level of a colour, with the weights of ITU-R BT.601.
unsigned grey_of(unsigned red, unsigned green, unsigned blue) {
  return ((299 * red) + (587 * green) + (114 * blue) + 500) / 1000;
}

int on_white(unsigned level, unsigned alpha) {
  return static_cast<int>(((level * alpha) + (255 * (255 - alpha)) + 127) / 255);
}

class PixelReader {
 public:
  explicit PixelReader(const ReadOptions& options)
      : options_(&options),
        colours_(options.legend, options.format == MapFormat::jpeg ? 40 : 0),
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
    if (options_->unknown &&
        (alpha == 0 || (level == unknown_grey && parts[0] == parts[1] && parts[0] == parts[2]))) {
      return options_->unknown == Unknown::free ? 1 : wall;
    }
    pixels_of_level_[level] += count;
    has_clear_pixels_ |= alpha == 0;
    has_opaque_ground_ |= alpha == 255 && level >= threshold_;
    return level < threshold_ ? wall : 1;
  }

  void describe(LoadedMap& map) const {
    colours_.review(map.notes);
    if (has_transparency_ && (are_costs_ || !options_->unknown)) {
      map.notes.emplace_back(are_costs_ ? "wholly transparent pixels were read as walls"
                                        : "transparent pixels were read as on white");
    }
    if (are_costs_) {
      map.cells = Cells::costs;
    } else {
      map.threshold = threshold_;
      require_known_space();
    }
    if (!colours_.empty()) {
      map.method = "pixels, by the legend's colours";
      return;
    }
    require_two_sides(map);
    if (!options_->legend.empty()) {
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

  void require_known_space() const {
    // Black on a transparent background is a drawing of walls. If there are light pixels too, the
    // transparent ones are a third kind of cell, whose meaning is unknown.
    if (has_clear_pixels_ && has_opaque_ground_) {
      throw Error(
          "the picture has both light and wholly transparent pixels; give --unknown wall or "
          "--unknown free for the transparent ones");
    }
    // A smooth picture has a few pixels of every grey, and those of 205 then mean nothing.
    const std::span greys = std::span(pixels_of_level_).subspan(1, 253);
    if (!options_->threshold && !options_->unknown &&
        10 * pixels_of_level_[unknown_grey] > std::reduce(greys.begin(), greys.end())) {
      throw Error(
          "grey 205 is ROS's mark for unknown space; give the map's .yaml, or --unknown wall or "
          "--unknown free");
    }
  }

  void require_two_sides(LoadedMap& map) const {
    std::vector<int> levels;
    for (int level = 0; level < std::ssize(pixels_of_level_); ++level) {
      levels.insert(levels.end(), pixels_of_level_[level] > 0 ? 1 : 0, level);
    }
    if (levels.size() > 1 && (levels.front() < threshold_) == (levels.back() < threshold_)) {
      const std::string cause =
          fmt::format("the greys run from {} to {}, which is all on one side of {}", levels.front(),
                      levels.back(), threshold_);
      if (!options_->threshold && !options_->unknown) {
        throw Error(cause + "; give the --threshold below which a pixel is a wall");
      }
      map.notes.push_back(cause);
    }
  }

  const ReadOptions* options_;
  ColourLegend colours_;
  int threshold_;
  bool are_costs_;
  bool has_transparency_ = false;
  bool has_clear_pixels_ = false;
  bool has_opaque_ground_ = false;
  std::array<std::size_t, 256> pixels_of_level_{};
};

}  // namespace

LoadedMap read_picture_map(InputFile& input, const ReadOptions& options) {
  PixelReader reader(options);
  PictureGrid picture =
      grid_of_picture(input, options.format.value_or(MapFormat::png),
                      [&](Pixel pixel, std::size_t count) { return reader.cost_of(pixel, count); });
  if (picture.is_shown_turned) {
    throw Error(
        "the JPEG asks to be shown turned or mirrored, so a cell has two places; save it as a PNG "
        "the way up that you mean");
  }
  LoadedMap map{.grid = std::move(picture.grid)};
  reader.describe(map);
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
