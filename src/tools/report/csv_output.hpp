#pragma once

#include <string>

#include "report/json.hpp"

namespace gridpath {

/// The keys of a flat object, as a line.
std::string csv_header(const Json& object);
/// Its values. A null is empty.
std::string csv_row(const Json& object);

}  // namespace gridpath
