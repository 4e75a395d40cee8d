#include "generator/project/identity.hpp"

#include "generator/project/program_code.hpp"
#include "generator/project/walk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

/// A file that a builder is made of. The hash of no file is zero.
struct Part {
    std::string file;
    Hash hash;

    static auto fields(auto& self) { return std::tie(self.file, self.hash); }
};

/// Hashes the files that make up a builder, and notes them for `Builder::find_disturbed`.
class Parts {
public:
    Parts(Builder& builder, Records& records) : builder_(builder), records_(records) {}

    Part file(const std::string& path) {
        Part part{resolve(builder_.config->command.folder, path)};
        if (const FileStat stat = stat_file(part.file); stat.is_file()) {
            builder_.files.emplace_back(part.file, stat);
            part.hash = records_.snapshot(part.file, stat).hash;
        }
        return part;
    }

    Part program(const std::string& name) {
        const auto path = find_program(name, builder_.config->command.folder);
        return path ? file(*path) : Part();
    }

    /// A folder stands for the files below it.
    void add_files(const std::vector<std::string>& paths, std::vector<Ingredient>& ingredients) {
        for (const std::string& path : paths) {
            ingredients.push_back({fmt::format("file {}", name_of(path)), file(path).hash});
            const std::string folder = resolve(builder_.config->command.folder, path);
            for (const std::string& inside :
                 walk(folder, "", [](auto& sub) { return name_of(sub) != "__pycache__"; }).files) {
                ingredients.push_back(
                    {fmt::format("file {}/{}", name_of(path), inside), file(join(folder, inside)).hash});
            }
        }
    }

    /// Of the file that an argument names, whole or as in @file and --option=file.
    Hash hash_argument(const std::string& argument) {
        try {
            const size_t mark = argument.starts_with('@') ? 0 : argument.find('=');
            Hash hash = file(argument).hash;
            return hash += mark == std::string::npos ? Hash() : file(argument.substr(mark + 1)).hash;
        } catch (const Error&) {
            return {}; // too long to be a name, for example
        }
    }

private:
    Builder& builder_;
    Records& records_;
};

Hash hash_code_of(const std::vector<Part>& binaries) {
    Encoder code;
    for (const auto& [file, hash] : binaries) {
        const std::string bytes = hash == Hash() ? "" : read_file(file);
        code.add(hash_bytes(bytes) == hash ? hash_code(bytes) : hash); // it may have been replaced meanwhile
    }
    return hash_bytes(code.bytes());
}

std::unique_ptr<BuilderHost> make_host(const BuilderConfig& config, const std::vector<std::string>& launcher = {}) {
    return std::make_unique<BuilderHost>(config.name, config.command,
                                         HostOptions{launcher, config.timeout, config.is_stock});
}

Description describe(const Builder& builder, const Target& target) {
    const DescribeReply reply = builder.host->describe();
    if (reply.failed()) {
        std::string causes;
        for (const Diagnostic& cause : diagnostics_of(reply, "", target.platforms.front())) {
            causes += note(cause.source.empty() ? cause.message
                                                : fmt::format("{}:{}: {}", cause.source, cause.line, cause.message));
        }
        throw Error(fmt::format("builder '{}' cannot describe itself{}", builder.name(), causes));
    }
    return reply.description;
}

/// The arguments and DEPENDS.
std::vector<Ingredient> list_setup(const BuilderConfig& config, const Target& target, Parts& parts) {
    std::vector<Ingredient> setup;
    for (const std::string& argument : std::span(config.command.arguments).subspan(1)) {
        // The program's place does not matter, and its bytes are counted apart, where IDENTITY can replace them.
        if (argument != config.program) {
            setup.push_back({"argument " + target.portable(argument), parts.hash_argument(argument)});
        }
    }
    parts.add_files(config.depends, setup);
    return setup;
}

} // namespace

void identify(Builder& builder, Stored<BuilderRecord>& record, const Target& target, Records& records) {
    const BuilderConfig& config = *builder.config;
    const std::vector<std::string>& command = config.command.arguments;
    if (command.empty()) {
        throw Error(fmt::format("the command of builder '{}' is empty", config.name));
    }
    builder.host = make_host(config);
    Parts parts(builder, records);
    const Part interpreter = parts.program(command.front());
    std::vector<Part> binaries{config.program.empty() ? interpreter : parts.program(config.program)};
    for (const std::string& library : config.libraries) {
        binaries.push_back(parts.file(library));
    }
    const std::vector<Ingredient> setup = list_setup(config, target, parts);

    const size_t files_in_command = builder.files.size();
    std::vector<Ingredient> own_files;
    const auto key = [&] {
        builder.files.resize(files_in_command);
        own_files.clear();
        parts.add_files(record.description.files, own_files);
        return hash_values(command, config.command.folder, interpreter, binaries, setup, config.identity, own_files);
    };
    if (record.key != key()) {
        const Moment start = Moment::now();
        const Hash code = config.is_stock || config.identity ? Hash() : hash_code_of(binaries);
        record.description = describe(builder, target);
        record.code = code;
        record.key = key();
        if (std::ranges::any_of(builder.files, [&](const auto& file) { return start.precedes(file.second); })) {
            builder.host = make_host(config); // it may have older code
        }
        record.is_changed = true;
    }
    record.is_used = true;
    builder.description = record.description;
    if (!target.launcher.empty() && !builder.description.uncached) {
        builder.launched_host = make_host(config, target.launcher);
    }

    std::vector<Ingredient>& ingredients = builder.ingredients;
    ingredients = {{"version " + builder.description.version}};
    if (config.is_stock) {
        ingredients.push_back({"stock " + config.name.text()});
    } else {
        ingredients.push_back({config.identity ? "IDENTITY " + *config.identity : "program", record.code});
        std::ranges::sort(own_files);
        ingredients.insert(ingredients.end(), setup.begin(), setup.end());
        ingredients.insert(ingredients.end(), own_files.begin(), own_files.end());
    }
    builder.identity = hash_values(ingredients);
}

} // namespace assetninja
