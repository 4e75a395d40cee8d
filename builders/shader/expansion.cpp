#include "builders/shader/expansion.hpp"

#include "builders/common/reading.hpp"
#include "builders/shader/includes.hpp"

#include <algorithm>

namespace assetninja::shader {
namespace {

constexpr size_t max_uses = 10000;
constexpr std::string_view missing_mark = "assetninja_missing_include ";

/// Returns whether the directive is meant for this builder, and would puzzle a driver.
bool is_ours(const Directive& directive) {
    const std::string_view word = directive.argument(0);
    return (directive.name == "pragma" && (word == "once" || word == "shader_stage")) ||
           (directive.name == "extension" &&
            (word == "GL_GOOGLE_include_directive" || word == "GL_ARB_shading_language_include"));
}

bool opens_condition(const Directive& directive) {
    return directive.name == "if" || directive.name == "ifdef" || directive.name == "ifndef";
}

bool starts_other_branch(const Directive& directive) {
    return directive.name == "else" || directive.name.starts_with("elif");
}

/// Returns the macro of an include guard that holds the whole file, or an empty text.
std::string_view find_guard(Tokens tokens, std::span<const Directive> directives) {
    if (tokens.size() < 8 || !starts_with(tokens, {"#", "ifndef", tokens[2].text, "#", "define", tokens[2].text}) ||
        !starts_with(tokens.last(2), {"#", "endif"})) {
        return "";
    }
    int depth = 0;
    for (const Directive& directive : directives) {
        depth += opens_condition(directive) ? 1 : (directive.name == "endif" ? -1 : 0);
        if (depth == 0 || (depth == 1 && starts_other_branch(directive))) {
            return &directive == &directives.back() ? tokens[2].text : "";
        }
    }
    return "";
}

class Expander {
public:
    Expander(sdk::Request& request, const Defines& defines) : request_(request), defines_(defines) {
        for (const auto& [name, value] : defines) {
            definers_[name] = "";
        }
    }

    Expansion run(const std::string& source) {
        add_file(source, "", 0);
        if (!has_version_) {
            const std::string defines = define_lines(defines_);
            result_.text.insert(0, defines);
            result_.origins.insert(result_.origins.begin(), defines_.size(), {});
        }
        result_.origins.push_back(last_);
        return std::move(result_);
    }

private:
    /// A file that counts only once, and the branches that it was last expanded in.
    struct Once {
        std::string guard; ///< It is empty for `#pragma once`.
        std::vector<size_t> branches;
    };

    /// `first` is where the text starts.
    void add(std::string_view text, Expansion::Origin first) {
        last_ = first;
        for (auto count = std::ranges::count(text, '\n'); count > 0; --count) {
            result_.origins.push_back(last_);
            last_.line += last_.line > 0 ? 1 : 0;
        }
        result_.text += text;
        if (result_.text.size() > max_document_size) {
            throw Error("with its includes, this shader is larger than " + std::to_string(max_document_size >> 20U) +
                        " MiB");
        }
    }

    bool is_only_definer(const std::string& path, std::string_view macro) const {
        const auto definer = definers_.find(macro);
        return definer == definers_.end() || definer->second == path;
    }

    /// Leaving such a file out keeps the text from growing with the number of ways in which it is reached.
    bool is_surely_included(const std::string& path) const {
        const auto once = once_.find(path);
        return once != once_.end() && is_only_definer(path, once->second.guard) &&
               std::ranges::mismatch(once->second.branches, branches_).in1 == once->second.branches.end();
    }

    void add_file(const std::string& path, std::string chain, size_t depth) {
        const std::string text = stock::read_text(request_, path);
        const std::vector<Token> tokens = read_tokens(text);
        const std::vector<Directive> directives = find_directives(tokens);
        const size_t use = result_.uses.size();
        if (use > max_uses) {
            throw Error("this shader includes files more than " + std::to_string(max_uses) + " times" +
                        note("give the include files '#pragma once' or include guards"));
        }
        result_.uses.push_back({path, std::move(chain)});

        const std::string_view guard = find_guard(tokens, directives);
        const bool has_guard = !guard.empty() && is_only_definer(path, guard);
        const bool has_pragma = count_of(tokens, {"#", "pragma", "once"}) > 0;
        if (has_guard || has_pragma) {
            once_[path] = {std::string(has_pragma ? "" : guard), branches_};
        }
        // A use under one condition does not rule out a use under another, so the text needs a guard of its own.
        const bool needs_guard = has_pragma && !has_guard && (!branches_.empty() || guarded_.contains(path));
        if (needs_guard) {
            const size_t number = guarded_.try_emplace(path, guarded_.size()).first->second;
            const std::string macro = "ASSETNINJA_INCLUDED_" + std::to_string(number);
            add("#ifndef " + macro + "\n#define " + macro + "\n", {use});
        }

        std::string_view rest = text;
        int line = 1;
        const auto pass = [&](const char* end, bool is_kept) {
            const std::string_view passed = rest.substr(0, end - rest.data());
            add(is_kept ? passed : "", {use, line});
            line += static_cast<int>(std::ranges::count(passed, '\n'));
            rest.remove_prefix(passed.size());
        };
        for (const Directive& directive : directives) {
            const bool is_include = directive.name == "include";
            pass(directive.text.data(), true);
            pass(directive.text.data() + directive.text.size(), !is_include && !is_ours(directive));
            if (is_include) {
                include(directive, use, depth + 1);
            } else if (directive.name == "version") {
                add_defines({use, directive.line});
            } else if (!has_guard || (&directive != &directives.front() && &directive != &directives.back())) {
                follow(directive, path);
            }
        }
        pass(rest.data() + rest.size(), true);
        if (depth > 0 && !text.ends_with('\n')) {
            add("\n", {use, line});
        }
        add(needs_guard ? "#endif\n" : "", needs_guard ? Expansion::Origin{use} : last_);
    }

