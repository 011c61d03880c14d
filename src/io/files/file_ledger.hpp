#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <tuple>

namespace gridpath {

/// Every file that a command reads or writes, so that no output takes the place of an input or of
/// another output. Outputs are entered before any work, and inputs as they are opened, which covers
/// those that another file names. `-` is stdin or stdout. While no ledger exists, nothing is kept.
class FileLedger {
 public:
  FileLedger();
  FileLedger(const FileLedger&) = delete;
  FileLedger& operator=(const FileLedger&) = delete;
  ~FileLedger();

  /// Throws an `Error` if it is an output.
  static void enter_input(const std::filesystem::path& path);
  /// Throws an `Error` if it has been entered before, or may not be written.
  static void enter_output(const std::filesystem::path& path);

 private:
  /// The same under each of a file's names: its device and number, or if it is yet to be made,
  /// its full path.
  using Identity = std::tuple<std::uint64_t, std::uint64_t, std::string>;

  std::set<Identity> inputs_;
  std::set<Identity> outputs_;
};

}  // namespace gridpath
