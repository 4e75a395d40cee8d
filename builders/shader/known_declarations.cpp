#include "builders/shader/known_declarations.hpp"

#include <spirv_cross/spirv.hpp>

#include <algorithm>
#include <array>
#include <set>

namespace assetninja::shader {
namespace {

/// An instruction that defines an id, with the ids that it rests on.
struct Definition {
    uint32_t id = 0;
    std::vector<uint32_t> uses;
};

std::optional<Definition> read_definition(const Instruction& instruction) {
    const auto words_from = [&](size_t first) {
        const auto rest = instruction.words.subspan(std::min(first, instruction.words.size()));
        return std::vector(rest.begin(), rest.end());
    };
    switch (instruction.opcode()) {
    case spv::OpTypeVoid:
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypeSampler:
    case spv::OpTypeAccelerationStructureKHR:
    case spv::OpTypeForwardPointer:
        return Definition{instruction[1]};
    case spv::OpTypeFloat: // A further word would give an encoding, such as bfloat16.
        return instruction.words.size() == 3 ? std::optional(Definition{instruction[1]}) : std::nullopt;
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
    case spv::OpTypeImage:
    case spv::OpTypeSampledImage:
    case spv::OpTypeRuntimeArray:
        return Definition{instruction[1], {instruction[2]}};
    case spv::OpTypeArray:
    case spv::OpTypeStruct:
        return Definition{instruction[1], words_from(2)};
    case spv::OpTypePointer:
        return Definition{instruction[1], {instruction[3]}};
    case spv::OpConstantTrue:
    case spv::OpConstantFalse:
    case spv::OpConstant:
    case spv::OpConstantNull:
    case spv::OpSpecConstantTrue:
    case spv::OpSpecConstantFalse:
    case spv::OpSpecConstant:
    case spv::OpSpecConstantOp:
    case spv::OpVariable:
        return Definition{instruction[2], {instruction[1]}};
    case spv::OpConstantComposite:
    case spv::OpSpecConstantComposite: {
        Definition definition{instruction[2], words_from(3)};
        definition.uses.push_back(instruction[1]);
        return definition;
    }
    default:
        return std::nullopt;
    }
}

bool describes_interface(uint32_t opcode) {
    return opcode == spv::OpEntryPoint || opcode == spv::OpExecutionMode || opcode == spv::OpExecutionModeId ||
           opcode == spv::OpName || opcode == spv::OpMemberName || opcode == spv::OpDecorate ||
           opcode == spv::OpMemberDecorate || opcode == spv::OpSource;
}

bool is_interface_variable(const Instruction& instruction) {
    constexpr std::array classes{spv::StorageClassUniformConstant, spv::StorageClassInput,
                                 spv::StorageClassUniform,         spv::StorageClassOutput,
                                 spv::StorageClassPushConstant,    spv::StorageClassStorageBuffer};
    return instruction.opcode() == spv::OpVariable && std::ranges::count(classes, instruction[3]) > 0;
}

} // namespace

Spirv known_declarations(Spirv& spirv) {
    const std::vector<Instruction> instructions = declarations_of(spirv);
    Spirv kept(spirv.begin(), spirv.begin() + spirv_header_size);
    std::set<uint32_t> known;
    for (const Instruction& instruction : instructions) {
        const auto definition = read_definition(instruction);
        if (definition && std::ranges::all_of(definition->uses, [&](uint32_t id) { return known.contains(id); })) {
            known.insert(definition->id);
        } else if (is_interface_variable(instruction)) {
            throw Error("a resource of this shader has a type that is too new to be reflected" +
                        note(R"(give it the setting "reflection": false)"));
        } else if (!describes_interface(instruction.opcode())) {
            continue;
        }
        kept.insert(kept.end(), instruction.words.begin(), instruction.words.end());
    }
    return kept;
}

} // namespace assetninja::shader
