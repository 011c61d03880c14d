#include "files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace gridpath {
namespace {

/// True if the UTF-8 `text` has a control character from U+0080 to U+009F.
bool has_high_control(std::string_view text) {
  return std::ranges::adjacent_find(text, [](unsigned char first, unsigned char second) {
           return first == 0xc2 && second < 0xa0;
         }) != text.end();
}

/// Returns a shell word that makes `word` with `printf` and octal escapes. Not every `sh` knows
/// `$'...'`, so that form is used only for the final line ends, which `$(...)` would drop.
std::string spelled_in_octal(std::string_view word) {
  const std::string_view body = word.substr(0, word.find_last_not_of('\n') + 1);
  std::string format;
  for (const char letter : body) {
    const auto code = static_cast<unsigned char>(letter);
    const bool is_special = letter == '\\' || letter == '%' || letter == '\'' || letter == '!' ||
                            (letter == '-' && format.empty());
    format += code < 0x20 || code >= 0x7f || is_special ? fmt::format("\\{:03o}", code)
                                                        : std::string(1, letter);
  }
  std::string spelled = "\"$(printf '" + format + "')\"";
  for (std::size_t place = body.size(); place < word.size(); ++place) {
    spelled += R"($'\n')";
  }
  return spelled;
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/@%";
  if (!word.empty() && lowercase(word).find_first_not_of(harmless) == std::string::npos) {
    return std::string(word);
  }
  if (printable(valid_characters(word)) != word || has_high_control(word)) {
    return spelled_in_octal(word);
  }
  std::string quoted = "'";
  for (const char letter : word) {
    quoted += letter == '\'' ? R"('\'')" : std::string(1, letter);
  }
  return quoted + "'";
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return result;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos;) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string valid_utf8(std::string_view text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string valid_characters(std::string_view text) {
  return replace_all(replace_all(valid_utf8(text), "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) {
    command += (command.empty() ? "" : " ") + shell_word(word);
  }
  return command;
}

}  // namespace gridpath
