#include "builders/shader/hlsl/interface.hpp"

#include <glslang/MachineIndependent/localintermediate.h>

#include <algorithm>

namespace assetninja::shader::hlsl {
namespace {

using glslang::TIntermSymbol;
using glslang::TIntermTyped;
using glslang::TQualifier;
using glslang::TType;

using Symbols = std::vector<TIntermSymbol*>;

constexpr std::string_view counter_suffix = "@count";

std::string to_string(const glslang::TString& text) {
    return {text.begin(), text.end()};
}

/// Returns the node that lists all global variables in the order of their declarations, or null if there are none.
glslang::TIntermAggregate* find_globals(const glslang::TIntermediate& tree) {
    auto* root = tree.getTreeRoot() != nullptr ? tree.getTreeRoot()->getAsAggregate() : nullptr;
    auto* last =
        root != nullptr && !root->getSequence().empty() ? root->getSequence().back()->getAsAggregate() : nullptr;
    return last != nullptr && last->getOp() == glslang::EOpLinkerObjects ? last : nullptr;
}

Symbols list_globals(const glslang::TIntermediate& tree) {
    Symbols symbols;
    if (glslang::TIntermAggregate* globals = find_globals(tree)) {
        for (TIntermNode* node : globals->getSequence()) {
            symbols.push_back(node->getAsSymbolNode());
        }
    }
    return symbols;
}

/// Returns the name that the SPIR-V will have for it. A cbuffer has only its type's.
std::string name_of(const TIntermSymbol& symbol) {
    return to_string(glslang::IsAnonymous(symbol.getName()) ? symbol.getType().getTypeName() : symbol.getName());
}

void add_offsets(const TType& type, const std::string& path, DeclaredOffsets& offsets) {
    for (size_t i = 0; type.isStruct() && i < type.getStruct()->size(); ++i) {
        const TType& member = *(*type.getStruct())[i].type;
        if (member.getQualifier().hasOffset()) {
            offsets[member_path(path, i)] = member.getQualifier().layoutOffset;
        }
        add_offsets(member, member_path(path, i), offsets);
    }
}

/// Makes `variable` a block with the members and the place that its twin has.
void merge_twin(const TIntermSymbol& twin, TIntermSymbol& variable, bool is_push_constant) {
    TQualifier qualifier = twin.getQualifier();
    if (is_push_constant) {
        qualifier.setBlockStorage(glslang::EbsPushConstant);
        qualifier.layoutPacking = glslang::ElpStd430;
    }
    // A list of its own makes it a type of its own in the SPIR-V. glslang's pool frees it.
    auto* members = new glslang::TTypeList(*twin.getType().getStruct()->front().type->getStruct());
    TType block(members, variable.getName(), qualifier); // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks)
    block.transferArraySizes(variable.getWritableType().getArraySizes());
    variable.setType(block);
}

/// Returns the variables that have become blocks. Their twins leave the tree.
Symbols merge_twins(glslang::TIntermediate& tree, const Rewritten& source, Diagnostics& errors) {
    Symbols merged;
    const Symbols globals = list_globals(tree);
    for (size_t i = 0; i + 1 < globals.size(); ++i) {
        if (const std::string twin = name_of(*globals[i]); twin.starts_with(twin_prefix)) {
            const std::string name = twin.substr(twin_prefix.size());
            TIntermSymbol& variable = *globals[i + 1];
            if (!name_of(variable).ends_with(name) || !variable.isStruct() || variable.getType().containsOpaque()) {
                errors.push_back({Severity::error, "'" + name + "' must be a struct without textures or samplers"});
                continue;
            }
            merge_twin(*globals[i], variable, source.push_constants.contains(name));
            merged.push_back(&variable);
            std::erase(find_globals(tree)->getSequence(), globals[i]);
        }
    }
    return merged;
}

/// glslang has parsed the merged variables as static ones. As blocks they cannot be written, and it would pass them to
/// a function by their addresses. This must run while their uses still have the types that they were parsed with.
class ReadOnlyBlocks : public glslang::TIntermTraverser {
public:
    ReadOnlyBlocks(glslang::TIntermediate& tree, const Symbols& merged, Diagnostics& errors)
        : TIntermTraverser(/*preVisit=*/false, /*inVisit=*/false, /*postVisit=*/true), tree_(tree), errors_(errors) {
        for (const TIntermSymbol* symbol : merged) {
            names_[symbol->getId()] = name_of(*symbol);
        }
    }

