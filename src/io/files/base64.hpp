#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridpath {

std::string encode_base64(std::string_view bytes);

/// Returns the decoded bytes, or nothing if `text` is not base64. White space is skipped.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace gridpath
