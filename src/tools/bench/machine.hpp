#pragma once

#include <string>
#include <string_view>

#include "gridpath/version.hpp"

namespace gridpath {

[[nodiscard]] std::string_view compiler_name();
[[nodiscard]] std::string cpu_name();
[[nodiscard]] std::string vector_level_name();

}  // namespace gridpath
