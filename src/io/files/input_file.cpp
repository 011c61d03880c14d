#include "files/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "files/decompression.hpp"
#include "files/file_error.hpp"
#include "files/file_name.hpp"
#include "files/file_registry.hpp"

namespace gridpath {
namespace {

constexpr std::size_t block = std::size_t{1} << 16;
/// Every gzip file starts with these bytes, and no UTF-8 text does.
constexpr std::string_view gzip_signature = "\x1f\x8b";

}  // namespace

struct InputFile::Gzip {
  Inflater inflater;
  std::vector<char> buffer = std::vector<char>(block);
  /// This is the part of `buffer` that is still to be unpacked.
  std::string_view packed;
};

InputFile::InputFile(const std::filesystem::path& path, Role role)
    : name_(path == "-" ? "stdin" : path.string()) {
  if (role == Role::input) {
    FileRegistry::register_input(path);
  }
  descriptor_ = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw system_failure(name_, "open");
  }
}

InputFile::~InputFile() { close(descriptor_); }

bool InputFile::read_more() {
  if (begin_ > 0) {
    std::ranges::copy(pending(), buffer_.begin());
    dropped_ += begin_;
    end_ -= std::exchange(begin_, 0);
  }
  buffer_.resize(std::max(buffer_.size(), end_ + block));
  const std::span<char> room(&buffer_[end_], block);
  const std::size_t before = end_;
  if (gzip_) {
    end_ += read_unpacked(room);
  } else {
    end_ += dropped_ + end_ == 0 ? read_first(room) : read_stored(room);
  }
  return end_ > before;
}

std::size_t InputFile::read_stored(std::span<char> room) {
  const ssize_t count = read(descriptor_, room.data(), room.size());
  if (count < 0) {
    throw system_failure(name_, "read");
  }
  return count;
}

/// Reads the file's first bytes, and starts unpacking if they are gzip. zlib's `gzread` would do so
/// too, but it waits for a whole buffer, which stalls a pipe.
std::size_t InputFile::read_first(std::span<char> room) {
  std::size_t count = read_stored(room);
  if (count == 1 && room[0] == gzip_signature[0]) {
    count += read_stored(room.subspan(1));
  }
  if (!std::string_view(room.data(), count).starts_with(gzip_signature)) {
    return count;
  }
  gzip_ = std::make_unique<Gzip>();
  std::ranges::copy(room.first(count), gzip_->buffer.begin());
  gzip_->packed = {gzip_->buffer.data(), count};
  return read_unpacked(room);
}

std::size_t InputFile::read_unpacked(std::span<char> room) {
  return locating_errors({name_}, [&] {
    std::size_t count = 0;
    while ((count = gzip_->inflater.unpack(gzip_->packed, room)) == 0) {
      gzip_->packed = {gzip_->buffer.data(), read_stored(gzip_->buffer)};
      if (gzip_->packed.empty()) {
        gzip_->inflater.require_whole();
        break;
      }
    }
    return count;
  });
}

bool InputFile::skip(std::string_view text) {
  // Reading only while it may still match keeps a pipe from waiting for bytes that are not needed.
  while (pending().size() < text.size() && text.starts_with(pending()) && read_more()) {
  }
  const bool is_next = pending().starts_with(text);
  consume(is_next ? text.size() : 0);
  return is_next;
}

std::string_view InputFile::take(std::size_t bytes) {
  while (pending().size() < bytes && read_more()) {
  }
  const std::string_view taken = pending().substr(0, bytes);
  consume(taken.size());
  return taken;
}

std::string_view InputFile::take_exactly(std::size_t bytes, std::string_view what) {
  const std::string_view taken = take(bytes);
  if (taken.size() < bytes) {
    throw Error(concat(what, " is cut short; get a whole copy"));
  }
  return taken;
}

std::string_view InputFile::take_rest(std::size_t limit) {
  const std::string_view rest = take(limit + 1);
  if (rest.size() > limit) {
    throw FileError({name_}, concat("the file is longer than the limit of ", limit, " bytes"));
  }
  return rest;
}

std::filesystem::path named_file(const std::filesystem::path& owner, std::string name,
                                 std::string_view role) {
  std::ranges::replace(name, '\\', '/');
  const std::filesystem::path path = as_stored(owner.parent_path() / (name == "-" ? "./-" : name));
  // A pipe or a device might never answer.
  if (std::error_code missing; !is_regular_file(path, missing)) {
    throw Error(concat("cannot find ", role, " ", quote(name), "; there is no file ",
                       printable(path.string())));
  }
  return path;
}

}  // namespace gridpath
