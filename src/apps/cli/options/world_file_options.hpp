#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/common/command.hpp"
#include "simulate/world_file.hpp"

namespace gridpath::cli {

/// Options that a world file may set too. A flag wins over the file.
class WorldFileOptions {
 public:
  /// Returns the options to give to the parser, which note that they were used.
  [[nodiscard]] std::vector<Option> share(std::vector<Option> options);

  /// Throws an `Error` for a key that names none of them, and for a bad value.
  void apply(const WorldOption& from_file) const;

 private:
  /// By key, such as `unit_size`.
  std::map<std::string, Option> options_;
  std::set<std::string> given_;
};

}  // namespace gridpath::cli
