#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "algorithms/choice.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/file_registry.hpp"
#include "files/output_file.hpp"
#include "search/index_file.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

/// Writes an index file. Other processes see the old file or the new one, never a part.
struct CacheWriter final : IndexWriter {
  explicit CacheWriter(const fs::path& path) : file(path, OutputFile::Mode::whole) {}

  void write_bytes(const void* data, std::size_t size) override {
    file.write({static_cast<const char*>(data), size});
  }

  OutputFile file;
};

void unmap_from_page_start(void* data, std::size_t size) {
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(data) % getpagesize();
  munmap(static_cast<char*>(data) - lead, lead + size);
}

struct CacheReader final : IndexReader {
  CacheReader(std::FILE* source, std::uint64_t size) : IndexReader(size), file(source) {}

  void read_bytes(void* data, std::size_t size) override {
    if (std::fread(data, size, 1, file) != 1) {
      throw Error("the index is cut short", ErrorKind::bad_index);
    }
  }

  Pages map_pages(std::size_t size) override {
    const off_t offset = ftello(file);
    const off_t lead = offset % getpagesize();
    void* const pages =
        mmap(nullptr, lead + size, PROT_READ, MAP_PRIVATE, fileno(file), offset - lead);
    if (pages == MAP_FAILED) {
      throw std::bad_alloc();
    }
    fseeko(file, static_cast<off_t>(size), SEEK_CUR);
    return {static_cast<char*>(pages) + lead, {size, unmap_from_page_start}};
  }

  std::FILE* file;
};

/// Opens an index file, and returns what `read` makes of a reader on it.
template <class Read>
auto read_index_file(const fs::path& path, Read read) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    throw system_failure(path.string(), "read");
  }
  CacheReader reader(file.get(), status.st_size);
  return locating_errors({path.string()}, [&] { return read(reader); });
}

/// Returns the files in `cache` that hold, in an older format, the index for this map, algorithm,
/// parameters and rules. Headers are read first, so the map is hashed only if there is an old file.
std::vector<fs::path> outdated_indexes(const fs::path& cache, const AlgorithmChoice& choice,
                                       const Grid& grid) {
  std::string map_hash;
  std::vector<fs::path> outdated;
  std::error_code missing;
  for (const fs::path& path : fs::directory_iterator(cache, missing)) {
    const std::string stem = path.stem().string();
    if (path.extension() != ".index" ||
        stem.substr(0, stem.rfind('-')) != choice.algorithm().name ||
        !fs::is_regular_file(path, missing)) {
      continue;
    }
    try {
      const IndexHead head =
          read_index_file(path, [](IndexReader& reader) { return reader.read_head(1); });
      if (head.format < index_format && map_hash.empty()) {
        map_hash = fmt::format("{:016x}", hash_of(grid));
      }
      if (head.format < index_format && choice.matches_earlier_key(head.key, map_hash)) {
        outdated.push_back(path);
      }
    } catch (const Error&) {
      continue;  // A damaged file is replaced when its own map needs it.
    }
  }
  return outdated;
}

void write_index_file(const fs::path& path, std::string_view key, const Index& index) {
  std::error_code failure;
  fs::create_directories(path.parent_path(), failure);
  if (failure) {
    throw FileError({path.parent_path().string()},
                    "cannot make the cache folder: " + failure.message(), ErrorKind::system);
  }
  CacheWriter writer(path);
  store_index(index, key, writer);
  writer.file.finish();
}

}  // namespace

Prepared prepare_with_cache(const AlgorithmChoice& choice, const Grid& grid,
                            const PrepareOptions& options) {
  const std::string key = choice.index_key(grid);
  const fs::path path = options.cache / fmt::format("{}-{:016x}.index", choice.algorithm().name,
                                                    hash_bytes(0, key.data(), key.size()));
  const auto warn = [&options](const std::string& message) {
    if (options.on_warning) {
      options.on_warning(message);
    }
  };
  FileRegistry::register_input(path);
  remove_abandoned(options.cache,
                   [](const fs::path& file) { return file.extension() == ".index"; });
  if (std::error_code missing; fs::exists(path, missing)) {
    try {
      return read_index_file(path,
                             [&](IndexReader& reader) { return choice.load(grid, key, reader); });
    } catch (const Error& fault) {
      warn(concat(fault.what(), "; rebuilding it"));
    }
  }
  Prepared prepared =
      choice.prepare(grid, {.on_progress = options.on_progress, .workers = options.workers});
  try {
    write_index_file(path, key, *prepared.index);
    for (const fs::path& outdated : outdated_indexes(options.cache, choice, grid)) {
      warn(concat(outdated.string(),
                  ": the index has an earlier format, and was rebuilt in its place"));
      std::error_code kept;
      fs::remove(outdated, kept);
    }
  } catch (const FileError& fault) {
    warn(concat(fault.what(), "; the index is not cached, and will be built again next time"));
  }
  return prepared;
}

}  // namespace gridpath
