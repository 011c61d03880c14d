#include "viewer/server.hpp"

#include <fmt/format.h>
#include <httplib.h>
#include <sys/socket.h>

#include <memory>
#include <utility>

#include "viewer/gate.hpp"

namespace gridpath::cli {
namespace {

void send_refusal(httplib::Response& response, const HttpRefusal& refusal) {
  response.status = refusal.status;
  response.set_content(refusal.reason, "text/plain; charset=utf-8");
}

/// Through a provider, since the library would spend far longer compressing a plain body than the
/// search took.
void send_uncompressed(httplib::Response& response, std::string text, const char* type) {
  const auto body = std::make_shared<std::string>(std::move(text));
  response.set_content_provider(
      body->size(), type, [body](std::size_t first, std::size_t count, httplib::DataSink& to) {
        return to.write(body->data() + first, count);
      });
}

/// `answer` turns the body of a request into that of the response.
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
                Workbench& bench) {
  constexpr const char* json = "application/json";
  using Body = const std::string&;
  server.Get(folder, responding("text/html; charset=utf-8", [&](Body) { return page; }));
  server.Post(folder + "answer",
              responding(json, [&](Body body) { return to_line(bench.answer(body)); }));
  server.Post(folder + "progress", responding(json, [&](Body body) {
                return to_line(bench.progress_of(read_tab_name(body)));
              }));
  server.Post(folder + "cancel", responding(json, [&](Body body) {
                bench.cancel(read_tab_name(body));
                return "{}";
              }));
}

void set_manners(httplib::Server& server) {
  // The library's own options would let another program share the port.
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

void serve_viewer(const std::string& page, Workbench& workbench, int port,
                  const std::function<void(const std::string&)>& on_ready) {
  httplib::Server server;
  set_manners(server);
  const Gate gate(bind_loopback(server, port));
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    const std::optional<HttpRefusal> refusal = gate.refusal(request);
    if (!refusal) {
      return httplib::Server::HandlerResponse::Unhandled;
    }
    send_refusal(response, *refusal);
    return httplib::Server::HandlerResponse::Handled;
  });
  add_routes(server, gate.folder(), page, workbench);
  on_ready(gate.address());
  if (!server.listen_after_bind()) {
    throw Error("the server can take no more connections", ErrorKind::system);
  }
}

}  // namespace gridpath::cli
