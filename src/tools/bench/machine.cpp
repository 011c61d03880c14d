#include "bench/machine.hpp"

#include <fstream>

#include "files/text.hpp"
#include "support/names.hpp"
#include "support/vector_level.hpp"

namespace gridpath {

std::string_view compiler_name() { return GRIDPATH_COMPILER; }

std::string vector_level_name() { return std::string(name_of(vector_level)); }

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) {
      return std::string(trim(std::string_view(line).substr(line.find(':') + 1)));
    }
  }
  return "unknown";
}

}  // namespace gridpath
