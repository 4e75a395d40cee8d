#include "generator/builders.hpp"

#include "core/parallel.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace assetninja {
namespace {

/// Hashes the files that make up a builder, and notes them for `Builder::find_disturbed`.
class Parts {
public:
    Parts(Builder& builder, Records& records) : builder_(builder), records_(records) {}

    /// The hash of no file is zero.
    Hash hash(const std::string& path) {
        const std::string file = resolve(builder_.config->command.folder, path);
        const FileStat stat = stat_file(file);
        if (!stat.is_file()) {
            return {};
        }
        builder_.files.emplace_back(file, stat);
        return records_.snapshot(file, stat).hash;
    }

    std::vector<Hash> hash_all(const std::vector<std::string>& paths) {
        std::vector<Hash> hashes;
        hashes.reserve(paths.size());
        for (const std::string& path : paths) {
            hashes.push_back(hash_values(name_of(path), hash(path)));
        }
        return hashes;
    }

    Hash hash_program(const std::string& name) {
        const auto file = find_program(name, builder_.config->command.folder);
        return file ? hash(*file) : Hash();
    }

    /// Of the file that an argument names, whole or as in --option=file.
    Hash hash_argument(const std::string& argument) {
        try {
            const size_t equals = argument.find('=');
            return hash_values(hash(argument),
                               equals == std::string::npos ? Hash() : hash(argument.substr(equals + 1)));
        } catch (const Error&) {
            return {}; // too long to be a name, for example
        }
    }

private:
    Builder& builder_;
    Records& records_;
};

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

void identify(Builder& builder, Stored<BuilderRecord>& record, const Target& target, Records& records) {
    const BuilderConfig& config = *builder.config;
    const std::vector<std::string>& command = config.command.arguments;
    if (command.empty()) {
        throw Error(fmt::format("the command of builder '{}' is empty", config.name));
    }
    builder.host = std::make_unique<BuilderHost>(config.name, config.command);
    Parts parts(builder, records);
    const Hash launcher = parts.hash_program(command.front());
    const Hash program = config.program.empty() ? launcher : parts.hash_program(config.program);
    Encoder setup;
    for (const std::string& argument : std::span(command).subspan(1)) {
        // The program's place does not matter, and its bytes are counted apart, where IDENTITY can replace them.
        if (argument != config.program) {
            setup.add(target.portable(argument), parts.hash_argument(argument));
        }
    }
    setup.add(parts.hash_all(config.depends));

    const size_t files_in_command = builder.files.size();
    std::vector<Hash> own_files = parts.hash_all(record.description.files);
    const auto key = [&] {
        return hash_values(command, config.command.folder, launcher, program, setup.bytes(), config.identity,
                           own_files);
    };
    if (record.key != key()) {
        const Moment start = Moment::now();
        record.description = describe(builder, target);
        builder.files.resize(files_in_command);
        own_files = parts.hash_all(record.description.files);
        record.key = key();
        if (std::ranges::any_of(builder.files, [&](const auto& file) { return start.precedes(file.second); })) {
            builder.host = std::make_unique<BuilderHost>(config.name, config.command); // it may have older code
        }
        record.is_changed = true;
    }
    record.is_used = true;
    builder.description = record.description;

    std::ranges::sort(own_files);
    const Hash code = config.identity ? hash_bytes(*config.identity) : program;
    builder.identity = config.is_stock ? hash_values(config.name, builder.description.version)
                                       : hash_values(code, setup.bytes(), builder.description.version, own_files);
}

/// A source path becomes the file that it stands for, so that an editor can jump there.
std::string file_of(const std::string& source, const Platform& platform) {
    const auto dir = std::ranges::find_if(
        platform.source_dirs, [&](const std::string& folder) { return stat_file(resolve(folder, source)).exists(); });
    return dir == platform.source_dirs.end() ? source : resolve(*dir, source);
}

} // namespace

std::optional<std::string> Builder::find_disturbed() const {
    const auto changed =
        std::ranges::find_if(files, [](const auto& file) { return stat_file(file.first) != file.second; });
    return changed == files.end() ? std::nullopt : std::optional(changed->first);
}

std::vector<Builder> identify_builders(const Target& target, Records& records, unsigned threads) {
    std::vector<Builder> builders;
    std::vector<Stored<BuilderRecord>*> known;
    for (const BuilderConfig& config : target.builders) {
        builders.push_back({.config = &config, .description = {.patterns = config.patterns}});
        known.push_back(&records.builder(config.name));
    }
    parallel_for(builders.size(), threads, [&](size_t i) {
        Builder& builder = builders[i];
        if (builder.config->missing_packages.empty()) {
            identify(builder, *known[i], target, records);
        }
        std::vector<std::string> folded;
        std::ranges::transform(builder.description.patterns, std::back_inserter(folded), fold_case);
        builder.patterns = Patterns(folded, Patterns::Extensions::of_files);
    });
    return builders;
}

std::vector<const Builder*> match_builders(const std::vector<Builder>& builders, const SourcePath& source) {
    const std::string folded = fold_case(source.text());
    std::vector<const Builder*> matching;
    for (const Builder& builder : builders) { // the user's come first, and copy comes last
        if ((matching.empty() || !builder.config->is_stock) && builder.patterns.matches(folded)) {
            matching.push_back(&builder);
        }
    }
    return matching;
}

std::vector<Diagnostic> diagnostics_of(const Reply& reply, const std::string& file, const Platform& platform) {
    std::vector<Diagnostic> diagnostics = reply.diagnostics;
    Diagnostic* last_error = nullptr;
    for (Diagnostic& diagnostic : diagnostics) {
        diagnostic.source = diagnostic.source.empty() ? file : file_of(diagnostic.source, platform);
        last_error = diagnostic.severity == Severity::error ? &diagnostic : last_error;
    }
    const std::string_view log = std::string_view(reply.log).substr(0, reply.log.find_last_not_of("\r\n") + 1);
    if (last_error != nullptr && !log.empty()) {
        last_error->message += note(fmt::format("the builder's log:\n{}", log));
    }
    return diagnostics;
}

} // namespace assetninja
