#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gridpath/frame.hpp"

// This is all that gridpath asks of GDAL. The code behind it is a module of its own, since loading
// GDAL takes longer than most commands do. Each call reports a failure as a `std::runtime_error`.

namespace gridpath::gdal {

/// These are, in GDAL's order, the x of a raster's first corner, its change for each column and for
/// each row, and then the same three for y.
using GeoTransform = std::array<double, 6>;

struct RasterHeader {
  int width = 0;
  int height = 0;
  std::optional<GeoTransform> transform;
  /// This is the coordinate system as WKT, or is empty.
  std::string projection;
  std::optional<double> no_data;
  /// This counts the bands apart from one of transparency.
  int bands = 1;
  /// A cell's value is its stored number times the scale, plus the offset.
  double scale = 1;
  double offset = 0;
  /// True if control points, and no transform, say where the raster lies.
  bool has_control_points = false;
  /// This names the unit of the values, or is empty.
  std::string unit;
};

/// This is one band of an open GeoTIFF.
class Band {
 public:
  virtual ~Band() = default;
  [[nodiscard]] virtual const RasterHeader& header() const = 0;
  /// Fails unless the file holds every part of the band, in blocks of a sensible size.
  virtual void require_whole() = 0;
  /// Returns a row's stored numbers, with NaN for a masked cell. They are valid until the next
  /// call.
  [[nodiscard]] virtual std::span<double> row(int y) = 0;
};

class Reprojection {
 public:
  virtual ~Reprojection() = default;
  virtual void apply(std::span<WorldPoint> places) = 0;
};

class Module {
 public:
  /// This fills in one row of a raster.
  using RowSource = std::function<void(int y, std::span<double> row)>;

  virtual ~Module() = default;
  /// Opens a band, counted from 1. Of the files beside `file`, only `siblings` are read.
  [[nodiscard]] virtual std::unique_ptr<Band> open(const std::string& file, int band,
                                                   std::vector<std::string> siblings) const = 0;
  /// Passes the bytes of a GeoTIFF of doubles to `write`, in order.
  virtual void write(const RasterHeader& header, const RowSource& rows,
                     const std::function<void(std::string_view)>& write) const = 0;
  /// Each coordinate system is WKT, a PROJ string, the text of a .prj, or "EPSG:" and a number.
  /// Longitude comes before latitude, whatever the system says.
  [[nodiscard]] virtual std::unique_ptr<Reprojection> reprojection(const std::string& from,
                                                                   const std::string& to) const = 0;
};

/// The module exports a function of this name, which returns a `const Module*`. The number goes up
/// with every change of this header.
inline constexpr const char* entry_point = "gridpath_gdal_module_1";

}  // namespace gridpath::gdal
