#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/engines.h"
#include "cli/terminal.h"
#include "pages/edition.h"
#include "support/parallel.h"
#include "support/platform.h"

#ifdef SMEMLAB_ENGINES
#include "process/confinement.h"
#include "server/gate.h"
#include "server/server.h"
#endif

namespace smemlab::cli {

int serve([[maybe_unused]] const Options& options) {
  if (const runs::Machine machine = live_runs().machine(0); !machine.compiles())
    throw Error(machine.needs_toolkit("Serving") +
                " `smemlab export --all -o DIR` writes the course without the editor.");
#ifdef SMEMLAB_ENGINES
  web::insist_on_pages();
  describe_nvrtc();
  if ((!server::is_loopback(options.host) || !options.public_url.empty()) &&
      !process::can_limit_files()) {
    throw Error(
        "this system can't keep students' code away from your files, so smemlab listens only on "
        "127.0.0.1, and behind no proxy. "
        "That needs Linux 5.13 or later with Landlock turned on");
  }
  const std::string token = platform::variable("SMEMLAB_TOKEN");
  if (!token.empty() && (token.size() < 16 || !std::ranges::all_of(token, [](unsigned char byte) {
                           return std::isalnum(byte) != 0;
                         })))
    throw Error("SMEMLAB_TOKEN must be at least 16 letters and digits");

  const TerminalJob terminal;
  server::Classroom classroom(live_runs(), course::load_catalogue(options.packs), options.settings,
                              options.solutions, terminal.job());
  server::serve(
      classroom,
      {options.host, options.port, token, thread_count(options.settings.jobs), options.queue,
       options.public_url},
      [](const std::string& link) {
        fmt::print("{}\n", link);
        std::fflush(stdout);
        fmt::print(stderr, "Open that link in a browser. Ctrl+C stops the server.\n");
      },
      terminal.job().stop);
#endif
  return status_success;
}

}  // namespace smemlab::cli
