#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace gridpath {

/// Writes a file, or stdout for the path `-`, and throws an `Error` for every failed write. A file
/// whose name ends in `.gz` is compressed. The file is locked while it is open.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    /// The file appears under its name only at `finish`. Until then an old file stays as it was.
    whole,
    /// The file appears at the first `flush`, so that it can be read while it grows. An old file is
    /// renamed to `NAME.N.bak` then, and removed at `finish`.
    stream,
    /// Bytes are added at the file's end. It is an `Error` if another process is writing the file.
    append,
  };

  OutputFile(const std::filesystem::path& path, Mode mode);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void flush();
  void finish();

  /// Sends what other code prints to stdout to stderr from now on, so it cannot spoil the results.
  static void reserve_stdout();

  /// Removes the temporary files of all unfinished outputs. It is safe in a signal handler.
  static void discard_unfinished();

  /// Returns the name of the backup of the file that an unfinished `Mode::stream` output has
  /// replaced, or null if there is none. It is safe in a signal handler.
  [[nodiscard]] static const char* backup_name();

  /// Makes a forked child let go of all open outputs, with their locks and buffered bytes.
  static void disown_all();

 private:
  void open_temporary(const std::filesystem::path& path);
  void open_in_place(const std::filesystem::path& path, Mode mode);
  void keep_backup();
  void publish();
  void discard();

  std::string name_;
  Mode mode_;
  std::filesystem::path target_;
  std::string temporary_;
  std::atomic<bool> is_unfinished_ = false;
  std::string backup_;
  std::FILE* file_ = nullptr;
  /// For a `.gz` file, all writing goes through this zlib stream. Otherwise it is null.
  gzFile_s* gzip_ = nullptr;
};

[[nodiscard]] inline bool is_stdout(const std::filesystem::path& path) {
  return path == "-" || path == "/dev/stdout";
}

/// Returns the full path that a write to `path` would create, following even a dangling link.
[[nodiscard]] std::filesystem::path final_target(std::filesystem::path path);

/// Throws an `Error` if the file is read-only, cannot be made, or is being written.
void require_writable(const std::filesystem::path& path);

/// Removes the temporary files that killed processes left in `folder`. `is_ours` gets the name that
/// each file would have had when finished, and says whether to remove it.
void remove_abandoned(const std::filesystem::path& folder,
                      const std::function<bool(const std::filesystem::path& name)>& is_ours);

/// Writes `bytes` to a file, which appears under its name only once it is complete.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Holds output in a nameless temporary file until it is complete. Every failure is an `Error`.
class TemporaryFile {
 public:
  TemporaryFile();

  void write(std::string_view bytes);
  void copy_to(OutputFile& output);
  /// Returns the file's descriptor, through which a child process may write to it.
  [[nodiscard]] int descriptor() const { return fileno(file_.get()); }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace gridpath
