#pragma once

#include <httplib.h>

#include <cstddef>
#include <optional>
#include <string>

namespace gridpath::cli {

inline constexpr const char* loopback_address = "127.0.0.1";
inline constexpr std::size_t most_request_bytes = std::size_t{4} << 20;

struct HttpRefusal {
  int status;
  std::string reason;
};

/// Lets in only the page that this server gave out. Any web site can have a browser send requests
/// to this machine, and can point a name of its own at it.
class Gate {
 public:
  explicit Gate(int port);

  /// With the secret token.
  [[nodiscard]] std::string address() const { return "http://" + host_ + folder_; }
  /// The start of every path that is served.
  [[nodiscard]] const std::string& folder() const { return folder_; }

  /// Goes by the head alone, so no body is read for a stranger.
  [[nodiscard]] std::optional<HttpRefusal> refusal(const httplib::Request& request) const;

 private:
  std::string host_;
  std::string folder_;
};

}  // namespace gridpath::cli
