#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace gridpath {

/// The bytes of a file, or of stdin for the path `-`, as they arrive. Gzip is unpacked.
class InputFile {
 public:
  /// An output is read only in order to continue it.
  enum class Role : std::uint8_t { input, output };

  explicit InputFile(const std::filesystem::path& path, Role role = Role::input);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  [[nodiscard]] const std::string& name() const { return name_; }

  /// What has been read and not yet consumed. It is valid until the next read.
  [[nodiscard]] std::string_view pending() const {
    return {buffer_.data() + begin_, end_ - begin_};
  }
  /// Adds to what is pending, and returns false at the end of the file.
  bool read_more();
  void consume(std::size_t bytes) { begin_ += bytes; }
  /// If this is false, at least one byte is pending.
  bool at_end() { return begin_ == end_ && !read_more(); }
  /// The number of bytes consumed.
  [[nodiscard]] std::size_t offset() const { return dropped_ + begin_; }

  /// Known once something has been read.
  [[nodiscard]] bool is_compressed() const { return gzip_ != nullptr; }

  /// Consumes `text` if it comes next.
  bool skip(std::string_view text);
  /// Consumes the next bytes, which are fewer at the end of the file, and valid until the next
  /// read.
  std::string_view take(std::size_t bytes);
  /// Takes all that is left. Throws an `Error` if that is over `limit` bytes.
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

/// The file that the file `owner` names, from that one's folder. Throws an `Error`, in which `role`
/// is what it is called, unless it is there.
[[nodiscard]] std::filesystem::path named_file(const std::filesystem::path& owner, std::string name,
                                               std::string_view role);

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
inline constexpr std::string_view not_utf8 =
    "this is not UTF-8 text; if it is UTF-16, save it again as UTF-8";

}  // namespace gridpath
