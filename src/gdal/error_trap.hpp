#pragma once

#include <cpl_error.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace gridpath::gdal {

/// While it lives, this keeps GDAL's messages on this thread from being printed, and records the
/// first failure.
class ErrorTrap {
 public:
  ErrorTrap() { CPLPushErrorHandlerEx(record, this); }
  ErrorTrap(const ErrorTrap&) = delete;
  ErrorTrap& operator=(const ErrorTrap&) = delete;
  ~ErrorTrap() { CPLPopErrorHandler(); }

  /// Throws `message`, with GDAL's own reason, unless the last call `has_worked` and none failed.
  void require(bool has_worked, const std::string& message) const {
    if (!has_worked || !failure_.empty()) {
      throw std::runtime_error(failure_.empty() ? message : message + " (" + failure_ + ")");
    }
  }

 private:
  static void record(CPLErr level, CPLErrorNum, const char* message) {
    // Libtiff only warns if a tag or a picture is cut short, though that loses the raster's place
    // or cells.
    const std::string_view text = message;
    const bool is_cut = text.find("IO error") != std::string_view::npos ||
                        text.find("Premature end") != std::string_view::npos;
    std::string& failure = static_cast<ErrorTrap*>(CPLGetErrorHandlerUserData())->failure_;
    if ((level >= CE_Failure || is_cut) && failure.empty()) {
      failure = text;
    }
  }

  std::string failure_;
};

}  // namespace gridpath::gdal
