#include "gridpath/support/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace gridpath {
namespace {

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

/// U+0080 to U+009F.
bool has_high_control(std::string_view text) {
  return std::ranges::adjacent_find(text, [](unsigned char first, unsigned char second) {
           return first == 0xc2 && second < 0xa0;
         }) != text.end();
}

/// Not every `sh` knows `$'...'`, so that is left for the line ends that `$(...)` would drop.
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

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) {
    text.remove_prefix(1);
  }
  while (!text.empty() && is_blank(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') {
      letter = static_cast<char>(letter - 'A' + 'a');
    }
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) {
      return pieces;
    }
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size()))) {
    words.emplace_back(text.begin(), std::ranges::find_if(text, is_blank));
  }
  return words;
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      result += fmt::format("\\x{:02x}", code);
    } else {
      result += letter;
    }
  }
  return result;
}

std::string valid_utf8(std::string_view text) {
  using Json = nlohmann::json;
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string valid_characters(std::string_view text) {
  std::string valid = valid_utf8(text);
  for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
    for (std::size_t at = 0; (at = valid.find(banned, at)) != std::string::npos;) {
      valid.replace(at, banned.size(), "\uFFFD");
    }
  }
  return valid;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) {
    command += (command.empty() ? "" : " ") + shell_word(word);
  }
  return command;
}

}  // namespace gridpath