    bool visitUnary(glslang::TVisit /*visit*/, glslang::TIntermUnary* node) override {
        if (node->modifiesState()) {
            refuse_write(node->getOperand());
        }
        return true;
    }

    bool visitBinary(glslang::TVisit /*visit*/, glslang::TIntermBinary* node) override {
        if (node->modifiesState()) {
            refuse_write(node->getLeft());
        }
        return true;
    }

    bool visitAggregate(glslang::TVisit /*visit*/, glslang::TIntermAggregate* node) override {
        const glslang::TQualifierList& directions = node->getQualifierList();
        for (size_t i = 0; node->getOp() == glslang::EOpFunctionCall && i < directions.size(); ++i) {
            TIntermTyped* argument = node->getSequence().at(i)->getAsTyped();
            if (directions[i] == glslang::EvqOut || (directions[i] == glslang::EvqInOut && !is_object(*node, i))) {
                refuse_write(argument);
            } else if (argument->isStruct() && block_of(argument) != nullptr) {
                node->getSequence()[i] = copy_of(argument);
            }
        }
        return true;
    }

private:
    /// Returns whether this argument may be the object of a method, which glslang passes first.
    static bool is_object(const glslang::TIntermAggregate& call, size_t index) {
        return index == 0 && call.getName().find("::") != glslang::TString::npos;
    }

    /// Returns the name of the merged variable that an expression is a part of, or else null.
    const std::string* block_of(TIntermTyped* node) const {
        while (glslang::TIntermBinary* part = node->getAsBinaryNode()) {
            if (part->getOp() < glslang::EOpIndexDirect || part->getOp() > glslang::EOpVectorSwizzle) {
                break;
            }
            node = part->getLeft();
        }
        const auto found =
            node->getAsSymbolNode() != nullptr ? names_.find(node->getAsSymbolNode()->getId()) : names_.end();
        return found != names_.end() ? &found->second : nullptr;
    }

    void refuse_write(TIntermTyped* target) {
        if (const std::string* name = block_of(target)) {
            errors_.push_back({Severity::error,
                               "'" + *name + "' is a constant buffer or a push constant, and cannot be changed" +
                                   note("copy it into a local variable, and change that"),
                               target->getLoc().getFilenameStr(), target->getLoc().line});
        }
    }

    /// Returns the expression `(copy = value, copy)`. glslang's pool frees the nodes.
    TIntermTyped* copy_of(TIntermTyped* value) {
        TType type;
        type.shallowCopy(value->getType());
        type.getQualifier().makeTemporary();
        const TIntermSymbol copy(--last_id_, "copy", type);
        const glslang::TSourceLoc& place = value->getLoc();
        return tree_.addComma(tree_.addBinaryNode(glslang::EOpAssign, tree_.addSymbol(copy), value, place, type),
                              tree_.addSymbol(copy), place);
    }

    glslang::TIntermediate& tree_;
    Diagnostics& errors_;
    std::map<long long, std::string> names_;
    long long last_id_ = 0; ///< glslang's own ids are positive.
};

/// Each use of a variable has a copy of its type, and any of them may be the one that reaches the SPIR-V.
class TypeSpreader : public glslang::TIntermTraverser {
public:
    TypeSpreader(const Symbols& globals, const Symbols& merged) : merged_(merged.begin(), merged.end()) {
        for (const TIntermSymbol* symbol : globals) {
            globals_[symbol->getId()] = symbol;
        }
    }