    /// The last define takes over the line end of `#version`, with any comment that stands before it.
    void add_defines(Expansion::Origin version) {
        has_version_ = true;
        if (const std::string lines = define_lines(defines_); !lines.empty()) {
            add("\n", version);
            add(std::string_view(lines).substr(0, lines.size() - 1), {version.use});
        }
    }

    void include(const Directive& directive, size_t use, size_t depth) {
        const auto [from, chain] = result_.uses[use];
        const std::vector<std::string> paths = include_paths(from, directive);
        const auto path = std::ranges::find_if(paths, [&](auto& any) { return request_.find(any).has_value(); });
        if (paths.empty()) {
            add("#error an include needs a name in quotes or angle brackets", {use, directive.line});
        } else if (path == paths.end()) {
            // A compiler would mangle the name, which it reads as tokens.
            result_.uses.push_back({included_name(directive), ""});
            add("#error " + std::string(missing_mark) + std::to_string(result_.uses.size() - 1), {use, directive.line});
        } else if (depth > max_include_depth) {
            throw nested_too_deeply(*path);
        } else if (!is_surely_included(*path)) {
            add_file(*path, included_from(from, directive.line) + chain, depth);
        }
    }

    void follow(const Directive& directive, const std::string& path) {
        if (opens_condition(directive)) {
            branches_.push_back(++last_branch_);
        } else if (starts_other_branch(directive) && !branches_.empty()) {
            branches_.back() = ++last_branch_;
        } else if (directive.name == "endif" && !branches_.empty()) {
            branches_.pop_back();
        } else if ((directive.name == "define" || directive.name == "undef") && !directive.arguments.empty()) {
            const bool is_own = directive.name == "define" && is_only_definer(path, directive.argument(0));
            definers_[std::string(directive.argument(0))] = is_own ? path : "";
        }
    }

    sdk::Request& request_;
    const Defines& defines_;
    Expansion result_;
    Expansion::Origin last_; ///< It is the origin of the line that is not yet ended.
    bool has_version_ = false;

    std::vector<size_t> branches_; ///< These are the branches of conditions that the end of the text is in.
    size_t last_branch_ = 0;
    std::map<std::string, Once> once_;
    std::map<std::string, size_t> guarded_;
    std::map<std::string, std::string, std::less<>> definers_; ///< A macro has no path if others touch it too.
};

} // namespace

std::string Expansion::text_for_compiler() const {
    std::string blanked = text;
    const std::vector<Token> tokens = read_tokens(text);
    for (const Directive& directive : find_directives(tokens)) {
        if (directive.name == "line") {
            blank_out(blanked, directive.text.data() - text.data(), directive.text.size());
        }
    }
    return blanked;
}

void Expansion::locate(Diagnostic& diagnostic, sdk::Request& request) const {
    if (diagnostic.line <= 0) {
        return;
    }
    if (const size_t mark = diagnostic.message.find(missing_mark); mark != std::string::npos) {
        const size_t use = std::strtoul(&diagnostic.message[mark + missing_mark.size()], nullptr, 10);
        diagnostic.message = missing_include(uses.at(use).source);
    }
    const auto [use, line] = origins[std::min<size_t>(diagnostic.line, origins.size()) - 1];
    diagnostic.source = uses[use].source;
    diagnostic.line = line;
    diagnostic.message += uses[use].chain;
    locate_outside_file(diagnostic, request);
}

Expansion expand(sdk::Request& request, const std::string& source, const Defines& defines) {
    return Expander(request, defines).run(source);
}

} // namespace assetninja::shader
