#include <array>
#include <cstdio>
#include <new>

#include "c/boundary.hpp"

namespace gridpath::c {
namespace {

/// The last error's message has a fixed buffer, since there may be no memory left for a string.
thread_local std::array<char, 1024> last_error{};

gridpath_code failed(gridpath_code code, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return code;
}

}  // namespace

static_assert(static_cast<int>(ErrorKind::system) + 1 == GRIDPATH_ERROR_SYSTEM);

void require_known_size(std::size_t size, std::size_t own_size, std::size_t alignment) {
  const auto refuse = [size](const std::string& cause) {
    throw Error("the options' size is " + std::to_string(size) + cause +
                "; set it to the size of their struct, in a header no newer than this library");
  };
  if (size > own_size) {
    refuse(", but gridpath " + std::string(version()) + " knows only " + std::to_string(own_size) +
           " bytes of them");
  }
  // Passing the size of a pointer is a likely mistake, which would have every option ignored.
  if (size <= sizeof(void*) || size % alignment != 0) {
    refuse(", which that struct has never had");
  }
}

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

const char* gridpath_version() { return gridpath::version().data(); }

const char* gridpath_last_error() { return gridpath::c::last_error.data(); }
