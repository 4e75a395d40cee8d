#pragma once

#include <assetninja/builder.hpp>

#include <glslang/Public/ShaderLang.h>

#include <deque>

namespace assetninja::shader {

/// Finds includes in the source folders, and so records them as source dependencies. glslang only ever sees source
/// paths, which keeps the machine's folders out of messages and debug information.
class Includer : public glslang::TShader::Includer {
public:
    explicit Includer(sdk::Request& request) : request_(request) {}

    /// glslang tries this first for "name", and then `includeSystem`, which is all that it tries for <name>.
    IncludeResult* includeLocal(const char* name, const char* includer, size_t depth) override;
    IncludeResult* includeSystem(const char* name, const char* includer, size_t depth) override;
    void releaseInclude(IncludeResult* result) override { delete result; }

private:
    IncludeResult* include(const std::string& from, std::string name, size_t depth);

    sdk::Request& request_;
    std::set<std::string> included_once_;
    std::deque<std::string> texts_; ///< What the results point to.
    bool too_deep_ = false;
};

} // namespace assetninja::shader
