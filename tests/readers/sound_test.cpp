#include "tests/readers/inspect.hpp"
#include "tests/readers/samples.hpp"

#include <assetninja/stock_loaders.hpp>

using namespace assetninja;
using namespace assetninja::readers;

TEST_CASE("a sound gives its loops, cues and tags in every format") {
    Project project;
    project.set_cmake("add_asset_target(assets ALL SOURCE_DIRS assets)");
    const auto add = [&](const char* seed, const char* name) {
        fs::copy(fs::path(REPOSITORY "/tests/fuzz/seeds/audio") / seed, project.file(name));
    };
    // Each of these has 800 frames at 8000 Hz, and the chain has them twice.
    for (const char* name : {"vorbis.wav", "opus.wav", "pcm.wav"}) {
        add("good-markers", name);
    }
    add("good-mp3", "a.mp3");
    add("good-chain", "chain.ogg");
    project.write("opus.wav.asset.json", R"({"settings": {"audio": {"format": "opus"}}})");
    project.write("pcm.wav.asset.json", R"({"settings": {"audio": {"format": "pcm", "rate": 16000}}})");
    project.build();

    AssetServer server;
    add_sound_loaders(server);
    REQUIRE(server.mount(project.output_dir).has_value());
    const auto load = [&](const char* path) {
        const Handle<SoundAsset> handle = server.load<SoundAsset>(path);
        server.finish();
        INFO(server.error(handle));
        Locked<SoundAsset> sound = server.assets<SoundAsset>().lock(handle);
        REQUIRE(sound);
        return sound;
    };
    const Files products = project.products();
    for (const auto& [path, codec, scale] : {std::tuple{"vorbis.wav.ogg", SoundCodec::vorbis, uint64_t{1}},
                                             {"pcm.wav.wav", SoundCodec::pcm, 2},
                                             {"opus.wav.opus", SoundCodec::opus, 6}}) {
        INFO(path);
        const auto sound = load(path);
        CHECK(std::tuple(sound->codec, sound->rate, sound->channels, sound->frames) ==
              std::tuple(codec, 8000 * scale, 1U, 800 * scale));
        CHECK(sound->loops ==
              std::vector<SoundLoop>{{101 * scale, 800 * scale}, {0, 9 * scale, LoopMode::backward, 3}});
        CHECK(sound->cues == std::vector<SoundCue>{{333 * scale, 7 * scale, "Hit"}});
        CHECK(sound->tag("TITLE") == "Theme");
        CHECK(sound->samples.size() == (codec == SoundCodec::pcm ? 2 * sound->frames : 0));

        const std::string& bytes = products.at(path);
        int accepted = 0;
        for (size_t size = 0; size < bytes.size(); ++size) {
            accepted += read_sound(bytes_of(bytes).first(size)) ? 1 : 0;
            inspect(patched(bytes, size, '\xFF'));
        }
        CHECK(accepted == 0);
    }

    const auto mp3 = load("a.mp3");
    CHECK(std::tuple(mp3->codec, mp3->rate, mp3->frames) == std::tuple(SoundCodec::mp3, 8000U, 800U));
    CHECK(mp3->loops == std::vector<SoundLoop>{{101, 800}});
    CHECK(mp3->tag("TITLE") == "Theme");
    CHECK(load("chain.ogg")->frames == 1600);
    CHECK(load("chain.ogg")->loops == std::vector<SoundLoop>{{901, 1600}});
}
