#include "builders/shader/external.hpp"

#include "builders/shader/expansion.hpp"
#include "builders/shader/hlsl/rewrite.hpp"
#include "builders/shader/includes.hpp"
#include "core/process.hpp"

#include <algorithm>
#include <cstring>

namespace assetninja::shader {
namespace {

namespace fs = std::filesystem;

using Strings = std::vector<std::string>;

/// The code is what ships. A reflection needs the names and the unused resources, which an optimiser removes. Only
/// glslc is asked for the preprocessed text.
enum class Purpose { code, reflection, preprocessing };

struct Run {
    const Options& options;
    int target = 0;
    Purpose purpose = Purpose::code;
    std::string input;
    std::string output;

    std::string vulkan() const { return "vulkan1." + std::to_string(target); }
    bool optimizes() const { return purpose == Purpose::code && options.optimization != Optimization::none; }
};

void append(Strings& arguments, const Strings& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

Strings glslc_arguments(const Run& run) {
    const Options& options = run.options;
    Strings arguments{"-x", options.is_hlsl() ? "hlsl" : "glsl",
                      "-fshader-stage=" + std::string(options.stage->extension), "--target-env=" + run.vulkan()};
    arguments.emplace_back(!run.optimizes() ? "-O0" : (options.optimization == Optimization::size ? "-Os" : "-O"));
    append(arguments, options.is_hlsl() ? Strings{"-fentry-point=" + options.entry_point} : Strings());
    append(arguments, options.debug ? Strings{"-g"} : Strings());
    append(arguments, run.purpose == Purpose::preprocessing ? Strings{"-E"} : Strings());
    append(arguments, options.arguments);
    append(arguments, {"-o", run.output, run.input});
    return arguments;
}

Strings dxc_arguments(const Run& run) {
    const Options& options = run.options;
    Strings arguments{"-spirv",
                      "-T",
                      std::string(options.stage->profile),
                      "-E",
                      options.entry_point,
                      "-fspv-target-env=" + (run.target > 3 ? "vulkan1.3" : run.vulkan()),
                      options.optimization == Optimization::none ? "-O0" : "-O3"};
    append(arguments, run.purpose == Purpose::reflection
                          ? Strings{"-fspv-preserve-bindings", "-fspv-preserve-interface"}
                          : Strings());
    append(arguments, options.debug ? Strings{"-Zi"} : Strings());
    append(arguments, options.arguments);
    append(arguments, {"-Fo", run.output, run.input});
    return arguments;
}

Strings slangc_arguments(const Run& run) {
    constexpr std::array versions{"spirv_1_3", "spirv_1_3", "spirv_1_5", "spirv_1_6", "spirv_1_6"};
    const Options& options = run.options;
    const char* language = options.is_hlsl() ? "hlsl" : (options.language == Language::glsl ? "glsl" : "slang");
    Strings arguments{"-lang",
                      language,
                      run.input,
                      "-I",
                      ".",
                      "-target",
                      "spirv",
                      "-profile",
                      versions.at(run.target),
                      "-entry",
                      options.entry_point,
                      "-stage",
                      std::string(options.stage->slang_name),
                      "-fvk-use-entrypoint-name",
                      run.optimizes() ? "-O2" : "-O0"};
    for (const auto& [name, value] : options.defines) { // A module does not see the macros of the file that imports it.
        arguments.push_back(std::string("-D").append(name).append("=").append(value));
    }
    append(arguments, run.purpose == Purpose::reflection ? Strings{"-preserve-params"} : Strings());
    append(arguments, options.debug ? Strings{"-g"} : Strings());
    append(arguments, options.arguments);
    append(arguments, {"-o", run.output});
    return arguments;
}

/// Returns the compiler's program. It and the libraries that do its work become source dependencies.
fs::path find_compiler(sdk::Request& request, const Options& options) {
    const std::string name(name_of(options.compiler));
    const auto given = options.programs.find(options.compiler);
    const std::string path = given != options.programs.end() ? given->second : "";
    if (!sdk::to_path(path).is_absolute() || !request.find(path)) {
        throw Error((path.empty() ? "no setting says where " + name + " is"
                                  : "'" + path + "' is not the absolute path of a program") +
                    note("write find_program(" + name + " " + name + " REQUIRED) and SETTINGS shader.programs." + name +
                         "=${" + name + "}"));
    }
    const fs::path folder = fs::canonical(sdk::to_path(path)).parent_path();
    for (const fs::path& libraries : {folder, folder.parent_path() / "lib"}) {
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator(libraries, absent)) {
            std::string file = sdk::to_utf8(entry.path().filename());
            const bool is_shared =
                file.find(".so") != std::string::npos || file.ends_with(".dll") || file.ends_with(".dylib");
            file.erase(0, file.starts_with("lib") ? 3 : 0);
            const bool is_its_own =
                options.compiler == Compiler::glslc
                    ? file.starts_with("shaderc") || file.starts_with("glslang") || file.starts_with("SPIRV")
                    : file.starts_with(options.compiler == Compiler::dxc ? "dxcompiler" : "slang");
            if (is_shared && is_its_own) {
                request.find(sdk::to_utf8(entry.path()));
            }
        }
    }
    return sdk::to_path(path);
}

/// Returns the files that `import a.b_c;`, `import "a/b";` or `__include a;` may stand for.
Strings imported_names(Tokens statement) {
    std::string name;
    for (const Token& token : statement) {
        if (token.text.size() > 2 && token.text[0] == '"') {
            name = token.text.substr(1, token.text.size() - 2);
        } else {
            name += token == "." ? "/" : token.text;
        }
    }
    name += name.ends_with(".slang") ? "" : ".slang";
    std::string with_hyphens = name;
    std::ranges::replace(with_hyphens, '_', '-');
    return {name, with_hyphens};
}

/// The scratch folder with the files that the compiler may read, at their source paths.
class Workplace {
public:
    Workplace(sdk::ProcessJob& request, const Options& options)
        : request_(request), options_(options), folder_(request.make_temp_dir() / "sources") {
        add(request.source);
    }

