#include "tests/clang/compiled/compilers.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "grading/work.h"
#include "runner/program.h"
#include "source/device_part.h"
#include "source/includes.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/clang/compiled/node_clang.h"
#include "tests/common/paths.h"
#include "toolchain/interface.h"

namespace smemlab::test {
namespace {

namespace fs = std::filesystem;

/// Clang's paths start with this, and the source map leads from it to the file's folder.
const std::string folder_alias = fmt::format("{}clang/", toolchain::alias_prefix);

void add_text(const fs::path& file, const model::Sources& sources, bool has_host_code,
              clang::DeviceCode& code, toolchain::SourceMap& map) {
  const std::string text = sources.edits.contains(file) ? sources.edits.at(file) : read_file(file);
  if (!map.texts.emplace(file, text).second) return;
  code.texts[folder_alias + file.lexically_relative(sources.files[0].parent_path()).string()] =
      has_host_code ? source::device_part(text) : text;
  for (const source::Include& include : source::find_includes(source::Tokens(text))) {
    const fs::path header = (file.parent_path() / include.name).lexically_normal();
    if (include.quoted && fs::exists(header)) add_text(header, sources, has_host_code, code, map);
  }
}

model::Trace run_with_clang(const model::Request& request) {
  const model::Sources& sources = request.device_code.value_or(request.sources);
  const fs::path& file = sources.files.at(0);
  clang::DeviceCode code{.file = folder_alias + file.filename().string(),
                         .defines = sources.defines,
                         .architecture = sources.architecture};
  toolchain::SourceMap map{.aliases = {{folder_alias, file.parent_path() / ""}}};
  add_text(file, sources, !request.device_code, code, map);

  runner::Program program{runner::build_host(request.sources, request, {})};
  const toolchain::Interface expected(read_file(program.host.units().at(0).debug_ptx));
  code.instances = expected.template_instances();
  std::string ptx = clang::compile(code, node_clang);
  if (const auto unmet = expected.fit({&ptx, 1}))
    throw model::CompileError(*unmet, {{.message = *unmet}});

  const TemporaryFolder folder;
  const toolchain::UnitFiles files = toolchain::unit_files(folder.path(), 0);
  write_file(files.debug_ptx, ptx);
  write_file(files.optimised_ptx, "");
  program.device = {{{toolchain::OpenFiles(folder.path())}}, map};
  return runner::run(program, request, {});
}

std::string type_name(const model::Program& program, model::Id type) {
  return type == model::no_id ? "void" : program.types[type].name;
}

std::string outputs_of(const model::Trace& trace) {
  std::string text = trace.outcome.standard_output + trace.outcome.standard_error;
  for (const model::Readback& readback : trace.readbacks) {
    text += fmt::format("{} {}\n", readback.name,
                        fingerprint(std::array{fmt::format("{}", readback.bytes)}));
  }
  for (const model::Problem& problem : trace.problems) text += problem.message + '\n';
  return text;
}

/// The findings and the kernels, as lines of text.
std::string account_of(const model::Trace& trace, bool with_words) {
  const model::Program& program = trace.program;
  std::string text = fmt::format("status {}\n", trace.outcome.exit_code);
  for (const model::Finding& finding : trace.findings) {
    text += fmt::format("{} ({}) at", name(finding.kind), name(finding.cause));
    for (const model::Location place : finding.locations) text += fmt::format(" {}", place.line);
    text += fmt::format(": {}\n", with_words ? finding.message : "");
  }
  if (!with_words) return text;
  for (const model::Problem& problem : trace.problems) {
    if (problem.kind != model::Problem::Kind::note)
      text += fmt::format("at {}: {}\n", problem.location.line, problem.message);
  }
  for (const model::Launch& launch : trace.launches) {
    const model::Kernel& kernel = program.kernels[launch.kernel];
    text += fmt::format("{} at {}:", kernel.name, kernel.declared.line);
    for (const model::Parameter& parameter : kernel.parameters)
      text += fmt::format(" {} {};", type_name(program, parameter.type), parameter.name);
    for (const model::Buffer& buffer : launch.buffers) {
      if (buffer.row_length != 0)
        text += fmt::format(" {} in rows of {};", buffer.name, buffer.row_length);
    }
    for (const model::Id id : kernel.arrays) {
      const model::SharedArray& array = program.arrays[id];
      text += fmt::format(" {} {} at {};", type_name(program, array.type), array.name,
                          array.declared.line);
    }
    text += '\n';
  }
  return text;
}

std::string description_of(const model::Program& program, const model::Variable& variable) {
  // `account_of` has a shared array's line. Here NVIDIA's is a guess from the text.
  const bool is_shared =
      std::ranges::count(program.arrays, variable.name, &model::SharedArray::name) != 0;
  return fmt::format("{} {} at {}", type_name(program, variable.type), variable.name,
                     is_shared ? 0 : variable.declared.line);
}

/// Each local variable with its function, and each pair of which the second is in a scope around
/// the first.
std::set<std::string> scopes_of(const model::Program& program) {
  std::set<std::string> facts;
  for (const model::Variable& inner : program.variables) {
    if (inner.scope == model::no_id) continue;
    const std::string description = description_of(program, inner);
    facts.insert(description + " in " + program.scopes[inner.scope].function);
    for (model::Id scope = inner.scope; scope != model::no_id;
         scope = program.scopes[scope].parent) {
      for (const model::Variable& outer : program.variables) {
        if (outer.scope == scope && outer.declared < inner.declared)
          facts.insert(description + " sees " + description_of(program, outer));
      }
    }
  }
  return facts;
}

}  // namespace

model::Trace run_with(Compiler compiler, model::Request request) {
  request.settings.engine = model::Engine::sim;
  request.settings.jobs = 1;
  return compiler == Compiler::nvidia ? runner::run(request) : run_with_clang(request);
}

model::Trace expect_agreement(const model::Request& request, Latitude latitude) {
  model::Trace ours = run_with(Compiler::clang, request);
  const model::Trace theirs = run_with(Compiler::nvidia, request);
  EXPECT_EQ(account_of(theirs, !latitude.words), account_of(ours, !latitude.words));
  if (!latitude.outputs) {
    EXPECT_EQ(outputs_of(theirs), outputs_of(ours));
  }
  // NVIDIA's debug info leaves out a variable that is never assigned.
  std::vector<std::string> missing;
  std::ranges::set_difference(scopes_of(theirs.program), scopes_of(ours.program),
                              std::back_inserter(missing));
  if (!latitude.words) {
    EXPECT_THAT(missing, testing::IsEmpty());
  }
  course::Values work = grading::work_of(ours);
  const course::Values their_work = grading::work_of(theirs);
  for (const auto& [name, count] : their_work) {
    if (std::abs(work[name] - count) <= std::llround(latitude.work * static_cast<double>(count)))
      work[name] = count;
  }
  EXPECT_EQ(their_work, work);
  return ours;
}

int architecture_in(const std::string& text) {
  constexpr std::string_view flag = "// flags: -arch=sm_";
  const std::size_t at = text.find(flag);
  return at == std::string::npos ? model::default_architecture
                                 : std::stoi(text.substr(at + flag.size()));
}

std::vector<fs::path> cuda_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const auto& entry : fs::directory_iterator(data(folder))) {
    if (entry.path().extension() == ".cu") files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

model::Request compute_request(const std::string& text) {
  const fs::path kernel = data("clang/programs/kernel.cu");
  return {.sources = {.files = {data("clang/programs/main.cu")}, .pre_includes = {kernel}},
          .device_code = model::Sources{.files = {kernel},
                                        .edits = {{kernel, text}},
                                        .architecture = architecture_in(text)},
          .may_rebuild_host = false};
}

std::string compute_kernel(std::string_view body) {
  return fmt::format(
      "__global__ void compute(const int* in, const float* reals, long long* out, double* results) "
      "{{\n  const int t = threadIdx.x;\n{}\n}}\n",
      body);
}

}  // namespace smemlab::test
