#include "formats/raster/picture_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "files/file_error.hpp"
#include "files/picture.hpp"
#include "files/png_writer.hpp"
#include "formats/common/legend.hpp"
#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

using Rgb = std::array<int, 3>;

std::optional<Rgb> parse_colour(std::string_view text) {
  const std::size_t digits = text.size() / 3;
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7) ||
      text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string_view::npos) {
    return std::nullopt;
  }
  Rgb colour{};
  for (std::size_t part = 0; part < colour.size(); ++part) {
    const char* const first = &text[1 + (part * digits)];
    std::from_chars(first, first + digits, colour[part], 16);
    colour[part] *= digits == 1 ? 17 : 1;
  }
  return colour;
}

std::string colour_name(Rgb colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour[0], colour[1], colour[2]);
}

int colour_gap(Rgb a, Rgb b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

/// Gives the pixels of one picture their costs, by a legend such as `#2266ff=5,#000=wall`.
class ColourLegend {
 public:
  /// Takes the colours of `legend`, which a pixel may miss by `tolerance` in each channel. If the
  /// legend lists any colour or number, an entry that is no colour is an `Error`.
  ColourLegend(const Legend& legend, int tolerance)
      : fallback_(legend.fallback()), tolerance_(tolerance) {
    // A legend of only letters, such as a lone `#`, is meant for another map and is ignored. A
    // number may be meant as a grey level, so it is refused and not silently ignored.
    if (std::ranges::none_of(legend.entries(), [](const Legend::Entry& entry) {
          return (entry.value.starts_with('#') && entry.value.size() > 1) ||
                 entry.has_whole_number_in({0, UINT16_MAX});
        })) {
      return;
    }
    legend.require_each(
        [](const Legend::Entry& entry) { return parse_colour(entry.value).has_value(); },
        "a picture has colours, as in '#2266ff=5,#000000=wall'");
    for (const Legend::Entry& entry : legend.entries()) {
      if (const std::optional<Rgb> colour = parse_colour(entry.value)) {
        colours_.push_back({*colour, entry.cost});
      }
    }
  }

  [[nodiscard]] bool empty() const { return colours_.empty(); }

  /// Returns the legend's cost for `colour`, or else that of `*`, or else nothing. `count` is the
  /// number of such pixels, for the note on colours that the legend lacks.
  [[nodiscard]] std::optional<double> cost_of(Rgb colour, std::size_t count) {
    Listed& nearest = *std::ranges::min_element(
        colours_, {}, [&](const Listed& listed) { return colour_gap(listed.colour, colour); });
    if (colour_gap(nearest.colour, colour) <= tolerance_) {
      nearest.was_met = true;
      return nearest.cost;
    }
    constexpr int near_miss_gap = 16;
    if (!nearest.near_miss && colour_gap(nearest.colour, colour) <= near_miss_gap) {
      nearest.near_miss = colour;
    }
    const bool is_black_or_white =
        std::min(colour_gap(colour, {0, 0, 0}), colour_gap(colour, {255, 255, 255})) <= tolerance_;
    if (!fallback_ && !is_black_or_white) {
      first_unlisted_ = unlisted_ == 0 ? colour : first_unlisted_;
      unlisted_ += count;
    }
    return fallback_;
  }

  /// Adds notes on legend colours that no pixel had, and on pixel colours that the legend lacks.
  /// Throws an `Error` if an unused legend colour is very near one in the picture, as a typo is.
  void review(std::vector<std::string>& notes) const {
    for (const Listed& listed : colours_) {
      if (!listed.was_met && listed.near_miss) {
        throw Error(
            fmt::format("no pixel has the legend's {}, but some have {}; list that in --legend",
                        colour_name(listed.colour), colour_name(*listed.near_miss)));
      }
      if (!listed.was_met) {
        notes.push_back(fmt::format("no pixel has the legend's {}", colour_name(listed.colour)));
      }
    }
    if (unlisted_ > 0) {
      notes.push_back(
          fmt::format("the legend lacks the colours of {}, such as {}, so their grey "
                      "levels decided; list them, or cover them with *",
                      counted(unlisted_, "pixel"), colour_name(first_unlisted_)));
    }
    if (!empty() && tolerance_ > 0) {
      notes.push_back(fmt::format(
          "JPEG shifts colours, so a pixel within {} levels of a listed one took the nearest",
          tolerance_));
    }
  }

 private:
  struct Listed {
    Rgb colour;
    double cost;
    bool was_met = false;
    /// This is the picture's first colour that is close to `colour` but does not match it.
    std::optional<Rgb> near_miss;
  };

  std::vector<Listed> colours_;
  std::optional<double> fallback_;
  int tolerance_;
  std::size_t unlisted_ = 0;
  Rgb first_unlisted_{};
};

/// Returns the grey level of a colour, with the weights of ITU-R BT.601.
unsigned grey_of(unsigned red, unsigned green, unsigned blue) {
  return ((299 * red) + (587 * green) + (114 * blue) + 500) / 1000;
}

int on_white(unsigned level, unsigned alpha) {
  return static_cast<int>(((level * alpha) + (255 * (255 - alpha)) + 127) / 255);
}

/// Returns a pixel's grey level as a height, which is missing if the pixel is wholly transparent.
double height_of_pixel(Pixel pixel) {
  if (pixel.alpha == 0) {
    return std::nan("");
  }
  if (pixel.red != pixel.green || pixel.red != pixel.blue) {
    throw Error("the picture has colours, and only grey levels are heights; save it in grey");
  }
  return pixel.red;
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
  static double cost_of_level(unsigned level) { return level == 0 ? wall : level; }

  void require_known_space() const {
    // Black on a transparent background is a drawing of walls. If there are light pixels too, the
    // transparent ones are a third kind of cell, whose meaning is unknown.
    if (has_clear_pixels_ && has_opaque_ground_) {
      throw Error(
          "the picture has both light and wholly transparent pixels; give --unknown wall or "
          "--unknown free for the transparent ones");
    }
    // Grey 205 is taken for ROS's unknown space only if it is over a tenth of the grey pixels.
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

PictureGrid grid_of_picture(InputFile& input, MapFormat format, const PixelCost& cost_of,
                            std::optional<Cells> cells) {
  PictureGrid picture{{.cells = cells}};
  std::vector<double> row;
  const PixelRows add_row = [&](std::span<const Pixel> pixels) {
    row.resize(pixels.size());
    for (std::size_t x = 0, end = 0; x < pixels.size(); x = end) {
      while (end < pixels.size() && pixels[end] == pixels[x]) {
        ++end;
      }
      std::fill_n(&row[x], end - x, cost_of(pixels[x], end - x));
    }
    picture.map.add_row(row);
  };
  locating_errors({input.name()}, [&] {
    if (input.at_end()) {
      throw Error("the file is empty");
    }
    if (format == MapFormat::png) {
      decode_png(input, add_row);
    } else if (format == MapFormat::bmp) {
      decode_bmp(input, add_row);
    } else if (format == MapFormat::jpeg) {
      picture.is_shown_turned = decode_jpeg(input, add_row);
    } else {
      decode_netpbm(input, add_row);
    }
  });
  return picture;
}

LoadedMap read_picture_map(InputFile& input, const ReadOptions& options) {
  PixelReader reader(options);
  const bool are_heights = options.cells == Cells::heights;
  const PixelCost value_of = [&](Pixel pixel, std::size_t count) {
    return are_heights ? height_of_pixel(pixel) : reader.cost_of(pixel, count);
  };
  PictureGrid picture = grid_of_picture(input, options.format.value_or(MapFormat::png), value_of,
                                        are_heights ? options.cells : std::nullopt);
  if (picture.is_shown_turned) {
    throw Error(
        "the JPEG asks to be shown turned or mirrored, so a cell has two places; save it as a PNG "
        "the way up that you mean");
  }
  if (!are_heights) {
    reader.describe(picture.map);
  }
  return std::move(picture.map);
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
