#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal_frmts.h>
#include <ogr_spatialref.h>

#include <exception>
#include <mutex>

#include "gdal/band.hpp"
#include "gdal/error_trap.hpp"

namespace gridpath::gdal {
namespace {

/// GDAL's own guess at the kind of text is not used, since that would follow a file's name or a
/// URL.
OGRSpatialReference coordinate_system(const std::string& text) {
  const ErrorTrap errors;
  OGRSpatialReference system;
  OGRErr outcome = OGRERR_NONE;
  if (text.starts_with("EPSG:")) {
    outcome = system.importFromEPSG(std::stoi(text.substr(5)));
  } else if (text.starts_with('+')) {
    outcome = system.importFromProj4(text.c_str());
  } else if (text.find('[') != std::string::npos) {
    outcome = system.importFromWkt(text.c_str());
  } else {
    outcome =
        system.importFromESRI(CPLStringList(CSLTokenizeString2(text.c_str(), "\r\n", 0)).List());
  }
  errors.require(outcome == OGRERR_NONE,
                 "the map's projection, which its .prj may hold, cannot be read");
  system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
  return system;
}

class ProjReprojection final : public Reprojection {
 public:
  ProjReprojection(const OGRSpatialReference& from, const OGRSpatialReference& to) {
    const ErrorTrap errors;
    transformation_.reset(OGRCreateCoordinateTransformation(&from, &to));
    errors.require(transformation_ != nullptr,
                   "places cannot be converted between the projections");
  }

  void apply(std::span<WorldPoint> places) override {
    const ErrorTrap errors;
    for (WorldPoint& place : places) {
      const WorldPoint given = place;
      if (transformation_->Transform(1, &place.x, &place.y) == 0) {
        errors.require(false, CPLSPrintf("%.12g,%.12g has no place in the other projection",
                                         given.x, given.y));
      }
    }
  }

 private:
  std::unique_ptr<OGRCoordinateTransformation> transformation_;
};

/// While it lives, this takes all that GDAL writes to its file /vsistdout/.
class StreamCatcher {
 public:
  explicit StreamCatcher(const std::function<void(std::string_view)>& write) : write_(&write) {
    VSIStdoutSetRedirection(take, reinterpret_cast<FILE*>(this));
  }
  StreamCatcher(const StreamCatcher&) = delete;
  StreamCatcher& operator=(const StreamCatcher&) = delete;
  ~StreamCatcher() { VSIStdoutSetRedirection(fwrite, stdout); }

  void rethrow_failure() const {
    if (failure_) {
      std::rethrow_exception(failure_);
    }
  }

 private:
  static std::size_t take(const void* bytes, std::size_t size, std::size_t count, FILE* catcher) {
    StreamCatcher& self = *reinterpret_cast<StreamCatcher*>(catcher);
    try {
      (*self.write_)({static_cast<const char*>(bytes), size * count});
      return count;
    } catch (...) {
      self.failure_ = self.failure_ ? self.failure_ : std::current_exception();
      return 0;
    }
  }

  static inline std::mutex mutex;
  std::scoped_lock<std::mutex> lock_{mutex};
  const std::function<void(std::string_view)>* write_;
  std::exception_ptr failure_;
};

class GdalModule final : public Module {
 public:
  GdalModule() { GDALRegister_GTiff(); }

  [[nodiscard]] std::unique_ptr<Band> open(const std::string& file, int band,
                                           std::vector<std::string> siblings) const override {
    return open_band(file, band, std::move(siblings));
  }

  void write(const RasterHeader& header, const RowSource& rows,
             const std::function<void(std::string_view)>& write) const override {
    constexpr const char* failed = "the GeoTIFF cannot be written";
    const ErrorTrap errors;
    const StreamCatcher stream(write);
    constexpr std::array<const char*, 3> options{"STREAMABLE_OUTPUT=YES", "BLOCKYSIZE=1", nullptr};
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), "/vsistdout/", header.width,
                               header.height, 1, GDT_Float64, options.data()));
    errors.require(dataset != nullptr, failed);
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    if (std::optional<GeoTransform> transform = header.transform) {
      GDALSetGeoTransform(dataset.get(), transform->data());
    }
    if (!header.projection.empty()) {
      OGRSpatialReference system = coordinate_system(header.projection);
      GDALSetSpatialRef(dataset.get(), OGRSpatialReference::ToHandle(&system));
    }
    if (header.no_data) {
      GDALSetRasterNoDataValue(band, *header.no_data);
    }
    std::vector<double> row(header.width);
    for (int y = 0; y < header.height; ++y) {
      rows(y, row);
      const bool is_written = GDALWriteBlock(band, 0, y, row.data()) == CE_None;
      stream.rethrow_failure();
      errors.require(is_written, failed);
    }
    dataset.reset();
    stream.rethrow_failure();
    errors.require(true, failed);
  }

  [[nodiscard]] std::unique_ptr<Reprojection> reprojection(const std::string& from,
                                                           const std::string& to) const override {
    OSRSetPROJEnableNetwork(0);
    return std::make_unique<ProjReprojection>(coordinate_system(from), coordinate_system(to));
  }
};

}  // namespace
}  // namespace gridpath::gdal

extern "C" const gridpath::gdal::Module* gridpath_gdal_module_1() {
  static const gridpath::gdal::GdalModule module;
  return &module;
}