    const fs::path& folder() const { return folder_; }

    Diagnostics locate(Diagnostics diagnostics) const {
        for (Diagnostic& diagnostic : diagnostics) {
            const fs::path file = (folder_ / sdk::to_path(diagnostic.source)).lexically_normal();
            const auto found = files_.find(sdk::to_utf8(file.lexically_relative(folder_.lexically_normal())));
            (found != files_.end() ? found->second : files_.at(request_.source)).locate(diagnostic, request_);
        }
        return diagnostics;
    }

private:
    void add(const std::string& source) {
        const bool is_slang = options_.compiler == Compiler::slangc;
        const Expansion& file = files_[source] =
            expand(request_, source, is_slang ? Defines() : hlsl::all_defines(options_));
        fs::create_directories((folder_ / sdk::to_path(source)).parent_path());
        sdk::write_file(folder_ / sdk::to_path(source), file.text_for_compiler());

        const std::vector<Token> tokens = read_tokens(is_slang ? std::string_view(file.text) : "");
        for (auto token = tokens.begin(); token != tokens.end(); ++token) {
            if (*token == "import" || *token == "__import" || *token == "__include") {
                add_module(source, {token + 1, std::ranges::find(token, tokens.end(), ";", &Token::text)});
            }
        }
    }

    void add_module(const std::string& importer, Tokens statement) {
        for (const std::string& name : imported_names(statement)) {
            for (const std::string& path : {include_path(importer, name), include_path("", name)}) {
                if (!path.starts_with("..") && !files_.contains(path) && request_.find(path)) {
                    add(path);
                }
            }
        }
    }

