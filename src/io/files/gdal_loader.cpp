#include "files/gdal_loader.hpp"

#include <dlfcn.h>

#include <mutex>

#include "support/message.hpp"

namespace gridpath::gdal {

const Module& load_module(std::string_view purpose) {
  static std::mutex mutex;
  static void* entry = nullptr;
  const std::scoped_lock lock(mutex);
  if (entry == nullptr) {
    void* const library = dlopen("libgridpath_gdal.so", RTLD_LAZY | RTLD_LOCAL);
    entry = library == nullptr ? nullptr : dlsym(library, entry_point);
  }
  if (entry == nullptr) {
    throw Error(concat(purpose,
                       " needs gridpath's module for GDAL; install GDAL (libgdal-dev on Debian) "
                       "and build the target gridpath_gdal, or all (",
                       dlerror(), ")"),  // NOLINT(concurrency-mt-unsafe): it is for each thread.
                ErrorKind::unsupported);
  }
  return *reinterpret_cast<const Module* (*)()>(entry)();
}

}  // namespace gridpath::gdal
