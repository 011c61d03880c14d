#pragma once

#include <stdexcept>
#include <string_view>

#include "files/gdal_module.hpp"
#include "gridpath/error.hpp"

namespace gridpath::gdal {

/// Loads the module, once. If it is missing, throws an `Error` that says that `purpose` needs it,
/// and what to install.
[[nodiscard]] const Module& load_module(std::string_view purpose);

/// Returns `call()`, and throws a failure of the module again as an `Error`.
template <class Call>
auto with_errors(Call call) {
  try {
    return call();
  } catch (const Error&) {
    throw;
  } catch (const std::runtime_error& failure) {
    throw Error(failure.what());
  }
}

}  // namespace gridpath::gdal
