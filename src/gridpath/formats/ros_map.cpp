#include "gridpath/formats/ros_map.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gridpath/formats/map_file.hpp"
#include "gridpath/formats/picture_grid.hpp"
#include "gridpath/formats/ros_settings.hpp"
#include "gridpath/support/names.hpp"

namespace gridpath {
namespace {

/// Turns pixels into the map server's occupancies, from 0 to 100, and those into costs.
class OccupancyReader {
 public:
  OccupancyReader(const RosSettings& settings, const ReadOptions& options)
      : settings_(&settings), unknown_(options.unknown.value_or(Unknown::blocked)) {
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
    frees_unknown_grey_ |= occupancy == 0 && settings_->mode == RosMode::trinary &&
                           pixel == Pixel{205, 205, 205, 255, 255};
    return costs_[occupancy];
  }

  void review(bool has_legend, std::vector<std::string>& notes) const {
    if (unseen_cells_ > 0) {
      notes.push_back(fmt::format(
          "{} read as {}", counted(unseen_cells_, "unknown cell"),
          unknown_ == Unknown::free ? "free" : "walls; --unknown free lets a path cross them"));
    }
    if (frees_unknown_grey_) {
      notes.push_back(fmt::format(
          "grey 205 usually marks unknown space, but is free under this free_thresh of {}, as it "
          "is to the map server; 0.196 makes it unknown",
          settings_->free_below));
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

  [[nodiscard]] int occupancy_of(Pixel pixel) const {
    const RosSettings& map = *settings_;
    const double sum = pixel.red + pixel.green + pixel.blue;
    const double most = 3.0 * pixel.white;
    if (map.mode == RosMode::raw) {
      const auto level = static_cast<int>(std::lround(255 * sum / most));
      return level <= occupied ? level : unseen;
    }
    const double chance = (map.negate ? sum : most - sum) / most;
    if (!pixel.is_opaque()) {
      return unseen;
    }
    if (chance > map.occupied_above || chance < map.free_below) {
      return chance > map.occupied_above ? occupied : 0;
    }
    const double span = map.occupied_above - map.free_below;
    return map.mode == RosMode::trinary || span == 0
               ? unseen
               : static_cast<int>(std::lround(occupied * (chance - map.free_below) / span));
  }

  const RosSettings* settings_;
  Unknown unknown_;
  std::array<double, occupied + 1> costs_{};
  std::size_t unseen_cells_ = 0;
  bool has_between_ = false;
  bool frees_unknown_grey_ = false;
};

}  // namespace

LoadedMap read_ros_map(InputFile& input, const ReadOptions& options) {
  LoadedMap map;
  RosSettings settings = read_ros_settings(input, map.notes);
  const std::filesystem::path image = named_file(input.name(), settings.image, "the image");
  const std::optional<MapFormat> format = format_of(image);
  if (!format || !is_picture(*format)) {
    throw Error(fmt::format("the image {} is no .pgm, .png, .pbm, .ppm or .jpg; save it as one",
                            quote(settings.image)));
  }
  InputFile picture(image);
  OccupancyReader reader(settings, options);
  map.grid = grid_of_picture(
      picture, *format,
      [&](Pixel pixel, std::size_t count) { return reader.cost_of(pixel, count); }, map.notes);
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
