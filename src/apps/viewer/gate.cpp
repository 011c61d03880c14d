#include "viewer/gate.hpp"

#include <fmt/format.h>

#include <random>
#include <string_view>

#include "files/text.hpp"

namespace gridpath::cli {
namespace {

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// Takes the same time however much of the secret is right.
bool starts_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) {
    return false;
  }
  int difference = 0;
  for (std::size_t place = 0; place < secret.size(); ++place) {
    difference |= text[place] ^ secret[place];
  }
  return difference == 0;
}

/// A body that comes in chunks, or compressed, could grow past its limit.
std::optional<HttpRefusal> refusal_of_body(const httplib::Request& request) {
  for (const char* header : {"Transfer-Encoding", "Content-Encoding", "Range"}) {
    if (request.has_header(header)) {
      return HttpRefusal{400, fmt::format("the header {} is not supported", header)};
    }
  }
  if (request.method == "GET") {
    return std::nullopt;
  }
  if (request.method != "POST") {
    return HttpRefusal{405, "only GET and POST are supported"};
  }
  const auto length = parse_number<std::size_t>(request.get_header_value("Content-Length"));
  if (!length) {
    return HttpRefusal{411, "a POST needs a Content-Length"};
  }
  if (*length > most_request_bytes) {
    return HttpRefusal{413, fmt::format("a request takes up to {} bytes", most_request_bytes)};
  }
  return std::nullopt;
}

}  // namespace

Gate::Gate(int port)
    // Browsers leave out the usual port.
    : host_(port == 80 ? loopback_address : fmt::format("{}:{}", loopback_address, port)),
      folder_(fmt::format("/{}/", random_token())) {}

std::optional<HttpRefusal> Gate::refusal(const httplib::Request& request) const {
  if (request.get_header_value("Host") != host_) {
    return HttpRefusal{403, fmt::format("the Host must be {}", host_)};
  }
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host_) {
    return HttpRefusal{403, "the Origin is not this server"};
  }
  if (!starts_with_secret(request.path, folder_)) {
    return HttpRefusal{403, "the token is wrong; use the whole address that gridpath view printed"};
  }
  return refusal_of_body(request);
}

}  // namespace gridpath::cli
