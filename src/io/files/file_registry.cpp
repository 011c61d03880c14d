#include "files/file_registry.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <optional>

#include "files/file_error.hpp"
#include "files/output_file.hpp"

namespace gridpath {
namespace {

namespace fs = std::filesystem;

FileRegistry* active_registry = nullptr;

/// Returns a file's device and inode, or its path if it is missing, or nothing for a device or a
/// pipe, which has no data to lose. The path `-` means the descriptor `standard_stream`.
std::optional<std::tuple<std::uint64_t, std::uint64_t, std::string>> identify(const fs::path& path,
                                                                              int standard_stream) {
  struct stat status{};
  if (path == "-" ? fstat(standard_stream, &status) != 0 : stat(path.c_str(), &status) != 0) {
    return {{0, 0, final_target(path).string()}};
  }
  if (S_ISREG(status.st_mode)) {
    return {{status.st_dev, status.st_ino, ""}};
  }
  return std::nullopt;
}

FileError input_as_output(const fs::path& path) {
  return {{path == "-" ? "the redirected file" : path.string()},
          "this is an input of the command; write the output elsewhere"};
}

}  // namespace

FileRegistry::FileRegistry() { active_registry = this; }

FileRegistry::~FileRegistry() { active_registry = nullptr; }

void FileRegistry::register_input(const fs::path& path) {
  if (const auto identity =
          active_registry != nullptr ? identify(path, STDIN_FILENO) : std::nullopt) {
    if (active_registry->outputs_.contains(*identity)) {
      throw input_as_output(path);
    }
    active_registry->inputs_.insert(*identity);
  }
}

void FileRegistry::register_output(const fs::path& path) {
  std::optional<Identity> identity = identify(is_stdout(path) ? "-" : path, STDOUT_FILENO);
  if (is_stdout(path)) {
    identity = identity.value_or(Identity{0, 0, "-"});
  } else {
    require_writable(path);
  }
  if (active_registry == nullptr || !identity) {
    return;
  }
  if (active_registry->inputs_.contains(*identity)) {
    throw input_as_output(path);
  }
  if (!active_registry->outputs_.insert(*identity).second) {
    throw FileError(
        {is_stdout(path) ? "stdout" : path.string()},
        "two outputs would go here, and they need a place of their own; name a file for each");
  }
}

}  // namespace gridpath
