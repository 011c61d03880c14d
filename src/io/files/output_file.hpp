#pragma once

#include <atomic>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name.

namespace gridpath {

/// A file, or stdout for the path `-`, on which every failed write is an `Error`. A file whose name
/// ends in `.gz` is compressed. It is locked while it is open.
class OutputFile {
 public:
  enum class Mode : std::uint8_t {
    /// The file appears under its name only at `finish`. Until then an old file stays as it was.
    whole,
    /// The file appears at the first `flush`, so that it can be read while it grows. An old file is
    /// renamed to `NAME.N.bak` then, and removed at `finish`.
    stream,
    /// The file grows after what it holds. It is an `Error` if another process is writing it.
    append,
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

  /// Removes the temporaries of files that have not appeared yet. Safe in a signal handler.
  static void discard_unfinished();

  /// Returns where the old file is kept that an unfinished stream has replaced, or null if there is
  /// none. It is safe in a signal handler.
  [[nodiscard]] static const char* backup_name();

  /// For a process that was forked: it lets go of the files, their locks and their buffers.
  static void disown_all();

 private:
  void open_temporary(const std::filesystem::path& path);
  void open_in_place(const std::filesystem::path& path, Mode mode);
  void keep_backup();
  void appear();
  void discard();

  std::string name_;
  Mode mode_;
  std::filesystem::path target_;
  std::string temporary_;
  std::atomic<bool> is_unfinished_ = false;
  std::string backup_;
  std::FILE* file_ = nullptr;
  /// If set, it does all the writing to the file.
  gzFile_s* gzip_ = nullptr;
};

[[nodiscard]] inline bool is_stdout(const std::filesystem::path& path) {
  return path == "-" || path == "/dev/stdout";
}

/// The full path of the file that a write would make, even through a link that leads nowhere yet.
[[nodiscard]] std::filesystem::path final_target(std::filesystem::path path);

/// Throws an `Error` if the file is read-only, cannot be made, or is being written.
void require_writable(const std::filesystem::path& path);

/// Removes the temporaries that killed processes left in a folder, of the files that `is_ours`.
void remove_abandoned(const std::filesystem::path& folder,
                      const std::function<bool(const std::filesystem::path& name)>& is_ours);

/// Writes `bytes` as a whole file.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace gridpath