    void visitSymbol(TIntermSymbol* symbol) override {
        // glslang would take the length of an array of resources from the indices that it sees.
        if (symbol->getType().isUnsizedArray() && symbol->getQualifier().isUniformOrBuffer()) {
            symbol->getWritableType().setArrayVariablyIndexed();
        }
        const auto found = globals_.find(symbol->getId());
        if (found == globals_.end() || found->second == symbol) {
            return;
        }
        const TIntermSymbol& global = *found->second;
        if (merged_.contains(&global)) {
            symbol->setType(global.getType());
        }
        symbol->getQualifier().layoutSet = global.getQualifier().layoutSet;
        symbol->getQualifier().layoutBinding = global.getQualifier().layoutBinding;
        symbol->getQualifier().layoutLocation = global.getQualifier().layoutLocation;
    }

private:
    std::map<long long, const TIntermSymbol*> globals_;
    std::set<const TIntermSymbol*> merged_;
};

/// A resource that has no binding takes the lowest that is free in its set. A counter is in its buffer's set.
class Bindings {
public:
    Bindings(const Symbols& globals, const Rewritten& source) : source_(source) {
        for (TIntermSymbol* symbol : globals) {
            const TQualifier& qualifier = symbol->getQualifier();
            if (const std::string name = name_of(*symbol); name.ends_with(counter_suffix)) {
                counters_[name.substr(0, name.size() - counter_suffix.size())] = symbol;
            } else if (qualifier.isPushConstant()) { // Its register is meant for Direct3D.
                symbol->getQualifier().layoutSet = TQualifier::layoutSetEnd;
                symbol->getQualifier().layoutBinding = TQualifier::layoutBindingEnd;
            } else if (qualifier.isUniformOrBuffer()) {
                resources_.push_back(symbol);
            }
        }
    }

    void assign(Diagnostics& errors) {
        for (const TIntermSymbol* resource : resources_) {
            if (resource->getQualifier().hasBinding()) {
                used_.emplace(set_of(*resource), unsigned{resource->getQualifier().layoutBinding});
            }
            if (const auto chosen = source_.counter_bindings.find(name_of(*resource));
                chosen != source_.counter_bindings.end()) {
                bind_counter(*resource, chosen->second);
            }
        }
        // The counter of an append or consume buffer follows it. Any other comes to be where it is first used.
        Symbols late;
        for (TIntermSymbol* resource : resources_) {
            if (!resource->getQualifier().hasBinding()) {
                bind(resource, set_of(*resource), lowest_free(set_of(*resource)));
            }
            if (source_.counter_bindings.contains(name_of(*resource))) {
                continue;
            }
            if (resource->getQualifier().declaredBuiltIn == glslang::EbvAppendConsume) {
                bind_counter(*resource, lowest_free(set_of(*resource)));
            } else if (counters_.contains(name_of(*resource))) {
                late.push_back(resource);
            }
        }
        if (late.size() == 1) {
            bind_counter(*late[0], lowest_free(set_of(*late[0])));
        } else if (!late.empty()) {
            errors.push_back({Severity::error, "the counters of '" + name_of(*late[0]) + "' and '" + name_of(*late[1]) +
                                                   "' have no binding" +
                                                   note("give each buffer a [[vk::counter_binding(n)]]")});
        }
    }

private:
    static unsigned set_of(const TIntermSymbol& symbol) {
        return symbol.getQualifier().hasSet() ? symbol.getQualifier().layoutSet : 0;
    }

    unsigned lowest_free(unsigned set) const {
        unsigned binding = 0;
        while (used_.contains({set, binding})) {
            ++binding;
        }
        return binding;
    }

    /// `symbol` is null for a counter that is not used, whose binding is taken all the same.
    void bind(TIntermSymbol* symbol, unsigned set, unsigned binding) {
        used_.emplace(set, binding);
        if (symbol != nullptr) {
            symbol->getQualifier().layoutSet = set;
            symbol->getQualifier().layoutBinding = binding;
        }
    }

