#include "tests/loader/rig.hpp"

#include "formats/catalog_writer.hpp"

#include <xxhash.h>

namespace {

catalog::Digest digest_of(const std::string& bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.high64, hash.low64};
}

} // namespace

ProductKey key_of(const std::string& id, std::uint32_t sub_id) {
    const catalog::Digest digest = digest_of(id);
    return {{digest.high(), digest.low()}, sub_id};
}

std::string catalog_of(const Products& products) {
    std::map<std::pair<std::string, std::uint32_t>, CatalogWriter::Entry> entries;
    for (const auto& [path, made] : products) {
        const std::string& source = made.source.empty() ? path : made.source;
        CatalogWriter::Entry& entry = entries[{source, made.sub_id}];
        entry = {digest_of(made.id.empty() ? source : made.id),
                 made.sub_id,
                 source,
                 path,
                 made.type,
                 made.label,
                 made.bytes.size(),
                 digest_of(made.bytes),
                 {},
                 made.failed};
        for (const std::string& dependency : made.dependencies) {
            entry.dependencies.emplace_back(digest_of(dependency), 0);
        }
    }
    CatalogWriter writer(entries.size());
    for (const auto& [name, entry] : entries) {
        writer.add(entry);
    }
    return std::string(writer.finish());
}

Output::Output(Products first) : products(std::move(first)) {
    build();
}

void Output::replace(const std::string& path, const std::string& bytes) const {
    write_bytes(folder / ".staged", bytes);
    fs::create_directories((folder / path).parent_path());
    fs::rename(folder / ".staged", folder / path);
}

void Output::write_products() {
    for (const auto& [path, made] : products) {
        if (const auto [known, is_new] = written_.try_emplace(path); is_new || known->second != made.bytes) {
            replace(path, known->second = made.bytes);
        }
    }
}

fs::path Output::zip(const std::string& name, const Strings& options) const {
    Strings command{"env", "-C", folder, "zip", "-X"};
    command.insert(command.end(), options.begin(), options.end());
    command.insert(command.end(), {name, "assets.catalog"});
    for (const auto& [path, made] : products) {
        command.push_back(path);
    }
    REQUIRE(Program(command, folder / ".log").wait());
    return folder / name;
}

std::optional<Note> load_note(LoadContext& context) {
    Note note{{reinterpret_cast<const char*>(context.bytes().data()), context.bytes().size()}};
    if (note.text == "bad") {
        return context.fail("this is a bad note");
    }
    for (const LoadContext::Dependency& dependency : context.dependencies()) {
        note.dependencies.push_back(dependency.as<Note>());
    }
    return note;
}

Game::Game(const fs::path& place, bool hot_reload)
    : AssetServer({.hot_reload = hot_reload, .spawn = [this](auto task) { tasks.push_back(std::move(task)); }}) {
    const auto mounted = mount(place);
    REQUIRE((mounted ? "" : mounted.error().message).empty());
}

Strings Game::reload() {
    finish();
    tasks.clear();
    Strings texts;
    for (const AssetEvent<Note>& event : notes.events()) {
        if (event.kind == AssetEventKind::Modified && notes.contains(event.id)) {
            texts.push_back(notes.get(event.id)->text);
        }
    }
    std::ranges::sort(texts);
    return texts;
}

Strings Game::messages(LoadEventKind kind) const {
    Strings all;
    for (const LoadEvent& event : events()) {
        if (event.kind == kind) {
            all.push_back(event.message);
        }
    }
    std::ranges::sort(all);
    return all;
}

void Game::run_task(std::size_t index) {
    tasks.at(index)();
    tasks.erase(tasks.begin() + static_cast<std::ptrdiff_t>(index));
}
