// What the engine names, and has no library or tool for in a browser.

#include "model/compression.h"
#include "ptx/debug/entries.h"
#include "support/error.h"
#include "toolchain/assemble.h"

namespace smemlab {

std::string model::decompress(std::string_view /*packed*/) {
  throw Error("a browser has no recordings");
}

std::vector<ptx::Entry> ptx::read_dwarf_entries(const Module& /*module*/) {
  throw Error("a browser can't read DWARF");
}

std::map<std::string, toolchain::Resources> toolchain::measure_resources(
    const Toolkit& /*toolkit*/, const std::string& /*ptx*/, int /*capability*/,
    const std::filesystem::path& /*helpers*/, const std::vector<std::string>& /*options*/) {
  throw Error("a browser has no `ptxas`");
}

}  // namespace smemlab
