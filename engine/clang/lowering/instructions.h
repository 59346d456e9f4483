#pragma once

#include <string>
#include <vector>

#include "clang/lowering/frame.h"

/// The lowering of each family of instructions. Those that have a result define it in the frame.
namespace smemlab::clang {

// memory.cpp
void add_allocation(Frame& frame, const ir::Instruction& allocation);
void add_element_address(Frame& frame, const ir::Instruction& instruction);
void add_load(Frame& frame, const ir::Instruction& load);
void add_store(Frame& frame, const ir::Instruction& store);
/// `modifiers` is "", ".volatile" or ".param".
std::vector<Held> load_leaves(Frame& frame, const ir::Type& type, const Held& from,
                              std::string_view modifiers = "");
void store_leaves(Frame& frame, const ir::Type& type, const std::vector<Held>& leaves,
                  const Held& to, std::string_view modifiers = "");

// copies.cpp: calls of `llvm.memcpy` and `llvm.memset`
void add_copy(Frame& frame, const ir::Instruction& call);
void add_fill(Frame& frame, const ir::Instruction& call);

// calls.cpp
/// ".func (.param .b32 func_retval0) f(.param .b64 f_param_0)"
std::string signature_of(const ir::Function& function, const Unit& unit);
void receive_parameters(Frame& frame, const ir::Function& function);
void add_call(Frame& frame, const ir::Instruction& call);
void add_return(Frame& frame, const ir::Instruction& instruction);

// assembly.cpp
void add_assembly(Frame& frame, const ir::Instruction& call);

}  // namespace smemlab::clang
