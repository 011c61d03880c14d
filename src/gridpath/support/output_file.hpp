#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace gridpath {

/// A file, or stdout for the path `-`, on which every failed write is an `Error`. A file whose name
/// ends in `.gz` is compressed.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    whole,   ///< Appears under its name only at `finish`; until then an old file stays as it was.
    stream,  ///< Can be read while it grows.
    append,  ///< Like `stream`, after what the file holds.
  };

  OutputFile(const std::filesystem::path& path, Mode mode);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void flush();
  void finish();

  /// From now on, what other code prints to stdout goes to stderr, and cannot spoil the results.
  static void reserve_stdout();

  /// Removes the temporary of a `whole` file that is being written. Safe in a signal handler.
  static void discard_unfinished();

 private:
  void open_temporary(const std::filesystem::path& path);
  void start_compressing();
  void discard();

  std::string name_;
  std::filesystem::path target_;
  std::string temporary_;
  std::FILE* file_ = nullptr;
  /// If set, it does all the writing to the file.
  gzFile_s* gzip_ = nullptr;
};

/// Throws an `Error` if `output` is the same file as `input`.
void refuse_to_overwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// Throws an `Error` if an existing file may not be written.
void require_writable(const std::filesystem::path& path);

/// Writes `bytes` as a whole file.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace gridpath
