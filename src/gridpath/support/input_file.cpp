#include "gridpath/support/input_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "gridpath/support/error.hpp"

namespace gridpath {

InputFile::InputFile(const std::filesystem::path& path)
    : name_(path == "-" ? "stdin" : path.string()),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (descriptor_ < 0) {
    throw system_failure(name_, "open");
  }
}

InputFile::~InputFile() { close(descriptor_); }

bool InputFile::read_more() {
  constexpr std::size_t block = std::size_t{1} << 16;
  if (begin_ > 0) {
    std::ranges::copy(pending(), buffer_.begin());
    dropped_ += begin_;
    end_ -= std::exchange(begin_, 0);
  }
  buffer_.resize(std::max(buffer_.size(), end_ + block));
  const ssize_t count = read(descriptor_, &buffer_[end_], block);
  if (count < 0) {
    throw system_failure(name_, "read");
  }
  end_ += count;
  return count > 0;
}

bool InputFile::skip(std::string_view text) {
  // Reading only while it may still match keeps a pipe from waiting for bytes that are not needed.
  while (pending().size() < text.size() && text.starts_with(pending()) && read_more()) {
  }
  const bool is_next = pending().starts_with(text);
  consume(is_next ? text.size() : 0);
  return is_next;
}

}  // namespace gridpath
