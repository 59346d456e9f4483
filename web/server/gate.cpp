#include "server/gate.h"

#include <openssl/crypto.h>

#include <regex>

#include "support/error.h"
#include "support/text.h"

namespace smemlab::server {

bool is_loopback(std::string_view host) {
  return host == "127.0.0.1" || host == "localhost" || host == "::1";
}

PublicUrl PublicUrl::parse(const std::string& text) {
  static const std::regex url(R"((https?)://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?((?:/[\w.~%-]+)*)/?)",
                              std::regex::icase);
  std::smatch match;
  if (text.size() > 500 || !std::regex_match(text, match, url))
    throw Error(
        "--public-url takes the address that students open, such as https://cuda.example.edu/lab");
  const std::string scheme = lower_case(match.str(1));
  const std::string name = lower_case(match.str(2));
  const bool has_usual_port = match[3] == (scheme == "https" ? ":443" : ":80");
  return {scheme + "://" + name + (has_usual_port ? "" : match.str(3)), name, match.str(4) + "/"};
}

bool Gate::knows(std::string_view host_header, std::string_view origin) const {
  const std::string authority = lower_case(host_header);
  if (!origin.empty() && lower_case(origin) != proxy.origin &&
      lower_case(origin) != "http://" + authority && lower_case(origin) != "https://" + authority)
    return false;
  const bool bracketed = authority.starts_with('[');
  const std::string name = bracketed ? authority.substr(1, authority.find(']') - 1)
                                     : authority.substr(0, authority.find(':'));
  if (is_loopback(name) || (!name.empty() && (bracketed ? "[" + name + "]" : name) == proxy.name))
    return true;
  if (name.empty() || is_loopback(host)) return false;
  const bool is_address = bracketed || name.find_first_not_of("0123456789.") == std::string::npos;
  return is_address || name == lower_case(host) || name == lower_case(machine);
}

bool Gate::admits(std::string_view shown_token) const {
  return token.empty() || (shown_token.size() == token.size() &&
                           CRYPTO_memcmp(shown_token.data(), token.data(), token.size()) == 0);
}

}  // namespace smemlab::server
