#include "viewer/server.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <utility>

#include "files/text.hpp"

namespace gridpath::cli {
namespace {

constexpr const char* loopback_address = "127.0.0.1";
constexpr std::size_t most_request_bytes = std::size_t{4} << 20;

struct HttpRefusal {
  int status;
  std::string reason;
};

/// This admits only requests from the page that this server gave out. Any web site can make a
/// browser send requests to this machine, and can point its own host name at it.
class AccessCheck {
 public:
  explicit AccessCheck(int port);

  /// Returns the page's URL, which includes the secret token.
  [[nodiscard]] std::string address() const { return "http://" + host_ + folder_; }
  /// Returns "/TOKEN/", with which every served path starts.
  [[nodiscard]] const std::string& folder() const { return folder_; }

  /// Returns why a request is refused, if it is. Only its headers are read, and never its body.
  [[nodiscard]] std::optional<HttpRefusal> refusal(const httplib::Request& request) const;

 private:
  std::string host_;
  std::string folder_;
};

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// True if `text` starts with `secret`. The time taken does not reveal how much of it matches.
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

/// Returns why a request's method or body is refused, if it is. Chunked and compressed bodies are
/// refused because they could grow past the size limit.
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

AccessCheck::AccessCheck(int port)
    // Browsers omit port 80 from the Host header.
    : host_(port == 80 ? loopback_address : fmt::format("{}:{}", loopback_address, port)),
      folder_(fmt::format("/{}/", random_token())) {}

std::optional<HttpRefusal> AccessCheck::refusal(const httplib::Request& request) const {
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

void send_refusal(httplib::Response& response, const HttpRefusal& refusal) {
  response.status = refusal.status;
  response.set_content(refusal.reason, "text/plain; charset=utf-8");
}

/// Sends `text` through a content provider, which httplib does not compress. Compressing would take
/// far longer than the search did.
void send_uncompressed(httplib::Response& response, std::string text, const char* type) {
  const auto body = std::make_shared<std::string>(std::move(text));
  response.set_content_provider(
      body->size(), type, [body](std::size_t first, std::size_t count, httplib::DataSink& to) {
        return to.write(body->data() + first, count);
      });
}

/// Returns a handler that responds with `answer(request body)`, or with an HTTP error if it throws.
httplib::Server::Handler responding(const char* type,
                                    std::function<std::string(const std::string&)> answer) {
  return [type, answer = std::move(answer)](const httplib::Request& request,
                                            httplib::Response& response) {
    try {
      send_uncompressed(response, answer(request.body), type);
    } catch (const Error& error) {
      send_refusal(response, {error.kind() == ErrorKind::cancelled ? 409 : 400, error.what()});
    } catch (const std::bad_alloc&) {
      send_refusal(response, {500, "out of memory"});
    }
  };
}

void add_routes(httplib::Server& server, const std::string& folder, const std::string& page,
                TabManager& tabs) {
  constexpr const char* json = "application/json";
  using Body = const std::string&;
  server.Get(folder, responding("text/html; charset=utf-8", [&](Body) { return page; }));
  server.Post(folder + "answer",
              responding(json, [&](Body body) { return to_line(tabs.answer(body)); }));
  server.Post(folder + "progress", responding(json, [&](Body body) {
                return to_line(tabs.progress_of(read_tab_name(body)));
              }));
  server.Post(folder + "cancel", responding(json, [&](Body body) {
                tabs.cancel(read_tab_name(body));
                return "{}";
              }));
}

void configure_server(httplib::Server& server) {
  // The default socket options of httplib would let another program share the port.
  server.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  server.set_tcp_nodelay(true);
  // The unread body of a refused request must not be taken for the next one.
  server.set_keep_alive_max_count(1);
  server.set_payload_max_length(most_request_bytes);
  // A browser may write the referrer into a download's attributes, so it must not hold the token.
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Referrer-Policy", "strict-origin"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"X-Frame-Options", "DENY"}});
}

int bind_loopback(httplib::Server& server, int port) {
  const int bound = port == 0 ? server.bind_to_any_port(loopback_address) : port;
  if (bound < 0 || (port != 0 && !server.bind_to_port(loopback_address, port))) {
    throw Error(fmt::format("cannot listen on port {} of {}; it is taken or not allowed, so choose "
                            "another --port",
                            port, loopback_address),
                ErrorKind::system);
  }
  return bound;
}

}  // namespace

void serve_viewer(const std::string& page, TabManager& tabs, int port,
                  const std::function<void(const std::string&)>& on_ready) {
  httplib::Server server;
  configure_server(server);
  const AccessCheck access_check(bind_loopback(server, port));
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::optional<HttpRefusal> refusal = access_check.refusal(request);
    if (!refusal) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    send_refusal(response, *refusal);
    return httplib::Server::HandlerResponse::Handled;
  });
  add_routes(server, access_check.folder(), page, tabs);
  on_ready(access_check.address());
  if (!server.listen_after_bind()) {
    throw Error("the server can take no more connections", ErrorKind::system);
  }
}

}  // namespace gridpath::cli
