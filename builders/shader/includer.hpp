#pragma once

#include "builders/shader/log.hpp"

#include <assetninja/builder.hpp>

#include <glslang/Public/ShaderLang.h>

#include <deque>
#include <utility>

namespace assetninja::shader {

/// Finds includes in the source folders, and so records them as source dependencies. glslang only ever sees source
/// paths, which keeps the machine's folders out of messages and debug information.
class Includer : public glslang::TShader::Includer {
public:
    /// `text` is that of the request's source, and must outlive this object.
    Includer(sdk::Request& request, std::string_view text)
        : request_(request), first_uses_{{request.source, {"", text}}} {}

    /// glslang tries this first for "name", and then `includeSystem`, which is all that it tries for <name>.
    IncludeResult* includeLocal(const char* name, const char* includer, size_t depth) override;
    IncludeResult* includeSystem(const char* name, const char* includer, size_t depth) override;
    void releaseInclude(IncludeResult* result) override { delete result; }

    /// Returns the errors in reading files since the last call.
    Diagnostics take_errors() { return std::exchange(errors_, {}); }

    /// Returns a note for each step from the shader to the first use of the file at `path`, the last step first.
    std::string chain_to(const std::string& path) const;

private:
    struct Use {
        std::string includer;
        std::string_view text;
    };

    IncludeResult* include(const std::string& path, const std::string& includer, size_t depth);

    sdk::Request& request_;
    std::map<std::string, Use> first_uses_;
    std::set<std::string> included_once_;
    std::deque<std::string> texts_; ///< The results point to these.
    Diagnostics errors_;
    bool too_deep_ = false;
};

} // namespace assetninja::shader
