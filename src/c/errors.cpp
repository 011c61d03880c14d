#include <array>
#include <cstdio>
#include <new>

#include "c/boundary.hpp"

namespace gridpath::c {
namespace {

/// Not a string, since there may be no memory left for one.
thread_local std::array<char, 1024> last_error{};

gridpath_code failed(gridpath_code code, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return code;
}

}  // namespace

static_assert(static_cast<int>(ErrorKind::system) + 1 == GRIDPATH_ERROR_SYSTEM);

gridpath_code note_failure() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return failed(static_cast<gridpath_code>(error.kind()) + 1, error.what());
  } catch (const std::bad_alloc&) {
    return failed(GRIDPATH_ERROR_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return failed(GRIDPATH_ERROR_SYSTEM, error.what());
  } catch (...) {
    return failed(GRIDPATH_ERROR_SYSTEM, "a function of the caller's threw an exception");
  }
}

}  // namespace gridpath::c

const char* gridpath_last_error() { return gridpath::c::last_error.data(); }
