#pragma once

#include <cstdio>
#include <memory>
#include <string_view>

#include "files/output_file.hpp"

namespace gridpath {

/// Holds output in a nameless temporary file until it is complete. Every failure is an `Error`.
class Spool {
 public:
  Spool();

  void write(std::string_view bytes);
  void copy_to(OutputFile& output);

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace gridpath
