#pragma once

#include <string_view>

namespace gridpath {

/// The release of the library that is linked, such as "1.2.0". A zero follows the text.
[[nodiscard]] std::string_view version();

}  // namespace gridpath
