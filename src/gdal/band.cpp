#include "gdal/band.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>

#include "gdal/error_trap.hpp"

namespace gridpath::gdal {
namespace {

constexpr const char* damaged = "the GeoTIFF is cut short or damaged";

class GeoTiffBand final : public Band {
 public:
  GeoTiffBand(const std::string& file, int number, std::vector<std::string> siblings)
      : file_bytes_(std::filesystem::file_size(file)) {
    const ErrorTrap errors;
    // Given no siblings at all, GDAL would list the folder.
    siblings.push_back(std::filesystem::path(file).filename());
    std::vector<const char*> names(siblings.size() + 1);
    std::ranges::transform(siblings, names.begin(), &std::string::c_str);
    constexpr std::array<const char*, 2> drivers{"GTiff", nullptr};
    dataset_.reset(GDALOpenEx(file.c_str(), GDAL_OF_RASTER | GDAL_OF_VERBOSE_ERROR, drivers.data(),
                              nullptr, names.data()));
    errors.require(dataset_ != nullptr, damaged);
    // GDAL would open that file, wherever it is, when it looks for a mask.
    errors.require(GDALGetMetadataItem(dataset_.get(), "OVERVIEW_FILE", "OVERVIEWS") == nullptr,
                   "the GeoTIFF names another file for its overviews, which is not followed; "
                   "remove OVERVIEW_FILE from its metadata or its .aux.xml");
    read_header(number);
    errors.require(true, damaged);
  }

  [[nodiscard]] const RasterHeader& header() const override { return header_; }

  void require_whole() override {
    const ErrorTrap errors;
    int block_width = 0;
    GDALGetBlockSize(band_, &block_width, &block_height_);
    const double cells = 1.0 * block_width * block_height_;
    errors.require(cells <= std::max(4096.0 * 4096, 2.0 * header_.width * header_.height) &&
                       cells * GDALGetRasterCount(dataset_.get()) <= 0x1p31,
                   "the GeoTIFF's blocks are too large; write it again with gdal_translate");
    const auto item = [this](const char* name, int x, int y) {
      const std::string key = name + std::to_string(x) + "_" + std::to_string(y);
      const char* const text = GDALGetMetadataItem(band_, key.c_str(), "TIFF");
      return text == nullptr ? 0 : std::stod(text);
    };
    for (int y = 0; y * block_height_ < header_.height; ++y) {
      for (int x = 0; x * block_width < header_.width; ++x) {
        errors.require(item("BLOCK_OFFSET_", x, y) + item("BLOCK_SIZE_", x, y) <=
                           static_cast<double>(file_bytes_),
                       damaged);
      }
    }
  }

  std::span<double> row(int y) override {
    if (y < top_ || y >= top_ + rows_) {
      read_rows_around(y);
    }
    return std::span(values_).subspan(static_cast<std::size_t>(y - top_) * header_.width,
                                      header_.width);
  }

 private:
  void read_header(int number) {
    GDALDatasetH dataset = dataset_.get();
    const int bands = GDALGetRasterCount(dataset);
    if (number < 1 || number > bands) {
      throw std::runtime_error("there is no band " + std::to_string(number) + "; the GeoTIFF has " +
                               std::to_string(bands));
    }
    band_ = GDALGetRasterBand(dataset, number);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band_)) != 0) {
      throw std::runtime_error("the band holds complex numbers, which are no costs or heights");
    }
    const bool has_alpha = bands > 1 && GDALGetRasterColorInterpretation(
                                            GDALGetRasterBand(dataset, bands)) == GCI_AlphaBand;
    alpha_ = has_alpha && number < bands ? GDALGetRasterBand(dataset, bands) : nullptr;
    // Before version 3.7, GDAL reads signed bytes as unsigned ones.
    const char* const pixel_type = GDALGetMetadataItem(band_, "PIXELTYPE", "IMAGE_STRUCTURE");
    has_signed_bytes_ = pixel_type != nullptr && std::string_view(pixel_type) == "SIGNEDBYTE";
    header_ = {.width = GDALGetRasterXSize(dataset),
               .height = GDALGetRasterYSize(dataset),
               .projection = GDALGetProjectionRef(dataset),
               .bands = bands - (has_alpha ? 1 : 0),
               .scale = GDALGetRasterScale(band_, nullptr),
               .offset = GDALGetRasterOffset(band_, nullptr),
               .has_control_points = GDALGetGCPCount(dataset) > 0,
               .unit = GDALGetRasterUnitType(band_)};
    if (GeoTransform transform; GDALGetGeoTransform(dataset, transform.data()) == CE_None) {
      header_.transform = transform;
    }
    int has_mark = 0;
    if (const double mark = GDALGetRasterNoDataValue(band_, &has_mark); has_mark != 0) {
      header_.no_data = mark;
    }
  }

  /// Reads whole blocks, so that each is unpacked once, and then frees GDAL's copies of them.
  void read_rows_around(int y) {
    const ErrorTrap errors;
    constexpr int least_rows = 16;
    constexpr int most_rows = 1024;
    const int stride = std::min(most_rows, block_height_ * std::max(1, least_rows / block_height_));
    top_ = y - (y % stride);
    rows_ = std::min(stride, header_.height - top_);
    const auto read = [&](GDALRasterBandH band, auto& cells, GDALDataType type) {
      cells.resize(static_cast<std::size_t>(rows_) * header_.width);
      errors.require(GDALRasterIO(band, GF_Read, 0, top_, header_.width, rows_, cells.data(),
                                  header_.width, rows_, type, 0, 0) == CE_None,
                     damaged);
    };
    read(band_, values_, GDT_Float64);
    for (double& value : has_signed_bytes_ ? std::span(values_) : std::span<double>()) {
      value -= value > 127 ? 256 : 0;
    }
    // The caller compares cells with the mark for missing data itself.
    if (const bool has_mask = (GDALGetMaskFlags(band_) & (GMF_ALL_VALID | GMF_NODATA)) == 0;
        has_mask || alpha_ != nullptr) {
      read(has_mask ? GDALGetMaskBand(band_) : alpha_, mask_, GDT_Byte);
      std::ranges::transform(
          values_, mask_, values_.begin(),
          [](double value, std::uint8_t is_valid) { return is_valid == 0 ? std::nan("") : value; });
    }
    if (block_height_ <= most_rows) {
      GDALFlushCache(dataset_.get());
    }
  }

  std::uintmax_t file_bytes_;
  Dataset dataset_;
  GDALRasterBandH band_ = nullptr;
  /// GDAL takes transparency for a mask only in some types, and only if no value marks missing
  /// data.
  GDALRasterBandH alpha_ = nullptr;
  bool has_signed_bytes_ = false;
  RasterHeader header_;
  int block_height_ = 1;
  /// `values_` holds this many rows, from the row `top_`.
  int rows_ = 0;
  int top_ = 0;
  std::vector<double> values_;
  std::vector<std::uint8_t> mask_;
};

}  // namespace

std::unique_ptr<Band> open_band(const std::string& file, int band,
                                std::vector<std::string> siblings) {
  return std::make_unique<GeoTiffBand>(file, band, std::move(siblings));
}

}  // namespace gridpath::gdal
