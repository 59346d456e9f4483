#include "tests/sim/conformance/suite.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <cstring>

#include "support/files.h"
#include "support/text.h"
#include "tests/sim/rig.h"

namespace smemlab::sim::conformance {
namespace {

constexpr std::size_t forms_per_kernel = 16;
constexpr std::size_t key_length = 12;
constexpr std::string_view file_header = "smemlab conformance 1\n";

/// One form's part of the device's memory.
struct Page {
  Column results;
  std::array<Column, 4> operands;
};

unsigned register_bits(const std::string& type) {
  const unsigned size = ptx::type_size(type == "nan" ? "f64" : type);
  return size == 0 ? 32 : std::max(16U, 8 * size);
}

std::string form_ptx(const Form& form) {
  std::string text = "{\n";
  for (std::size_t index = 0; index < form.types.size(); ++index) {
    const bool is_predicate = form.types[index] == "pred";
    const unsigned bits = register_bits(form.types[index]);
    text += is_predicate ? fmt::format(".reg .pred x{};\n", index)
                         : fmt::format(".reg .b{} x{};\n", bits, index);
    if (index == 0) continue;
    const std::size_t offset = index * sizeof(Column);
    text += is_predicate
                ? fmt::format("ld.global.b32 %t0, [%global+{}]; setp.ne.b32 x{}, %t0, 0;\n", offset,
                              index)
                : fmt::format("ld.global.b{} x{}, [%global+{}];\n", bits, index, offset);
  }
  std::string body = form.text;
  std::ranges::replace(body, '$', 'x');
  text += body + ";\nst.global.b64 [%global], 0;\n";
  text += form.types[0] == "pred"
              ? "@x0 st.global.b32 [%global], 1;\n"
              : fmt::format("st.global.b{} [%global], x0;\n", register_bits(form.types[0]));
  return text + fmt::format("add.s64 %global, %global, {};\n}}\n", sizeof(Page));
}

std::string kernel_ptx(std::size_t index, std::span<const Form> forms) {
  std::string text = fmt::format(R"(.visible .entry forms{}(.param .u64 pages) {{
.shared .align 8 .b8 shared_cells[{}];
.local .align 8 .b8 local_cell[8];
.reg .b64 %global, %shared, %local, %u<4>;
.reg .b32 %t<4>;
.reg .b16 %v<4>;
.reg .pred %q<4>;
ld.param.u64 %global, [pages];
cvta.to.global.u64 %global, %global;
mov.u64 %shared, shared_cells;
mov.u64 %local, local_cell;
mov.u32 %t0, %tid.x;
mad.wide.u32 %global, %t0, 8, %global;
mad.wide.u32 %shared, %t0, 8, %shared;
)",
                                 index, sizeof(Column));
  for (const Form& form : forms) text += form_ptx(form);
  return text + "ret;\n}\n";
}

}  // namespace

std::string key(const Form& form) {
  std::vector<std::string> parts = form.types;
  parts.push_back(form.text);
  return fingerprint(parts).substr(0, key_length);
}

std::string to_ptx(std::span<const Form> forms) {
  std::string text = ".version 8.0\n.target sm_90\n.address_size 64\n";
  for (std::size_t first = 0; first < forms.size(); first += forms_per_kernel) {
    text +=
        kernel_ptx(first, forms.subspan(first, std::min(forms_per_kernel, forms.size() - first)));
  }
  return text;
}

Results run(device::Device& device, std::span<const Form> forms) {
  std::vector<Page> pages;
  for (const Form& form : forms) pages.push_back({{}, operands(form)});
  Rig rig(device, link_ptx(to_ptx(forms), device.provenance().engine == "gpu"));
  const device::Address start = rig.upload(pages);
  for (std::size_t first = 0; first < forms.size(); first += forms_per_kernel) {
    const auto outcome = rig.launch(fmt::format("forms{}", first), {.block = {cases}},
                                    start + (first * sizeof(Page)));
    if (outcome.failure) throw Error(outcome.failure->problem.message);
  }
  pages = rig.download<Page>(start, pages.size());
  Results results;
  for (std::size_t index = 0; index < forms.size(); ++index) {
    results.emplace(key(forms[index]), pages[index].results);
  }
  return results;
}

void save(const Results& results, const std::filesystem::path& path) {
  std::string bytes(file_header);
  for (const auto& [name, column] : results) {
    bytes.append(name).append(reinterpret_cast<const char*>(column.data()), sizeof column);
  }
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 19));
  write_file(path, packed);
}

Results load(const std::filesystem::path& path) {
  const std::string packed = read_file(path);
  std::string bytes(ZSTD_getFrameContentSize(packed.data(), packed.size()), '\0');
  ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
  if (!bytes.starts_with(file_header)) throw Error(path.string() + " holds no results of format 1");
  Results results;
  constexpr std::size_t entry_size = key_length + sizeof(Column);
  for (std::size_t at = file_header.size(); at + entry_size <= bytes.size(); at += entry_size) {
    std::memcpy(results[bytes.substr(at, key_length)].data(), &bytes[at + key_length],
                sizeof(Column));
  }
  return results;
}

}  // namespace smemlab::sim::conformance
