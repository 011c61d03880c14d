#include "viewer/open_browser.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "cli/common/console.hpp"
#include "gridpath/error.hpp"
#include "viewer/private_files.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace gridpath::cli {
namespace {

#ifdef __APPLE__
constexpr const char* desktop_opener = "open";
#else
constexpr const char* desktop_opener = "xdg-open";
#endif

/// The opener may become the browser, so it gets none of our streams, and no Ctrl-C of ours.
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
