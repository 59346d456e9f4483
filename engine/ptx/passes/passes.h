#pragma once

#include <vector>

#include "ptx/debug/declarations.h"
#include "ptx/debug/sources.h"
#include "ptx/link.h"
#include "source/lexer.h"

/// The steps of `link`, in their order.
namespace smemlab::ptx {

/// Joins the accesses of a debug build that are one wider access to shared memory in `optimised`.
void fuse_vectors(Module& module, Module optimised, Sources& sources);
/// Without an optimised build: joins those whose address is aligned by its arithmetic, as the
/// optimiser would.
void fuse_aligned(Module& module, const FileTable& files);

/// Sets each instruction's `site`, `call` and `variables`.
void assign_sites(Module& module, const Declarations& declarations, const FileTable& files,
                  model::Program& program);

/// Makes `image.module` of the units' modules, and fills `image.renamed`.
void merge_units(std::vector<Module> modules, Image& image);

/// Gives kernels that declare an `extern __shared__` array of one name a symbol each, so that each
/// can have its own declaration.
void split_dynamic_arrays(Image& image, Declarations& declarations, const Sources& sources);

/// Has the code read `grid_workspace` in place of the driver's registers.
void redirect_grid_workspace(Module& module);

/// Sets each shared variable's `array` and each instruction's `origin`, and adds the kernels.
/// All of those variables and kernels must be among `declarations`.
void assign_arrays(Image& image, const Declarations& declarations);

/// Sets `Site::result` of the user's calls, and of accesses that threads may wait on.
void note_results(Image& image);

// The next three need a debug build.

/// Gives `Operation::keep_bits` to the loads that only serve to set a bit-field.
void note_bit_fields(Image& image);
/// Adds a `bad_subscript` mark, under a test, before each access to a declared array that the
/// source subscripts with all its dimensions.
void mark_subscripts(Image& image, const Declarations& declarations,
                     std::span<const source::Tokens> tokens);
/// Adds a `bypass` mark wherever a thread can get beyond a barrier without meeting at it.
void mark_bypasses(Image& image);

/// Moves the `__managed__` variables to `Image::managed`, and has the code fetch their addresses.
void redirect_managed(Image& image);

}  // namespace smemlab::ptx
