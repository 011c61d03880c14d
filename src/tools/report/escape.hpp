#pragma once

#include <string>
#include <string_view>

namespace gridpath {

// These functions escape a user's text, so that another format does not read it as markup.

/// Returns a CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(std::string_view text);
/// Removes the apostrophe that `csv_text` puts before a formula. The field must be unquoted.
std::string_view without_formula_guard(std::string_view field);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
std::string xml_text(std::string_view text);

}  // namespace gridpath
