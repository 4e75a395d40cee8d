#pragma once

#include "builders/shader/log.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace assetninja::shader {

using Spirv = std::vector<uint32_t>;

constexpr size_t spirv_header_size = 5;

/// What one run of a compiler has given. It has no code if there are errors.
struct Compiled {
    Spirv code;
    Spirv declared; ///< This still has every name, and every resource that is declared.
    Diagnostics diagnostics;
};

/// One instruction in a module. Its first word has its length and its opcode.
struct Instruction {
    std::span<uint32_t> words;

    uint32_t opcode() const { return words[0] & 0xFFFFU; }

    /// Throws if the instruction is too short.
    uint32_t& operator[](size_t index) const;

    /// Returns the string that starts at this word.
    std::string text(size_t index) const;
};

/// Returns the instructions that come before the functions. Throws unless the words are a SPIR-V module.
std::vector<Instruction> declarations_of(Spirv& spirv);

} // namespace assetninja::shader