    void bind_counter(const TIntermSymbol& buffer, unsigned binding) {
        const auto counter = counters_.find(name_of(buffer));
        bind(counter != counters_.end() ? counter->second : nullptr, set_of(buffer), binding);
    }

    const Rewritten& source_;
    Symbols resources_;
    std::map<std::string, TIntermSymbol*> counters_; ///< They are by their buffers' names.
    std::set<std::pair<unsigned, unsigned>> used_;
};

std::string semantic_of(const TIntermSymbol* symbol) {
    const char* semantic = symbol->getQualifier().semanticName;
    return semantic != nullptr ? semantic : "";
}

/// Between the two tessellation stages, locations go by the alphabetical order of the semantics.
void sort_locations(Symbols variables, glslang::TStorageQualifier storage, EShLanguage stage) {
    std::erase_if(variables, [&](const TIntermSymbol* symbol) {
        return symbol->getQualifier().storage != storage || symbol->getQualifier().builtIn != glslang::EbvNone;
    });
    std::ranges::stable_sort(variables, {}, semantic_of);
    unsigned next = 0;
    for (TIntermSymbol* symbol : variables) {
        const TType& type = symbol->getType();
        symbol->getQualifier().layoutLocation = next;
        next += type.isArray() && type.getQualifier().isArrayedIo(stage)
                    ? glslang::TIntermediate::computeTypeLocationSize(TType(type, 0), stage)
                    : glslang::TIntermediate::computeTypeLocationSize(type, stage);
    }
}

/// glslang makes an ordinary input or output of a system value that it does not know.
bool is_unknown_system_value(const TIntermSymbol& symbol) {
    const TQualifier& qualifier = symbol.getQualifier();
    const std::string semantic = semantic_of(&symbol);
    return (qualifier.isPipeInput() || qualifier.isPipeOutput()) && qualifier.builtIn == glslang::EbvNone &&
           qualifier.declaredBuiltIn == glslang::EbvNone && semantic.starts_with("SV_") &&
           !semantic.starts_with("SV_TARGET") && semantic != "SV_POSITION";
}

} // namespace

DeclaredOffsets find_declared_offsets(const glslang::TIntermediate& tree) {
    DeclaredOffsets offsets;
    for (const TIntermSymbol* symbol : list_globals(tree)) {
        if (symbol->getBasicType() == glslang::EbtBlock) {
            add_offsets(symbol->getType(), name_of(*symbol), offsets);
        }
    }
    return offsets;
}

Diagnostics place_interface(glslang::TIntermediate& tree, const Rewritten& source) {
    Diagnostics errors;
    const Symbols merged = merge_twins(tree, source, errors);
    const Symbols globals = list_globals(tree);
    for (const TIntermSymbol* symbol : globals) {
        if (is_unknown_system_value(*symbol) && source.semantics.contains(semantic_of(symbol))) {
            errors.push_back(source.semantics.at(semantic_of(symbol)));
        }
    }
    if (source.push_constants.size() > 1) {
        errors.push_back({Severity::error, "only one variable can have '[[vk::push_constant]]'"});
    }
    Bindings(globals, source).assign(errors);
    const EShLanguage stage = tree.getStage();
    if (!source.has_locations && (stage == EShLangTessControl || stage == EShLangTessEvaluation)) {
        sort_locations(globals, stage == EShLangTessControl ? glslang::EvqVaryingOut : glslang::EvqVaryingIn, stage);
    }
    if (ReadOnlyBlocks blocks(tree, merged, errors); !merged.empty()) {
        tree.getTreeRoot()->traverse(&blocks);
    }
    if (TypeSpreader spreader(globals, merged); !globals.empty()) {
        tree.getTreeRoot()->traverse(&spreader);
    }
    return errors;
}

} // namespace assetninja::shader::hlsl
