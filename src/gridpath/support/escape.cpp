#include "gridpath/support/escape.hpp"

#include <csv.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "gridpath/support/text.hpp"

namespace gridpath {
namespace {

using Replacements = std::initializer_list<std::pair<char, std::string_view>>;

std::string replace_letters(std::string_view text, Replacements replacements) {
  std::string result;
  for (const char letter : printable(text)) {
    const auto* const entry =
        std::ranges::find(replacements, letter, &Replacements::value_type::first);
    result += entry == replacements.end() ? std::string_view(&letter, 1) : entry->second;
  }
  return result;
}

/// A file's name need not be UTF-8, but XML must be.
std::string valid_utf8(std::string_view text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string field(text);
  if (text.find_first_of("=+-@\t\r") == 0) {
    field.insert(0, 1, '\'');
  }
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) {
    return field;
  }
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

std::string markdown_text(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    if (std::string_view("\\`*_[]<>|~&$#!").find(letter) != std::string_view::npos) {
      result += '\\';
    }
    result += letter;
  }
  return result;
}

std::string latex_text(std::string_view text) {
  // After the \\ that ends a row, a bare [ or * would be read as its argument.
  return replace_letters(text, {{'\\', "\\textbackslash{}"},
                                {'~', "\\textasciitilde{}"},
                                {'^', "\\textasciicircum{}"},
                                {'<', "\\textless{}"},
                                {'>', "\\textgreater{}"},
                                {'|', "\\textbar{}"},
                                {'&', "\\&"},
                                {'%', "\\%"},
                                {'$', "\\$"},
                                {'#', "\\#"},
                                {'_', "\\_"},
                                {'{', "\\{"},
                                {'}', "\\}"},
                                {'[', "{[}"},
                                {'*', "{*}"}});
}

std::string xml_text(std::string_view text) {
  return replace_letters(
      valid_utf8(text),
      {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

}  // namespace gridpath
