#include "draw/raster.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "grid/area.hpp"

namespace gridpath {
namespace {

Area square_around(Point centre, int radius) {
  return square_at(centre - Point{radius, radius}, (2 * radius) + 1);
}

/// Each glyph is its character, then one base-32 digit for each row of five dots, from the top.
constexpr auto glyphs = std::to_array<std::string_view>(
    {" ",          "0ehjlphe",  "14c4444e", "2eh1248v",   "3u11e11u", "426aiv22",   "5vgu11he",
     "668guhhe",   "7v124888",  "8ehhehhe", "9ehhf12c",   "a00e1fhf", "bgguhhhu",   "c00fgggf",
     "d11fhhhf",   "e00ehvge",  "f698s888", "g00fhhhf1e", "hgguhhhh", "i40c444e",   "j2062222ic",
     "kggikoki",   "lc44444e",  "m00qllll", "n00uhhhh",   "o00ehhhe", "p00uhhhugg", "q00fhhhf11",
     "r00mpggg",   "s00fge1u",  "t88s8896", "u00hhhhf",   "v00hhha4", "w00hhlla",   "x00ha4ah",
     "y00hhhhf1e", "z00v248v",  "Aehhvhhh", "Buhhuhhu",   "Cehggghe", "Duhhhhhu",   "Evgguggv",
     "Fvgguggg",   "Gehgjhhf",  "Hhhhvhhh", "Ie44444e",   "J72222ic", "Khikokih",   "Lggggggv",
     "Mhrllhhh",   "Nhhpljhh",  "Oehhhhhe", "Puhhuggg",   "Qehhhlid", "Ruhhukih",   "Sfgge11u",
     "Tv444444",   "Uhhhhhhe",  "Vhhhhha4", "Whhhllrh",   "Xhha4ahh", "Yhha4444",   "Zv1248gv",
     ":0040004",   ",00000448", ".0000004", "=00v0v",     "-000e",    "_0000000v",  "+044v44",
     "*04lel4",    "(2488842",  ")8422248", "/11248gg",   "<024842",  ">084248",    "?eh12404"});

std::string_view rows_of_letter(char letter) {
  const auto* const found =
      std::ranges::find(glyphs, letter, [](std::string_view glyph) { return glyph.front(); });
  return (found == glyphs.end() ? glyphs.back() : *found).substr(1);
}

}  // namespace

Raster Raster::enlarged(int zoom) const {
  Raster larger({extent_.width * zoom, extent_.height * zoom}, paper_colour);
  for_each_point(larger.extent(),
                 [&](Point pixel) { larger.set(pixel, at({pixel.x / zoom, pixel.y / zoom})); });
  return larger;
}

void Raster::set(Point pixel, ColourIndex colour) {
  if (extent_.contains(pixel)) {
    pixels_[extent_.index_of(pixel)] = colour;
  }
}

void Raster::fill_square(Point centre, int radius, ColourIndex colour) {
  for_each_point(square_around(centre, radius), [&](Point pixel) { set(pixel, colour); });
}

void Raster::fill_disc(Point centre, int radius, ColourIndex colour) {
  for_each_point(square_around(centre, radius), [&](Point pixel) {
    if (euclidean_length(pixel - centre) < radius + 0.5) {
      set(pixel, colour);
    }
  });
}

void Raster::draw_line(Point from, Point to, int radius, ColourIndex colour) {
  const Point offset = to - from;
  const int length = std::max(longer_side(offset), 1);
  for (int done = 0; done <= length; ++done) {
    const auto part = [&](int whole) {
      return static_cast<int>(std::lround(1.0 * whole * done / length));
    };
    fill_disc(from + Point{part(offset.x), part(offset.y)}, radius, colour);
  }
}

void Raster::paste(const Raster& other, Point corner) {
  for_each_point(other.extent(), [&](Point pixel) { set(corner + pixel, other.at(pixel)); });
}

void write_text(Raster& picture, Point corner, std::string_view text, int dot, ColourIndex colour) {
  const Raster square({dot, dot}, colour);
  for (const char letter : text) {
    const std::string_view rows = rows_of_letter(letter);
    for_each_point(Extent{5, static_cast<int>(rows.size())}, [&](Point place) {
      const char digit = rows[place.y];
      const int row = digit <= '9' ? digit - '0' : digit - 'a' + 10;
      if ((row & (16 >> place.x)) != 0) {
        picture.paste(square, corner + (place * dot));
      }
    });
    corner.x += letter_box.width * dot;
  }
}

}  // namespace gridpath
