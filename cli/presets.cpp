#include "cli/presets.hpp"

#include "core/file.hpp"
#include "core/path.hpp"
#include "core/process.hpp"

#include <assetninja/document.hpp>
#include <assetninja/limits.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace assetninja {
namespace {

// These bound a cycle among the environment's variables, and variables that double each other.
constexpr int max_macros = 256;
constexpr size_t max_text_size = 1U << 16U;

#if defined(_WIN32)
constexpr const char* system_name = "Windows";
#elif defined(__APPLE__)
constexpr const char* system_name = "Darwin";
#else
constexpr const char* system_name = "Linux";
#endif

struct Definition {
    std::string name;
    Value fields;
    std::string file;
};

/// Returns the field of the first preset in `lineage` that has it, or that of its environment.
std::optional<Value> look_up(std::span<const Definition* const> lineage, std::string_view key, bool is_variable) {
    for (const Definition* preset : lineage) {
        const auto holder = is_variable ? preset->fields.find("environment") : preset->fields;
        if (auto value = holder ? holder->find(key) : std::nullopt) {
            return value->is_null() ? std::nullopt : value;
        }
    }
    return std::nullopt;
}

class MacroExpander {
public:
    /// `lineage` is a preset and those that it inherits from. It is empty for the path of an included file.
    MacroExpander(const std::string& source_folder, const std::string& file, std::vector<const Definition*> lineage)
        : lineage_(std::move(lineage)), values_{{"dollar", "$"},
                                                {"fileDir", std::string(parent_of(file))},
                                                {"hostSystemName", system_name},
                                                {"sourceDir", source_folder},
                                                {"sourceDirName", std::string(name_of(source_folder))},
                                                {"sourceParentDir", std::string(parent_of(source_folder))}} {
        if (!lineage_.empty()) {
            const auto generator = look_up(lineage_, "generator", false);
            values_.insert({{"generator", generator ? generator->string() : ""}, {"presetName", lineage_[0]->name}});
        }
    }

    /// Returns nothing if the text has a macro that only an IDE or a later CMake knows.
    std::optional<std::string> expand(std::string_view text) {
        std::string result;
        while (!text.empty()) {
            const size_t open = text.starts_with('$') ? text.find('{') : std::string_view::npos;
            const std::string_view kind = open == std::string_view::npos ? "none" : text.substr(1, open - 1);
            if (!kind.empty() && kind != "env" && kind != "penv" && kind != "vendor") {
                result += text.front();
                text.remove_prefix(1);
                continue;
            }
            const size_t close = text.find('}', open);
            const auto value = close == std::string_view::npos || ++count_ > max_macros
                                   ? std::nullopt
                                   : value_of(kind, std::string(text.substr(open + 1, close - open - 1)));
            if (!value) {
                return std::nullopt;
            }
            result += *value;
            text.remove_prefix(close + 1);
        }
        return result;
    }

private:
    std::optional<std::string> value_of(std::string_view kind, const std::string& name) {
        if (kind.empty() || kind == "vendor") {
            return kind.empty() && values_.contains(name) ? std::optional(values_.at(name)) : std::nullopt;
        }
        if (const auto own = kind == "env" ? look_up(lineage_, name, true) : std::nullopt) {
            return own->string().size() > max_text_size ? std::nullopt : expand(own->string());
        }
        return environment_variable(name.c_str()).value_or("");
    }

    std::vector<const Definition*> lineage_;
    std::map<std::string, std::string> values_;
    int count_ = 0;
};

class PresetFiles {
public:
    explicit PresetFiles(std::string source_folder) : source_folder_(std::move(source_folder)) {
        read(join(source_folder_, "CMakeUserPresets.json"));
        read(join(source_folder_, "CMakePresets.json"));
    }

    std::vector<Preset> list() const {
        std::vector<Preset> presets;
        for (const Definition& preset : definitions_) {
            const std::vector<const Definition*> lineage = lineage_of(preset);
            const auto hidden = preset.fields.find("hidden");
            const auto folder = hidden && hidden->boolean() ? std::nullopt : look_up(lineage, "binaryDir", false);
            if (const auto path = folder ? MacroExpander(source_folder_, preset.file, lineage).expand(folder->string())
                                         : std::nullopt) {
                presets.push_back({preset.name, normalize(resolve(source_folder_, *path))});
            }
        }
        return presets;
    }

private:
    void read(const std::string& file) {
        const FileStat stat = try_to_stat(file);
        if (!stat.is_file() || !files_.insert(real_path(file)).second) {
            return;
        }
        check_file_size(stat.size, max_document_size, file);
        const Value document = Value::parse(read_file(file), file);
        if (const auto presets = document.find("configurePresets")) {
            for (const Value& preset : presets->items()) {
                definitions_.push_back({preset.at("name").string(), preset, file});
            }
        }
        if (const auto included = document.find("include")) {
            for (const std::string& text : included->strings()) {
                if (const auto path = MacroExpander(source_folder_, file, {}).expand(text)) {
                    read(resolve(parent_of(file), *path));
                }
            }
        }
    }

    /// Returns `preset` and its ancestors in the order in which their fields count.
    std::vector<const Definition*> lineage_of(const Definition& preset) const {
        std::vector<const Definition*> lineage;
        for (std::vector<const Definition*> stack{&preset}; !stack.empty();) {
            const Definition* next = stack.back();
            stack.pop_back();
            if (std::ranges::count(lineage, next) > 0) {
                continue;
            }
            lineage.push_back(next);
            const auto inherits = next->fields.find("inherits");
            const std::vector<std::string> names = inherits ? inherits->strings() : std::vector<std::string>();
            std::for_each(names.rbegin(), names.rend(), [&](const std::string& name) {
                if (const auto parent = std::ranges::find(definitions_, name, &Definition::name);
                    parent != definitions_.end()) {
                    stack.push_back(&*parent);
                }
            });
        }
        return lineage;
    }

    std::string source_folder_;
    std::set<std::string> files_;
    std::vector<Definition> definitions_;
};

} // namespace

std::vector<Preset> read_presets(const std::string& source_folder) {
    return PresetFiles(source_folder).list();
}

} // namespace assetninja
