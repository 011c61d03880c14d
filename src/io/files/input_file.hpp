#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

/// Reads the bytes of a file, or of stdin for the path `-`, as they arrive. Gzip is unpacked.
class InputFile {
 public:
  /// A file has the role `output` if the command reads it only in order to append to it.
  enum class Role : std::uint8_t { input, output };

  explicit InputFile(const std::filesystem::path& path, Role role = Role::input);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Returns the bytes that are read but not yet consumed. They are valid until the next read.
  [[nodiscard]] std::string_view pending() const {
    return {buffer_.data() + begin_, end_ - begin_};
  }
  /// Appends more of the file to `pending()`. Returns false at the end of the file.
  bool read_more();
  void consume(std::size_t bytes) { begin_ += bytes; }
  /// True if the whole file is consumed. Otherwise at least one byte is pending afterwards.
  bool at_end() { return begin_ == end_ && !read_more(); }
  /// Returns the number of bytes consumed so far.
  [[nodiscard]] std::size_t offset() const { return dropped_ + begin_; }

  /// True if the file is gzip data. The answer is known only after the first read.
  [[nodiscard]] bool is_compressed() const { return gzip_ != nullptr; }

  /// Consumes `text` if it comes next in the file, and returns whether it did.
  bool skip(std::string_view text);
  /// Consumes and returns the next `bytes` bytes, or fewer at the end of the file. They are valid
  /// until the next read.
  std::string_view take(std::size_t bytes);
  /// Consumes and returns exactly `bytes` bytes, or throws an `Error` that `what` is cut short.
  std::string_view take_exactly(std::size_t bytes, std::string_view what);
  /// Consumes and returns the rest of the file. Throws an `Error` if it is over `limit` bytes.
  std::string_view take_rest(std::size_t limit);

 private:
  struct Gzip;

  std::size_t read_stored(std::span<char> room);
  std::size_t read_first(std::span<char> room);
  std::size_t read_unpacked(std::span<char> room);

  std::string name_;
  int descriptor_;
  std::unique_ptr<Gzip> gzip_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t dropped_ = 0;
};

/// Returns the path of the file `name`, which the file `owner` refers to from its own folder.
/// Throws an `Error` if there is no such file. The message calls it `role`, as in "the image".
[[nodiscard]] std::filesystem::path named_file(const std::filesystem::path& owner, std::string name,
                                               std::string_view role);

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
inline constexpr std::string_view not_utf8 =
    "this is not UTF-8 text; if it is UTF-16, save it again as UTF-8";

}  // namespace gridpath
