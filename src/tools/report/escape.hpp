#pragma once

#include <string>
#include <string_view>

namespace gridpath {

// Each keeps a user's text as text in another language.

/// A field that no spreadsheet takes for a formula.
std::string csv_text(std::string_view text);
/// The text that `csv_text` was given, from the field without its quotes.
std::string_view without_formula_guard(std::string_view field);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
/// For content and for attributes, in HTML too.
std::string xml_text(std::string_view text);

}  // namespace gridpath
