#include "gridpath/search/index_file.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <bit>
#include <new>

#include "gridpath/support/error.hpp"

namespace gridpath {
namespace {

constexpr auto magic =
    std::bit_cast<std::uint64_t>(std::array{'g', 'r', 'i', 'd', 'p', 'a', 't', 'h'});
constexpr std::uint64_t format_version = 1;
constexpr std::string_view cut_short = "the file is cut short or damaged";

/// Keeps the array that follows aligned.
std::string padded(std::string_view subject) {
  return std::string(subject).append(-subject.size() % sizeof(std::uint64_t), ' ');
}

}  // namespace

IndexWriter::IndexWriter(const std::filesystem::path& path, std::string_view subject)
    : file_(path, OutputFile::Mode::whole) {
  write_number(magic);
  write_number(format_version);
  const std::string text = padded(subject);
  write_section(text.data(), text.size());
}

void IndexWriter::write_number(std::uint64_t number) { write_bytes(&number, sizeof number); }

void IndexWriter::finish() {
  write_number(checksum_.value());
  file_.finish();
}

void IndexWriter::write_section(const void* data, std::size_t size) {
  write_number(size);
  write_bytes(data, size);
}

void IndexWriter::write_bytes(const void* data, std::size_t size) {
  checksum_.add(data, size);
  file_.write({static_cast<const char*>(data), size});
}

IndexReader::IndexReader(const std::filesystem::path& path, std::string_view subject)
    : name_(path.string()), file_(std::fopen(path.c_str(), "rb"), std::fclose) {
  struct stat status{};
  if (!file_ || fstat(fileno(file_.get()), &status) != 0) {
    throw system_failure(name_, "read");
  }
  bytes_left_ = status.st_size;
  require(read_number() == magic, "this is not a gridpath index");
  const std::uint64_t version = read_number();
  require(version == format_version,
          fmt::format("the file has format version {}, not {}", version, format_version));
  const PageArray<char> stored = read<char>();
  require(std::string_view(stored.data(), stored.size()) == padded(subject),
          "the file is for another map, other rules or other parameters");
}

std::uint64_t IndexReader::read_number() {
  std::uint64_t number = 0;
  read_bytes(&number, sizeof number);
  return number;
}

void IndexReader::finish() {
  const std::uint64_t computed = checksum_.value();
  require(read_number() == computed && bytes_left_ == 0, "the file is damaged");
}

std::size_t IndexReader::read_section_size(std::size_t element_size) {
  const std::uint64_t size = read_number();
  require(size <= bytes_left_ && size % element_size == 0, cut_short);
  return size;
}

void IndexReader::read_bytes(void* data, std::size_t size) {
  require(size <= bytes_left_ && (size == 0 || std::fread(data, size, 1, file_.get()) == 1),
          cut_short);
  bytes_left_ -= size;
  checksum_.add(data, size);
}

Pages IndexReader::map_bytes(std::size_t size) {
  Pages pages = map_file(fileno(file_.get()), ftello(file_.get()), size);
  require(fseeko(file_.get(), static_cast<off_t>(size), SEEK_CUR) == 0, cut_short);
  bytes_left_ -= size;
  checksum_.add(pages.get(), size);
  return pages;
}

void IndexReader::require(bool condition, std::string_view fault) const {
  if (!condition) {
    throw Error({name_}, fault);
  }
}

}  // namespace gridpath
