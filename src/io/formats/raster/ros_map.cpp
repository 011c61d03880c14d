#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include "files/file_error.hpp"
#include "files/input_file.hpp"
#include "files/text.hpp"
#include "formats/raster/picture_map.hpp"
#include "gridpath/frame.hpp"
#include "support/names.hpp"

namespace gridpath {
namespace {

enum class RosMode : std::uint8_t { trinary, scale, raw };

constexpr auto names_of(RosMode) {
  return std::to_array<std::string_view>({"trinary", "scale", "raw"});
}

struct RosSettings {
  std::string image;
  /// This places the map in the world. Its width and height are filled in later, from the image.
  Frame frame;
  RosMode mode = RosMode::trinary;
  bool negate = false;
  double occupied_thresh = 0;
  double free_thresh = 0;
};

/// Reads a ROS map's keys. It never traverses the tree, so YAML aliases are never expanded.
class RosKeys {
 public:
  RosKeys(const YAML::Node& root, std::string file, std::vector<std::string>& notes)
      : root_(root), file_(std::move(file)), notes_(&notes) {
    if (!root.IsMap()) {
      throw Error("expected a ROS map's keys, such as 'image: map.pgm', each on a line");
    }
    std::set<std::string> keys;
    for (const auto& member : root) {
      if (!keys.insert(member.first.Scalar()).second) {
        throw fault(member.first, quote(member.first.Scalar()), "only once");
      }
    }
  }

  [[nodiscard]] RosSettings settings() const {
    const RosSettings read{.image = required("image").Scalar(),
                           .frame = frame(),
                           .mode = mode(),
                           .negate = negate(),
                           .occupied_thresh = share("occupied_thresh", 0.65),
                           .free_thresh = share("free_thresh", 0.196)};
    if (read.image.empty()) {
      throw fault(root_["image"], "image", "a file's name");
    }
    if (read.free_thresh > read.occupied_thresh) {
      throw fault(root_, "free_thresh", "no more than occupied_thresh");
    }
    return read;
  }

 private:
  [[nodiscard]] FileError fault(const YAML::Node& node, std::string_view key,
                                std::string_view expected) const {
    return {{file_, static_cast<std::size_t>(node.Mark().line) + 1},
            fmt::format("{}: expected {}", key, expected)};
  }

  [[nodiscard]] YAML::Node required(const char* key) const {
    if (!root_[key]) {
      throw Error(fmt::format("the key '{}' of a ROS map is missing", key));
    }
    return root_[key];
  }

  [[nodiscard]] double number(const YAML::Node& node, const char* key, double low,
                              double high) const {
    const std::optional<double> value = parse_number<double>(node.Scalar());
    if (value && *value >= low && *value <= high) {
      return *value;
    }
    throw fault(node, key,
                fmt::format("a number from {:g} to {:g}, not {}", low, high, quote(node.Scalar())));
  }

  [[nodiscard]] bool is_given(const char* key, double otherwise) const {
    if (!root_[key]) {
      notes_->push_back(fmt::format("{} is missing, and was taken as {}", key, otherwise));
    }
    return root_[key].IsDefined();
  }

  [[nodiscard]] double share(const char* key, double usual) const {
    return is_given(key, usual) ? number(root_[key], key, 0, 1) : usual;
  }

  [[nodiscard]] bool negate() const {
    bool is_set = false;
    if (!is_given("negate", 0) || YAML::convert<bool>::decode(root_["negate"], is_set)) {
      return is_set;
    }
    return number(root_["negate"], "negate", 0, 1) != 0;
  }

  [[nodiscard]] RosMode mode() const {
    const YAML::Node node = root_["mode"];
    if (const auto known = from_name<RosMode>(node ? lowercase(node.Scalar()) : "trinary")) {
      return *known;
    }
    throw fault(node, "mode", "trinary, scale or raw");
  }

  [[nodiscard]] Frame frame() const {
    constexpr double far = 1e9;
    const YAML::Node origin = required("origin");
    if (!origin.IsSequence() || origin.size() != 3) {
      throw fault(origin, "origin", "[x, y, yaw]");
    }
    // Some versions of the map saver write nan for the yaw of a map that is not turned.
    const bool lacks_yaw = lowercase(origin[2].Scalar()).ends_with("nan");
    if (lacks_yaw) {
      notes_->emplace_back("the origin's yaw is not a number, and was taken as 0");
    }
    return {
        .origin = {number(origin[0], "origin", -far, far), number(origin[1], "origin", -far, far)},
        .cell_size = number(required("resolution"), "resolution", 1 / far, far),
        .yaw = lacks_yaw ? 0 : number(origin[2], "origin", -far, far)};
  }

  YAML::Node root_;
  std::string file_;
  std::vector<std::string>* notes_;
};

/// Returns the file's text with LF for every line end, since yaml-cpp does not know CR, and with
/// plain spaces after colons, where a copy from a web page may have non-breaking ones.
std::string plain_text(InputFile& input) {
  std::string text(input.take_rest(std::size_t{1} << 16));
  for (const auto& [odd, plain] : {std::pair("\r\n", "\n"), {"\r", "\n"}, {":\xc2\xa0", ": "}}) {
    text = replace_all(std::move(text), odd, plain);
  }
  return text;
}

/// Reads the YAML file of a ROS map, and adds a note for each value that had to be assumed.
RosSettings read_ros_settings(InputFile& input, std::vector<std::string>& notes) {
  try {
    return RosKeys(YAML::Load(plain_text(input)), input.name(), notes).settings();
  } catch (const YAML::Exception& error) {
    throw FileError({input.name(), static_cast<std::size_t>(error.mark.line) + 1},
                    "this is not valid YAML: " + printable(error.msg));
  }
}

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
  /// This is how many grey levels lossy compression may have changed a pixel by: 0 except in JPEG.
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
  map.grid = grid_of_picture(picture, *format, cost_of).map.grid;
  reader.review(!options.legend.empty(), map.notes);
  if (settings.frame.yaw != 0) {
    map.notes.push_back(
        fmt::format("the origin's yaw of {} turns places in the world, though "
                    "many parts of ROS ignore it",
                    settings.frame.yaw));
  }
  settings.frame.width = map.grid.width();
  settings.frame.height = map.grid.height();
  map.place(settings.frame);
  map.method = fmt::format("a ROS map in {} mode", name_of(settings.mode));
  return map;
}

}  // namespace gridpath
