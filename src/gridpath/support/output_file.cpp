#include "gridpath/support/output_file.hpp"

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <atomic>
#include <random>
#include <utility>

#include "gridpath/support/error.hpp"
#include "gridpath/support/file_name.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

std::atomic<const char*> unfinished_path = nullptr;
std::FILE* results = stdout;

/// Devices and pipes must be written in place: renaming would put a plain file where they were.
bool can_replace(const fs::path& path) {
  std::error_code ignored;
  return !fs::exists(path, ignored) || fs::is_regular_file(path, ignored);
}

}  // namespace

OutputFile::OutputFile(const fs::path& path, Mode mode) : name_(path.string()) {
  if (path == "-" || path == "/dev/stdout") {
    name_ = "stdout";
    file_ = results;
  } else if (mode == Mode::whole && can_replace(path)) {
    open_temporary(path);
  } else {
    file_ = std::fopen(path.c_str(), mode == Mode::append ? "ab" : "wb");
  }
  if (file_ == nullptr) {
    throw system_failure(name_, "write");
  }
  if (has_gzip_name(path)) {
    start_compressing();
  }
}

void OutputFile::start_compressing() {
  gzip_ = gzdopen(dup(fileno(file_)), "wb");
  if (gzip_ == nullptr) {
    discard();
    throw system_failure(name_, "write");
  }
}

void OutputFile::open_temporary(const fs::path& path) {
  target_ = fs::weakly_canonical(path);  // Write through a symbolic link, not over it.
  temporary_ = fmt::format("{}.{:08x}.tmp", target_.string(), std::random_device{}());
  file_ = std::fopen(temporary_.c_str(), "wbx");
  if (file_ != nullptr) {
    unfinished_path = temporary_.c_str();
    if (std::error_code ignored; fs::exists(target_, ignored)) {
      fs::permissions(temporary_, fs::status(target_).permissions(), ignored);
    }
  }
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() {
  if (gzip_ != nullptr) {
    gzclose(gzip_);
  }
  if (file_ != nullptr && file_ != results) {
    std::fclose(file_);
  }
  if (!temporary_.empty()) {
    unlink(temporary_.c_str());
    unfinished_path = nullptr;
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
}

void OutputFile::finish() {
  if (gzip_ != nullptr && gzclose(std::exchange(gzip_, nullptr)) != Z_OK) {
    throw system_failure(name_, "write");
  }
  flush();
  if (file_ != results && std::fclose(std::exchange(file_, nullptr)) != 0) {
    throw system_failure(name_, "write");
  }
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) {
    throw system_failure(name_, "replace");
  }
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
  if (const char* const path = unfinished_path) {
    unlink(path);
  }
}

void refuse_to_overwrite(const fs::path& input, const fs::path& output) {
  if (std::error_code missing; fs::equivalent(input, output, missing)) {
    throw Error({output.string()}, "this is an input of the command; write the output elsewhere");
  }
}

void require_writable(const fs::path& path) {
  if (access(path.c_str(), W_OK) != 0) {
    throw system_failure(path.string(), "write");
  }
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path, OutputFile::Mode::whole);
  file.write(bytes);
  file.finish();
}

}  // namespace gridpath
