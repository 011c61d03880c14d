#include "report/csv_output.hpp"

#include "report/escape.hpp"

namespace gridpath {

std::string csv_header(const Json& object) {
  std::string line;
  for (const auto& entry : object.items()) {
    line += entry.key() + ',';
  }
  line.back() = '\n';
  return line;
}

std::string csv_row(const Json& object) {
  std::string line;
  for (const Json& value : object) {
    if (!value.is_null()) {
      line += value.is_string() ? csv_text(value.get_ref<const std::string&>()) : value.dump();
    }
    line += ',';
  }
  line.back() = '\n';
  return line;
}

}  // namespace gridpath
