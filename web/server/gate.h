#pragma once

#include <string>

namespace smemlab::server {

/// Whether only this machine can reach the address.
bool is_loopback(std::string_view host);

/// Where students reach the server through a proxy.
struct PublicUrl {
  std::string
      origin;  ///< as a browser sends it: "https://cuda.example.edu"; empty if there is no proxy
  std::string name;        ///< "cuda.example.edu"
  std::string path = "/";  ///< starts and ends with a slash

  /// Throws an `Error` that says what is wanted.
  static PublicUrl parse(const std::string& text);
};

/// Decides who may ask the server anything.
struct Gate {
  std::string host;     ///< that the server listens on
  std::string machine;  ///< this machine's name
  std::string token;    ///< empty if none is needed
  PublicUrl proxy;

  /// A foreign name in Host is a stranger's site that was pointed at this address, and a foreign
  /// Origin is a stranger's page in a student's browser. `origin` is empty if it was not sent.
  [[nodiscard]] bool knows(std::string_view host_header, std::string_view origin) const;

  [[nodiscard]] bool admits(std::string_view shown_token) const;
};

}  // namespace smemlab::server