    sdk::ProcessJob& request_;
    const Options& options_;
    fs::path folder_;
    std::map<std::string, Expansion> files_;
};

struct Output {
    std::optional<std::string> bytes; ///< If there are none, the diagnostics have an error.
    Diagnostics diagnostics;
};

Output run_compiler(const fs::path& program, const Workplace& workplace, const Run& run) {
    const Compiler compiler = run.options.compiler;
    const fs::path output = workplace.folder() / sdk::to_path(run.output);
    fs::remove(output);

    Command command{.arguments = {sdk::to_utf8(program)}, .folder = sdk::to_utf8(workplace.folder())};
    append(command.arguments, compiler == Compiler::glslc ? glslc_arguments(run)
                              : compiler == Compiler::dxc ? dxc_arguments(run)
                                                          : slangc_arguments(run));
    std::string printed;
    const Exit exit = run_and_capture(command, printed);
    Output result{.diagnostics = workplace.locate(parse_output(printed))};
    if (exit.succeeded() && fs::exists(output)) {
        result.bytes = sdk::read_file(output);
    } else if (count_errors(result.diagnostics) == 0) {
        const std::string ending = exit.succeeded() ? "wrote no SPIR-V" : exit.describe();
        result.diagnostics.push_back(
            {Severity::error,
             std::string(name_of(compiler)) + " " + ending +
                 (printed.empty() ? "" : note(printed.substr(0, printed.find_last_not_of("\r\n") + 1)))});
    }
    return result;
}

/// Runs the compiler once, and returns its SPIR-V as `code`.
Compiled compile_once(const fs::path& program, const Workplace& workplace, const Run& run) {
    Output output = run_compiler(program, workplace, run);
    Compiled compiled{.diagnostics = std::move(output.diagnostics)};
    if (output.bytes) {
        compiled.code.resize(output.bytes->size() / sizeof(uint32_t));
        std::memcpy(compiled.code.data(), output.bytes->data(), std::span(compiled.code).size_bytes());
        declarations_of(compiled.code); // It throws for anything but SPIR-V.
    }
    return compiled;
}

/// Macros and conditions hide attributes, so this checks what glslc's preprocessor makes of the text.
Diagnostics check_hlsl_for_glslc(const fs::path& program, const Workplace& workplace, Run run) {
    run.purpose = Purpose::preprocessing;
    const Output output = run_compiler(program, workplace, run);
    return output.bytes ? workplace.locate(hlsl::refuse_for_plain_glslang(*output.bytes)) : output.diagnostics;
}

void check_language(const Options& options) {
    const bool is_known = options.compiler == Compiler::slangc ||
                          (options.compiler == Compiler::dxc ? options.is_hlsl() : options.language != Language::slang);
    if (!is_known) {
        throw Error(std::string(name_of(options.compiler)) + " does not compile this shader's language" +
                    note("give it another 'compiler', or the right 'language'"));
    }
    if (options.compiler == Compiler::glslc && !options.is_hlsl() && options.entry_point != "main") {
        throw Error("glslc cannot give the 'main' of a GLSL shader another name" +
                    note("remove the setting 'entry_point'"));
    }
}

} // namespace

Compiled compile_externally(sdk::ProcessJob& request, const Options& options, int target) {
    check_language(options);
    const fs::path program = find_compiler(request, options);
    const Workplace workplace(request, options);
    // The prefix keeps a name that starts with '-' or '@' from being read as an option.
    Run run{options, target, Purpose::code, "./" + request.source, "../output.spv"};
    if (options.compiler == Compiler::glslc && options.is_hlsl()) {
        if (Diagnostics errors = check_hlsl_for_glslc(program, workplace, run); !errors.empty()) {
            return {.diagnostics = std::move(errors)};
        }
    }
    Compiled compiled = compile_once(program, workplace, run);
    if (options.reflection && count_errors(compiled.diagnostics) == 0) {
        run.purpose = Purpose::reflection;
        Compiled unoptimized = compile_once(program, workplace, run);
        if (count_errors(unoptimized.diagnostics) > 0) {
            return unoptimized;
        }
        compiled.declared = std::move(unoptimized.code);
    }
    return compiled;
}

} // namespace assetninja::shader
