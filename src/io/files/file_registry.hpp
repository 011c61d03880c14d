#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <tuple>

namespace gridpath {

/// Records the files that a command reads or writes, so that no output overwrites an input or
/// another output. Outputs are added before any work, and inputs as they are opened, which covers
/// those that another file names. `-` is stdin or stdout. Without an instance, nothing is recorded.
class FileRegistry {
 public:
  FileRegistry();
  FileRegistry(const FileRegistry&) = delete;
  FileRegistry& operator=(const FileRegistry&) = delete;
  ~FileRegistry();

  /// Records a file that is read. Throws an `Error` if the file is also an output.
  static void register_input(const std::filesystem::path& path);
  /// Records a file to write. Throws an `Error` if it is already recorded, or is not writable.
  static void register_output(const std::filesystem::path& path);

 private:
  /// Identifies a file under any of its names: by its device and inode, or by its full path if the
  /// file does not exist yet.
  using Identity = std::tuple<std::uint64_t, std::uint64_t, std::string>;

  std::set<Identity> inputs_;
  std::set<Identity> outputs_;
};

}  // namespace gridpath
