#include "viewer/private_files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string_view>

#include "cli/common/console.hpp"
#include "files/file_error.hpp"

namespace gridpath::cli {
namespace {

constexpr mode_t rights_of_others = S_IRWXG | S_IRWXO;

std::atomic<const char*> redirect_path = nullptr;
/// The handler that each signal had before, by the signal's number.
std::array<std::atomic<void (*)(int)>, NSIG> earlier_handlers;

extern "C" void remove_redirect_file() { unlink(redirect_path); }

extern "C" void remove_redirect_file_and_raise(int signal) {
  remove_redirect_file();
  std::signal(signal, earlier_handlers[signal]);
  std::raise(signal);
}

/// `path` must stay valid until the program has ended.
void remove_at_the_end(const char* path) {
  redirect_path = path;
  std::atexit(remove_redirect_file);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    earlier_handlers[signal] = std::signal(signal, remove_redirect_file_and_raise);
  }
}

bool is_file_for_others(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         (status.st_mode & rights_of_others) != 0;
}

std::string_view variable_or(const char* name, std::string_view usual) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' ? value : usual;
}

/// A browser that is a snap, as on Ubuntu, has a /tmp of its own and may read no hidden folder.
std::filesystem::path folder_that_browsers_read() {
  const bool has_snaps = variable_or("PATH", "").find("/snap/bin") != std::string_view::npos;
  return std::filesystem::absolute(variable_or(has_snaps ? "HOME" : "TMPDIR", "/tmp"));
}

}  // namespace

std::string write_redirect_file(const std::string& address) {
  constexpr std::string_view extension = ".html";
  static std::string path;  // It outlives the handlers, which are registered later.
  path = (folder_that_browsers_read() / "gridpath-view-XXXXXX").string().append(extension);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(
      fdopen(mkstemps(path.data(), extension.size()), "w"), std::fclose);
  if (!file) {
    throw FileError({path}, "cannot be created", ErrorKind::system);
  }
  remove_at_the_end(path.c_str());
  if (is_file_for_others(fileno(file.get()))) {
    throw FileError({path}, "this file system cannot keep a file private", ErrorKind::system);
  }
  const std::string page = fmt::format(
      "<!doctype html>\n<meta http-equiv=\"refresh\" content=\"0; url={0}\">\n"
      "<title>gridpath</title>\n<a href=\"{0}\">Go on to the viewer</a>\n",
      address);
  if (std::fputs(page.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0) {
    throw system_failure(path, "write");
  }
  return path;
}

void keep_stdout_private() {
  if (!is_file_for_others(STDOUT_FILENO)) {
    return;
  }
  if (fchmod(STDOUT_FILENO, S_IRUSR | S_IWUSR) != 0 || is_file_for_others(STDOUT_FILENO)) {
    throw Error(
        "stdout is a file that other users may read, and the viewer's address is secret; send it "
        "to a pipe or to a file of your own",
        ErrorKind::system);
  }
  print_note("stdout is a file, which only you may read from now on, since the address is secret");
}

}  // namespace gridpath::cli
