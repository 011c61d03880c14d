#include "gridpath/algorithms/index_cache.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <xxhash.h>

#include "gridpath/search/index_file.hpp"
#include "gridpath/support/error.hpp"
#include "gridpath/support/file_ledger.hpp"
#include "gridpath/support/names.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

std::string describe(std::string_view algorithm, const Arguments& arguments, const Grid& grid,
                     Rules rules) {
  std::string text(algorithm);
  for (const auto& [key, value] : arguments) {
    text += fmt::format(":{}={}", key, value);
  }
  return fmt::format("{} map={:016x} moves={} corners={} unit-size={}", text, grid.hash(),
                     name_of(rules.moves), name_of(rules.corners), rules.unit_size);
}

}  // namespace

CacheEntry::CacheEntry(const fs::path& folder, std::string_view algorithm,
                       const Arguments& arguments, const Grid& grid, Rules rules)
    : subject_(describe(algorithm, arguments, grid, rules)),
      path_(folder / fmt::format("{}-{:016x}.index", algorithm,
                                 XXH3_64bits(subject_.data(), subject_.size()))) {
  FileLedger::enter_input(path_);
  remove_abandoned(folder, [](const fs::path& name) { return name.extension() == ".index"; });
}

bool CacheEntry::exists() const {
  std::error_code missing;
  return fs::exists(path_, missing);
}

std::unique_ptr<Index> CacheEntry::load(const Setup& setup, const Grid& grid, Rules rules) const {
  IndexReader reader(path_, subject_);
  std::unique_ptr<Index> index = setup.load(grid, rules, reader);
  reader.finish();
  return index;
}

void CacheEntry::require_writable() const {
  const fs::path folder = path_.parent_path();
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) {
    throw Error({folder.string()}, "cannot make the cache folder: " + failure.message());
  }
  if (access(folder.c_str(), W_OK) != 0) {
    throw system_failure(folder.string(), "write to the cache folder");
  }
}

void CacheEntry::store(const Index& index) const {
  IndexWriter writer(path_, subject_);
  index.store(writer);
  writer.finish();
}

}  // namespace gridpath
