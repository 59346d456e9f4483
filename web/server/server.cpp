#include "server/server.h"

// A whole class may connect within one second.
#define CPPHTTPLIB_LISTEN_BACKLOG 1024
#include <fmt/format.h>
#include <httplib.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <random>

#include "server/gate.h"
#include "server/turns.h"
#include "support/files.h"
#include "support/folders.h"

namespace smemlab::server {
namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t most_request_bytes = std::size_t{1} << 20;
/// Beyond those that work or wait: these send pages, and refusals.
constexpr unsigned spare_threads = 128;

void refuse(Response& response, int status, const std::string& why) {
  response.status = status;
  response.set_content(why, "text/plain; charset=utf-8");
}

Gate gate_for(const Listening& listening) {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  Gate gate{listening.host, name.data(), listening.token};
  if (!listening.public_url.empty()) gate.proxy = PublicUrl::parse(listening.public_url);
  if (gate.token.empty() && (!is_loopback(gate.host) || !listening.public_url.empty())) {
    std::random_device random;
    gate.token = fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
  }
  return gate;
}

/// A browser sends a cookie to every port of a machine, so each server has a name of its own.
std::string cookie_start(const Request& request) {
  return fmt::format("smemlab-token-{}=", request.local_port);
}

std::string token_in_cookie(const Request& request) {
  const std::string cookie_name = cookie_start(request);
  const std::string cookies = "; " + request.get_header_value("Cookie");
  const std::size_t at = cookies.find(fmt::format("; {}", cookie_name));
  if (at == std::string::npos) return {};
  const std::string rest = cookies.substr(at + 2 + cookie_name.size());
  return rest.substr(0, rest.find(';'));
}

/// False if the response is complete.
bool passes(const Gate& gate, const Request& request, Response& response) {
  if (!gate.knows(request.get_header_value("Host"), request.get_header_value("Origin"))) {
    refuse(response, httplib::Forbidden_403,
           "This server does not answer to that name, or to another site's page.");
  } else if (!gate.token.empty() && gate.admits(request.get_param_value("token"))) {
    response.set_header(
        "Set-Cookie",
        fmt::format("{}{}; Path={}; HttpOnly; SameSite=Lax{}", cookie_start(request), gate.token,
                    gate.proxy.path, gate.proxy.origin.starts_with("https") ? "; Secure" : ""));
    return true;
  } else if (!gate.admits(token_in_cookie(request))) {
    refuse(response, httplib::Forbidden_403,
           "Open the link that the server printed: it has a token in it. Your code is still in "
           "this browser.");
  } else {
    return true;
  }
  return false;
}

void explain_failure(const Request& /*request*/, Response& response,
                     const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const NotDone& cause) {
    refuse(response, httplib::ServiceUnavailable_503, cause.what());
  } catch (const Error& cause) {
    refuse(response, httplib::BadRequest_400, cause.what());
  } catch (const nlohmann::json::exception& cause) {
    refuse(response, httplib::BadRequest_400, cause.what());
  } catch (const std::exception& cause) {
    refuse(response, httplib::InternalServerError_500, cause.what());
  }
}

/// Asks for a stop once the server ends, or nobody waits for the answer any more.
class RequestWatch {
 public:
  RequestWatch(const Request& request, const std::stop_token& server)
      : watcher_([this, &request, server](const std::stop_token& done) {
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any pause;
          while (!done.stop_requested() && !server.stop_requested() &&
                 !request.is_connection_closed())
            pause.wait_for(lock, done, std::chrono::milliseconds(50), [] { return false; });
          source_.request_stop();
        }) {}

  [[nodiscard]] std::stop_token stop() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::jthread watcher_;
};

void add_routes(httplib::Server& http, Classroom& classroom, Turns& turns,
                const std::string& editor, const std::stop_token& stop) {
  http.Get("/editor.js", [&editor](const Request&, Response& response) {
    response.set_content(editor, "text/javascript");
  });
  http.Get("/([^/]*)", [&classroom](const Request& request, Response& response) {
    const std::string* page =
        classroom.page(request.path == "/" ? "index.html" : request.path.substr(1));
    if (page == nullptr) return refuse(response, httplib::NotFound_404, "There is no such page.");
    response.set_content(*page, "text/html; charset=utf-8");
  });
  for (const auto& [path, action] :
       {std::pair("/run", &Classroom::run), std::pair("/check", &Classroom::check)}) {
    http.Post(path, [&classroom, &turns, action, stop](const Request& request, Response& response) {
      const auto work = [&] {
        if (request.is_connection_closed()) throw Cancelled();
        const RequestWatch watch(request, stop);
        response.set_content((classroom.*action)(request.body, watch.stop()), "application/json");
      };
      if (turns.take(work)) return;
      response.set_header("Retry-After", "5");
      refuse(response, httplib::TooManyRequests_429,
             "The server is busy. Try again in a few seconds.");
    });
  }
}

}  // namespace

void serve(Classroom& classroom, const Listening& listening,
           const std::function<void(const std::string&)>& announce, const std::stop_token& stop) {
  const Gate gate = gate_for(listening);
  const std::string editor = read_file(share_folder() / "web" / "site" / "editor.js");
  Turns turns(listening.working, listening.waiting);

  httplib::Server http;
  http.new_task_queue = [&] {
    return new httplib::ThreadPool(listening.working + listening.waiting + spare_threads);
  };
  http.set_keep_alive_max_count(1);  // an idle connection would hold a thread
  http.set_keep_alive_timeout(2);
  http.set_payload_max_length(most_request_bytes);
  // The default would let a second server share the port.
  http.set_socket_options(
      [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  http.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data:; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Referrer-Policy", "same-origin"},
       {"Cache-Control", "no-cache"}});
  http.set_pre_routing_handler([&](const Request& request, Response& response) {
    using Handled = httplib::Server::HandlerResponse;
    return passes(gate, request, response) ? Handled::Unhandled : Handled::Handled;
  });
  http.set_exception_handler(explain_failure);
  add_routes(http, classroom, turns, editor, stop);

  const int port = listening.port == 0                            ? http.bind_to_any_port(gate.host)
                   : http.bind_to_port(gate.host, listening.port) ? listening.port
                                                                  : -1;
  if (port < 0) {
    throw Error(fmt::format(
        "cannot listen on port {} of {}: is it in use, or not this machine's? Try another --port",
        listening.port, gate.host));
  }
  const std::string name = gate.host == "0.0.0.0" || gate.host == "::" ? gate.machine
                           : gate.host.find(':') != std::string::npos  ? "[" + gate.host + "]"
                                                                       : gate.host;
  const std::jthread listener([&] { http.listen_after_bind(); });
  http.wait_until_ready();
  announce(fmt::format(
      "{}{}{}{}",
      gate.proxy.origin.empty() ? fmt::format("http://{}:{}", name, port) : gate.proxy.origin,
      gate.proxy.path, gate.token.empty() ? "" : "?token=", gate.token));
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
  http.stop();
}

}  // namespace smemlab::server
