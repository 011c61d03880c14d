#include "formats/ros_map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "formats/map_file.hpp"
#include "formats/picture_grid.hpp"
#include "formats/ros_settings.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

/// Turns pixels into the map server's occupancies, from 0 to 100, and those into costs.
class OccupancyReader {
 public:
  OccupancyReader(const RosSettings& settings, const ReadOptions& options, MapFormat format)
      : settings_(&settings),
        unknown_(options.unknown.value_or(Unknown::blocked)),
        noise_(format == MapFormat::jpeg ? 8 : 0) {
    options.legend.require_each(
        [](const Legend::Entry& entry) { return entry.has_whole_number_in({0, occupied}); },
        "a ROS map has occupancies from 0 to 100, as in '1-49=2,50-99=wall'");
    for (int occupancy = 0; occupancy <= occupied; ++occupancy) {
      const double between = options.legend.fallback().value_or((10.0 + occupancy) / 10);
      const double at_end = occupancy == 0 ? 1 : wall;
      costs_[occupancy] = options.legend.find_number(occupancy).value_or(
          occupancy % occupied == 0 ? at_end : between);
    }
  }

  double cost_of(Pixel pixel, std::size_t count) {
    const int occupancy = occupancy_of(pixel);
    if (occupancy == unseen) {
      unseen_cells_ += count;
      return unknown_ == Unknown::free ? 1 : wall;
    }
    has_between_ |= occupancy % occupied != 0;
    return costs_[occupancy];
  }

  void review(bool has_legend, std::vector<std::string>& notes) const {
    if (unseen_cells_ > 0) {
      notes.push_back(fmt::format(
          "{} read as {}", counted(unseen_cells_, "unknown cell"),
          unknown_ == Unknown::free ? "free" : "walls; --unknown free lets a path cross them"));
    }
    if (settings_->negate && settings_->mode == RosMode::raw) {
      notes.emplace_back("negate was ignored in raw mode, as in Nav2, though ROS 1 heeds it");
    }
    if (has_between_ && !has_legend) {
      notes.emplace_back(
          "an occupancy N from 1 to 99 costs 1 + N/10; --legend gives other costs, "
          "as in '1-49=2,50-99=wall'");
    }
  }

 private:
  static constexpr int unseen = -1;
  static constexpr int occupied = 100;

  /// Returns a pixel's grey level as ROS's map server computes it: in 16 bits, with the weights of
  /// ITU-R BT.601, and then without the low bits.
  static int level_of(Pixel pixel) {
    const auto wide = [&](unsigned sample) { return sample * UINT16_MAX / pixel.white; };
    const unsigned sum =
        (299 * wide(pixel.red)) + (587 * wide(pixel.green)) + (114 * wide(pixel.blue));
    return static_cast<int>((sum + 500) / 1000 / 257);
  }

  /// True if a pixel has the grey in which ROS's map saver paints unknown space. The saver uses it
  /// even when it writes a `free_thresh` that would make this grey free.
  [[nodiscard]] bool is_unknown_grey(Pixel pixel, int level) const {
    return !settings_->negate && std::abs(level - unknown_grey) <= noise_ &&
           pixel.red == pixel.green && pixel.red == pixel.blue;
  }

  /// Returns a pixel's occupancy from 0 to 100, or `unseen`. It compares 32-bit floats as the map
  /// server does, which decides the pixels that lie exactly at a threshold.
  [[nodiscard]] int occupancy_of(Pixel pixel) const {
    const RosSettings& map = *settings_;
    const int level = level_of(pixel);
    if (map.mode == RosMode::raw) {
      return level <= occupied ? level : unseen;
    }
    if (!pixel.is_opaque()) {
      return unseen;
    }
    const float lightness = static_cast<float>(level) / 255.0F;
    const float chance = map.negate ? lightness : 1.0F - lightness;
    const auto free_thresh = static_cast<float>(map.free_thresh);
    if (chance <= free_thresh) {
      return map.mode == RosMode::trinary && is_unknown_grey(pixel, level) ? unseen : 0;
    }
    if (chance >= static_cast<float>(map.occupied_thresh)) {
      return occupied;
    }
    if (map.mode == RosMode::trinary) {
      return unseen;
    }
    const auto span = static_cast<float>(map.occupied_thresh - map.free_thresh);
    return static_cast<int>(std::lround(std::min((chance - free_thresh) / span, 1.0F) * 100.0F));
  }

  const RosSettings* settings_;
  Unknown unknown_;
  /// The image's format may have shifted a grey by this many levels.
  int noise_;
  std::array<double, occupied + 1> costs_{};
  std::size_t unseen_cells_ = 0;
  bool has_between_ = false;
};

}  // namespace

LoadedMap read_ros_map(InputFile& input, const ReadOptions& options) {
  LoadedMap map;
  RosSettings settings = read_ros_settings(input, map.notes);
  const std::filesystem::path image = named_file(input.name(), settings.image, "the image");
  const std::optional<MapFormat> format = format_of(image);
  if (!format || !is_picture(*format)) {
    throw Error(
        fmt::format("the image {} is no .pgm, .png, .bmp, .pbm, .ppm or .jpg; save it as one",
                    quote(settings.image)));
  }
  InputFile picture(image);
  OccupancyReader reader(settings, options, *format);
  const PixelCost cost_of = [&](Pixel pixel, std::size_t count) {
    return reader.cost_of(pixel, count);
  };
  map.grid = grid_of_picture(picture, *format, cost_of).grid;
  reader.review(!options.legend.empty(), map.notes);
  if (settings.frame.yaw != 0) {
    map.notes.push_back(
        fmt::format("the origin's yaw of {} turns places in the world, though "
                    "many parts of ROS ignore it",
                    settings.frame.yaw));
  }
  settings.frame.width = map.grid.width();
  settings.frame.height = map.grid.height();
  map.frame = settings.frame;
  map.method = fmt::format("a ROS map in {} mode", name_of(settings.mode));
  return map;
}

}  // namespace gridpath
