#include "viewer/private_address.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <string_view>
#include <thread>

#include "cli/common/console.hpp"
#include "files/file_error.hpp"
#include "gridpath/error.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace gridpath::cli {
namespace {

constexpr mode_t rights_of_others = S_IRWXG | S_IRWXO;

std::atomic<const char*> redirect_path = nullptr;
/// This holds each signal's previous handler, indexed by the signal's number.
std::array<std::atomic<void (*)(int)>, NSIG> earlier_handlers;

extern "C" void remove_redirect_file() { unlink(redirect_path); }

extern "C" void remove_redirect_file_and_raise(int signal) {
  remove_redirect_file();
  std::signal(signal, earlier_handlers[signal]);
  std::raise(signal);
}

/// Has the file removed at exit or on a fatal signal. `path` must stay valid until then.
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

/// Returns a folder for the redirect file. A snap browser, as on Ubuntu, has its own /tmp and
/// cannot read hidden folders, so the home folder is used if snaps are installed.
std::filesystem::path folder_that_browsers_read() {
  const bool has_snaps = variable_or("PATH", "").find("/snap/bin") != std::string_view::npos;
  return std::filesystem::absolute(variable_or(has_snaps ? "HOME" : "TMPDIR", "/tmp"));
}

/// Writes a page that redirects to `address`, and returns its path. The file is removed at exit.
/// Call it at most once. Throws an `Error` if no private file can be made.
std::string write_redirect_file(const std::string& address) {
  constexpr std::string_view extension = ".html";
  static std::string path;  // The path must outlive the exit handlers registered below.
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

#ifdef __APPLE__
constexpr const char* desktop_opener = "open";
#else
constexpr const char* desktop_opener = "xdg-open";
#endif

/// Opens `file` with the desktop's opener, and returns true on success. The opener may become the
/// browser, so it shares neither this program's streams nor its process group.
bool run_opener(std::string file) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t own_group;
  posix_spawnattr_init(&own_group);
  posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
  std::string program = desktop_opener;
  const std::array<char*, 3> words{program.data(), file.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &streams, &own_group, words.data(), environ);
  posix_spawnattr_destroy(&own_group);
  posix_spawn_file_actions_destroy(&streams);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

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

void open_browser(const std::string& address) try {
  std::thread([file = write_redirect_file(address)] {
    if (!run_opener(file)) {
      print_warning(std::string(desktop_opener) + " opened no browser; paste the address into one");
    }
  }).detach();
} catch (const Error& error) {
  print_warning(std::string(error.what()) + "; paste the address into a browser");
}

}  // namespace gridpath::cli
