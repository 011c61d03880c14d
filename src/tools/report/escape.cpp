#include "report/escape.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>

#include "files/text.hpp"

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

/// True if `text` starts like a spreadsheet's formula, after any number of apostrophes.
bool needs_formula_guard(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos && first == text.find_first_of("=+-@\t\r");
}

/// Spells Greek letters and symbols in TeX, as pdfLaTeX needs, and stops "--" becoming one dash.
std::string with_tex_spellings(std::string text) {
  constexpr std::string_view spellings =
      R"(α $\alpha$ β $\beta$ γ $\gamma$ δ $\delta$ ε $\varepsilon$ ζ $\zeta$ η $\eta$ θ $\theta$ )"
      R"(ι $\iota$ κ $\kappa$ λ $\lambda$ μ $\mu$ ν $\nu$ ξ $\xi$ π $\pi$ ρ $\rho$ σ $\sigma$ )"
      R"(τ $\tau$ υ $\upsilon$ φ $\varphi$ χ $\chi$ ψ $\psi$ ω $\omega$ Γ $\Gamma$ Δ $\Delta$ )"
      R"(Θ $\Theta$ Λ $\Lambda$ Ξ $\Xi$ Π $\Pi$ Σ $\Sigma$ Φ $\Phi$ Ψ $\Psi$ Ω $\Omega$ )"
      R"(Υ $\Upsilon$ ϵ $\epsilon$ ϑ $\vartheta$ ϰ $\kappa$ ϖ $\varpi$ ϱ $\varrho$ ς $\varsigma$ )"
      R"(ϕ $\phi$ ≤ $\leq$ ≥ $\geq$ ≈ $\approx$ ∞ $\infty$ − $-$ -- -{}- )"
      // These Greek letters look like Latin ones, so TeX has no names for them.
      "ο o Α A Β B Ε E Ζ Z Η H Ι I Κ K Μ M Ν N Ο O Ρ P Τ T Χ X";
  const std::vector<std::string_view> words = split_words(spellings);
  for (std::size_t word = 0; word < words.size(); word += 2) {
    text = replace_all(std::move(text), words[word], words[word + 1]);
  }
  return text;
}

}  // namespace

std::string csv_text(std::string_view text) {
  std::string field(text);
  if (needs_formula_guard(text)) {
    field.insert(0, 1, '\'');
  }
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos && trim(field) == field) {
    return field;
  }
  std::string quoted(csv_write(nullptr, 0, field.data(), field.size()), '\0');
  csv_write(quoted.data(), quoted.size(), field.data(), field.size());
  return quoted;
}

std::string_view without_formula_guard(std::string_view field) {
  return field.substr(field.starts_with('\'') && needs_formula_guard(field) ? 1 : 0);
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
  // [ and * go in braces, or the \\ that ends the previous row would read them as its argument.
  return with_tex_spellings(replace_letters(text, {{'\\', "\\textbackslash{}"},
                                                   {'"', "\\texttt{\\char34}"},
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
                                                   {'*', "{*}"}}));
}

std::string xml_text(std::string_view text) {
  return replace_letters(
      valid_characters(text),
      {{'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}});
}

}  // namespace gridpath
