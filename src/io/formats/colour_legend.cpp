#include "formats/colour_legend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>

#include "gridpath/error.hpp"
#include "support/message.hpp"

namespace gridpath {
namespace {

using Rgb = ColourLegend::Rgb;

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

}  // namespace

ColourLegend::ColourLegend(const Legend& legend, int tolerance)
    : fallback_(legend.fallback()), tolerance_(tolerance) {
  // Letters, `#` among them, are for some other map that the same command reads. A number may be
  // meant as a grey level, and is refused so that it is not silently ignored.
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

std::optional<double> ColourLegend::cost_of(Rgb colour, std::size_t count) {
  Listed& nearest = *std::ranges::min_element(
      colours_, {}, [&](const Listed& listed) { return colour_gap(listed.colour, colour); });
  if (colour_gap(nearest.colour, colour) <= tolerance_) {
    nearest.was_met = true;
    return nearest.cost;
  }
  constexpr int slip = 16;
  if (!nearest.near_miss && colour_gap(nearest.colour, colour) <= slip) {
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

void ColourLegend::review(std::vector<std::string>& notes) const {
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

}  // namespace gridpath
