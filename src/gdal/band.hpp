#pragma once

#include <gdal.h>

#include <memory>

#include "files/gdal_module.hpp"

namespace gridpath::gdal {

struct DatasetCloser {
  void operator()(GDALDatasetH dataset) const { GDALClose(dataset); }
};
using Dataset = std::unique_ptr<void, DatasetCloser>;

/// Does the work of `Module::open`.
[[nodiscard]] std::unique_ptr<Band> open_band(const std::string& file, int band,
                                              std::vector<std::string> siblings);

}  // namespace gridpath::gdal
