#include "gridpath/version.hpp"

namespace gridpath {

std::string_view version() { return GRIDPATH_VERSION; }

}  // namespace gridpath
