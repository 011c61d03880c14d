#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "algorithms/host.hpp"
#include "files/checksum.hpp"
#include "files/file_error.hpp"
#include "files/file_ledger.hpp"
#include "files/output_file.hpp"
#include "search/index_file.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t file_version = 1;

/// Another process sees the old file or the new one, never a part.
struct CacheWriter final : IndexWriter {
  explicit CacheWriter(const fs::path& path) : file(path, OutputFile::Mode::whole) {}

  void write_bytes(const void* data, std::size_t size) override {
    checksum.add(data, size);
    file.write({static_cast<const char*>(data), size});
  }

  OutputFile file;
  Checksum checksum;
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
    checksum.add(data, size);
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
    checksum.add(static_cast<char*>(pages) + lead, size);
    return {static_cast<char*>(pages) + lead, {size, unmap_from_page_start}};
  }

  std::FILE* file;
  Checksum checksum;
};

Prepared load_index(const fs::path& path, std::string_view subject, const AlgorithmChoice& choice,
                    const Grid& grid) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  struct stat status{};
  if (!file || fstat(fileno(file.get()), &status) != 0) {
    throw system_failure(path.string(), "read");
  }
  CacheReader reader(file.get(), status.st_size);
  reader.read_head(file_version, subject);
  Prepared prepared = choice.load(grid, reader);
  reader.finish(reader.checksum.value());
  return prepared;
}

void store_index(const fs::path& path, std::string_view subject, const Index& index) {
  std::error_code failure;
  fs::create_directories(path.parent_path(), failure);
  if (failure) {
    throw FileError({path.parent_path().string()},
                    "cannot make the cache folder: " + failure.message(), ErrorKind::system);
  }
  CacheWriter writer(path);
  writer.write_head(file_version, subject);
  index.store(writer);
  writer.write_number(writer.checksum.value());
  writer.file.finish();
}

}  // namespace

Prepared prepare_with_cache(const AlgorithmChoice& choice, const Grid& grid,
                            const PrepareOptions& options) {
  const std::string subject = choice.subject(fmt::format("{:016x}", hash_of(grid)));
  Checksum name;
  name.add(subject.data(), subject.size());
  const fs::path path =
      options.cache / fmt::format("{}-{:016x}.index", choice.algorithm().name, name.value());
  const auto warn = [&options](const std::string& message) {
    if (options.on_warning) {
      options.on_warning(message);
    }
  };
  FileLedger::enter_input(path);
  remove_abandoned(options.cache,
                   [](const fs::path& file) { return file.extension() == ".index"; });
  if (std::error_code missing; fs::exists(path, missing)) {
    try {
      return locating_errors({path.string()},
                             [&] { return load_index(path, subject, choice, grid); });
    } catch (const Error& fault) {
      warn(concat(fault.what(), "; rebuilding it"));
    }
  }
  Prepared prepared =
      choice.prepare(grid, {.on_progress = options.on_progress, .workers = options.workers});
  try {
    store_index(path, subject, *prepared.index);
  } catch (const FileError& fault) {
    warn(concat(fault.what(), "; the index is not cached, and will be built again next time"));
  }
  return prepared;
}

}  // namespace gridpath
