#include "builders/shader/spirv.hpp"

#include <spirv_cross/spirv.hpp>

namespace assetninja::shader {
namespace {

[[noreturn]] void refuse() {
    throw Error("what the compiler has written is not SPIR-V");
}

} // namespace

uint32_t& Instruction::operator[](size_t index) const {
    if (index >= words.size()) {
        refuse();
    }
    return words[index];
}

std::string Instruction::text(size_t index) const {
    const std::string_view bytes(reinterpret_cast<const char*>(&(*this)[index]), words.subspan(index).size_bytes());
    return std::string(bytes.substr(0, bytes.find('\0')));
}

std::vector<Instruction> declarations_of(Spirv& spirv) {
    if (spirv.size() < spirv_header_size || spirv[0] != spv::MagicNumber) {
        refuse();
    }
    std::vector<Instruction> instructions;
    for (std::span rest = std::span(spirv).subspan(spirv_header_size); !rest.empty();) {
        const size_t length = rest[0] >> spv::WordCountShift;
        if (length == 0 || length > rest.size()) {
            refuse();
        }
        const Instruction instruction{rest.first(length)};
        if (instruction.opcode() == spv::OpFunction) {
            break;
        }
        instructions.push_back(instruction);
        rest = rest.subspan(length);
    }
    return instructions;
}

} // namespace assetninja::shader
