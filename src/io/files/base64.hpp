#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridpath {

std::string encode_base64(std::string_view bytes);

/// Nothing if the text is not base64. White space is passed over.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace gridpath
