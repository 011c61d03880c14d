#pragma once

#include <string_view>

namespace gridpath {

/// Returns the release of the linked library, such as "1.2.0". A zero byte follows the text.
[[nodiscard]] std::string_view version();

}  // namespace gridpath
