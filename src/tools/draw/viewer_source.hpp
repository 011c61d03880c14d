#pragma once

#include <string_view>

namespace gridpath {

// These hold the files of viewer/, which the build embeds.
extern const std::string_view viewer_html;
extern const std::string_view viewer_style;
extern const std::string_view viewer_script;

}  // namespace gridpath
