#include "files/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <memory>
#include <random>
#include <string>
#include <utility>

#include "files/file_error.hpp"
#include "files/file_name.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Each entry is an open output or null. A signal handler reads the array, so it has no mutex.
std::array<std::atomic<OutputFile*>, 8> open_outputs;
std::FILE* results = stdout;

/// This holds the latest backup's name beyond the life of its `OutputFile`, so that the name can be
/// reported after an error. A command has at most one output in `Mode::stream`.
std::string last_backup;
std::atomic<const char*> pending_backup = nullptr;

void swap_registered(OutputFile* old_entry, OutputFile* new_entry) {
  for (std::atomic<OutputFile*>& entry : open_outputs) {
    if (OutputFile* expected = old_entry; entry.compare_exchange_strong(expected, new_entry)) {
      return;
    }
  }
}

/// True if a finished file may be renamed to `path`. Devices and pipes must be written in place.
bool can_replace(const fs::path& path) {
  std::error_code ignored;
  return !fs::exists(path, ignored) || fs::is_regular_file(path, ignored);
}

/// Takes a `flock` of `kind` on the file, or throws an error about `name` if another process holds
/// a lock. On a file system without locks it never throws.
void lock_or_refuse(std::FILE* file, const std::string& name, int kind) {
  if (flock(fileno(file), kind | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw FileError({name}, "another process is writing this file; wait for it, or name another");
  }
}

/// True if `name` has the form `NAME.1234abcd.tmp`, which `OutputFile` gives its temporary files.
bool is_temporary_name(const fs::path& name) {
  const std::string tag = name.stem().extension().string();
  return name.extension() == ".tmp" && tag.size() == 9 &&
         tag.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
}

void require_success(bool has_worked, const char* action) {
  if (!has_worked) {
    throw system_failure("a temporary file", action);
  }
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, Mode mode) : name_(path.string()), mode_(mode) {
  try {
    if (is_stdout(path)) {
      name_ = "stdout";
      file_ = results;
      swap_registered(nullptr, this);
    } else if (mode != Mode::append && can_replace(path)) {
      open_temporary(path);
    } else {
      open_in_place(path, mode);
    }
    gzip_ = has_gzip_name(path) ? gzdopen(dup(fileno(file_)), "wb") : nullptr;
    if (has_gzip_name(path) && gzip_ == nullptr) {
      throw system_failure(name_, "write");
    }
  } catch (...) {
    discard();
    throw;
  }
}

void OutputFile::open_in_place(const fs::path& path, Mode mode) {
  file_ = std::fopen(path.c_str(), mode == Mode::append ? "abe" : "wbe");
  if (file_ == nullptr) {
    throw system_failure(name_, "write");
  }
  swap_registered(nullptr, this);
  if (mode == Mode::append) {
    lock_or_refuse(file_, name_, LOCK_EX);
  }
}

void OutputFile::open_temporary(const fs::path& path) {
  target_ = final_target(path);
  remove_abandoned(target_.parent_path(),
                   [this](const fs::path& name) { return name == target_.filename(); });
  // Another process may remove the file as abandoned before it is locked, so this tries again.
  while (temporary_.empty() || !fs::exists(temporary_)) {
    discard();
    temporary_ = fmt::format("{}.{:08x}.tmp", target_.string(), std::random_device{}());
    // A signal may come as soon as the file exists, so its handler must already know the name.
    is_unfinished_ = true;
    swap_registered(nullptr, this);
    file_ = std::fopen(temporary_.c_str(), "wbxe");
    if (file_ == nullptr) {
      is_unfinished_ = false;
      throw system_failure(name_, "write");
    }
    flock(fileno(file_), LOCK_EX);
  }
  if (std::error_code ignored; fs::exists(target_, ignored)) {
    fs::permissions(temporary_, fs::status(target_).permissions(), ignored);
  }
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() {
  if (is_unfinished_) {
    unlink(temporary_.c_str());
  }
  is_unfinished_ = false;
  swap_registered(this, nullptr);
  if (gzip_ != nullptr) {
    gzclose(std::exchange(gzip_, nullptr));
  }
  if (file_ != nullptr && file_ != results) {
    std::fclose(std::exchange(file_, nullptr));
  }
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  const std::size_t written = gzip_ != nullptr ? gzfwrite(bytes.data(), 1, bytes.size(), gzip_)
                                               : std::fwrite(bytes.data(), 1, bytes.size(), file_);
  if (written != bytes.size()) {
    throw system_failure(name_, "write");
  }
}

void OutputFile::flush() {
  if (gzip_ != nullptr ? gzflush(gzip_, Z_SYNC_FLUSH) != Z_OK : std::fflush(file_) != 0) {
    throw system_failure(name_, "write");
  }
  if (mode_ == Mode::stream && is_unfinished_) {
    keep_backup();
    publish();
  }
}

void OutputFile::finish() {
  if (gzip_ != nullptr && gzclose(std::exchange(gzip_, nullptr)) != Z_OK) {
    throw system_failure(name_, "write");
  }
  flush();
  // NFS may report a failed write only on closing. Closing a duplicate descriptor keeps the lock.
  if (close(dup(fileno(file_))) != 0) {
    throw system_failure(name_, "write");
  }
  publish();
  if (!backup_.empty()) {
    pending_backup = nullptr;
    unlink(backup_.c_str());
  }
  discard();
}

void OutputFile::keep_backup() {
  std::error_code missing;
  if (fs::file_size(target_, missing) == 0 || missing) {
    return;
  }
  // The backups that interrupted runs have left are never overwritten.
  std::string name;
  for (int number = 1; name.empty() || fs::exists(fs::symlink_status(name)); ++number) {
    name = fmt::format("{}.{}.bak", target_.string(), number);
  }
  if (std::rename(target_.c_str(), name.c_str()) != 0) {
    throw system_failure(name_, "replace");
  }
  backup_ = last_backup = name;
  pending_backup = last_backup.c_str();
}

const char* OutputFile::backup_name() { return pending_backup; }

void OutputFile::publish() {
  if (is_unfinished_ && std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw system_failure(name_, "replace");
  }
  is_unfinished_ = false;
}

void OutputFile::reserve_stdout() {
  std::FILE* const copy = fdopen(dup(STDOUT_FILENO), "wb");
  if (copy == nullptr) {
    throw system_failure("stdout", "write");
  }
  results = copy;
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void OutputFile::discard_unfinished() {
  for (const OutputFile* const output : open_outputs) {
    if (output != nullptr && output->is_unfinished_) {
      unlink(output->temporary_.c_str());
    }
  }
}

void OutputFile::disown_all() {
  pending_backup = nullptr;
  const int nowhere = open("/dev/null", O_WRONLY);
  for (std::atomic<OutputFile*>& entry : open_outputs) {
    if (const OutputFile* const output = entry.exchange(nullptr)) {
      dup2(nowhere, fileno(output->file_));
    }
  }
  close(nowhere);
}

fs::path final_target(fs::path path) {
  constexpr int most_links = 40;
  std::error_code unknown;
  for (int links = 0; links < most_links && fs::is_symlink(path, unknown); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path), unknown);
  return unknown ? fs::absolute(path) : resolved;
}

void require_writable(const fs::path& path) {
  std::error_code missing;
  const fs::file_status status = fs::status(path, missing);
  const fs::path place = fs::exists(status) ? path : final_target(path).parent_path();
  if (access(place.c_str(), W_OK) != 0) {
    throw system_failure(path.string(), "write");
  }
  if (fs::is_directory(status)) {
    throw FileError({path.string()}, "cannot write: Is a directory");
  }
  if (!fs::is_regular_file(status)) {
    return;
  }
  // Root may write any file, so the permission bits are checked as well.
  using enum fs::perms;
  if ((status.permissions() & (owner_write | group_write | others_write)) == none) {
    throw FileError({path.string()}, "cannot write: the file is read-only");
  }
  if (const OpenFile file{std::fopen(path.c_str(), "rbe"), std::fclose}) {
    lock_or_refuse(file.get(), path.string(), LOCK_SH);
  }
}

void remove_abandoned(const fs::path& folder, const std::function<bool(const fs::path&)>& is_ours) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const fs::path name = entry.path().filename();
    if (is_temporary_name(name) && is_ours(name.stem().stem()) && entry.is_regular_file(ignored)) {
      const OpenFile file{std::fopen(entry.path().c_str(), "r+be"), std::fclose};
      if (file && flock(fileno(file.get()), LOCK_EX | LOCK_NB) == 0) {
        fs::remove(entry, ignored);
      }
    }
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path, OutputFile::Mode::whole);
  file.write(bytes);
  file.finish();
}

TemporaryFile::TemporaryFile() : file_(std::tmpfile(), std::fclose) {
  require_success(file_ != nullptr, "write");
}

void TemporaryFile::write(std::string_view bytes) {
  require_success(std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size(), "write");
}

void TemporaryFile::copy_to(OutputFile& output) {
  require_success(std::fflush(file_.get()) == 0 && std::fseek(file_.get(), 0, SEEK_SET) == 0,
                  "write");
  std::string piece(std::size_t{1} << 16, '\0');
  while (std::feof(file_.get()) == 0) {
    const std::size_t size = std::fread(piece.data(), 1, piece.size(), file_.get());
    require_success(std::ferror(file_.get()) == 0, "read");
    output.write(std::string_view(piece).substr(0, size));
  }
}

}  // namespace gridpath
