#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "files/gdal_module.hpp"
#include "gridpath/frame.hpp"

namespace gridpath {

/// Holds a raster's coordinate system as its file spells it: in WKT 1 or 2, in ArcInfo's older
/// form, or as a PROJ string. What a search needs to know is read from the text, without GDAL.
class Projection {
 public:
  Projection() = default;
  explicit Projection(std::string_view text);
  /// Returns longitudes and latitudes on WGS 84, which GeoJSON has.
  [[nodiscard]] static Projection wgs84();

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] bool is_in_degrees() const;
  /// True unless the system is unknown, or is a local one such as a building site's.
  [[nodiscard]] bool is_on_globe() const { return !empty() && !has_one_of({"local_cs", "engcrs"}); }
  [[nodiscard]] bool is_wgs84() const;
  [[nodiscard]] bool is_web_mercator() const;
  /// True if a .prj or GeoTIFF's own keys may be unable to hold the system.
  [[nodiscard]] bool needs_aux_xml() const { return has_one_of({"crs[", "ob_tran"}); }
  /// True unless the unit of a projected system is known to be another, such as the foot.
  [[nodiscard]] bool has_metres() const;
  /// Returns `Frame::equator_radius` for a raster in this system. Throws an `Error` if its angles
  /// are not degrees.
  [[nodiscard]] double equator_radius() const;
  /// Returns the system's code, as in "EPSG:4326", or the whole text if it has none.
  [[nodiscard]] std::string short_text() const;

 private:
  [[nodiscard]] bool has_one_of(std::initializer_list<std::string_view> words) const;

  std::string text_;
  /// This is the text in lower case, without the part for heights.
  std::string words_;
};

/// Converts places from one coordinate system to another. It needs the module for GDAL, unless the
/// two are plainly the same.
class PlaceConverter {
 public:
  /// `purpose` says in an error what needs the module.
  PlaceConverter(const Projection& from, const Projection& to, std::string_view purpose);

  /// Throws an `Error` if a place has no counterpart.
  void convert(std::span<WorldPoint> places) const;

 private:
  std::unique_ptr<gdal::Reprojection> reprojection_;
};

}  // namespace gridpath
