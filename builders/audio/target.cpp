#include "builders/audio/target.hpp"

#include <assetninja/diagnostic.hpp>
#include <assetninja/formats/sound/positions.hpp>

namespace assetninja::audio {
namespace {

/// Each setting is absent if the source is to decide.
struct Wishes {
    std::optional<Codec> codec;
    std::optional<uint32_t> rate;
    std::optional<size_t> channels;

    bool allow_copy_of(const Part& part) const {
        return part.info.codec != Codec::pcm && codec.value_or(part.info.codec) == part.info.codec &&
               rate.value_or(part.shape.rate) == part.shape.rate &&
               channels.value_or(part.shape.speakers.size()) == part.shape.speakers.size();
    }
};

Wishes read_wishes(const Value& settings) {
    Wishes wishes;
    if (const auto value = settings.find("format");
        value && value->one_of({"auto", "opus", "pcm", "vorbis"}) != "auto") {
        wishes.codec = value->string() == "pcm" ? Codec::pcm : value->string() == "opus" ? Codec::opus : Codec::vorbis;
    }
    if (const auto value = settings.find("rate")) {
        wishes.rate = static_cast<uint32_t>(value->integer(8000, 192000));
    }
    if (const auto value = settings.find("channels")) {
        wishes.channels = static_cast<size_t>(value->integer(1, 2));
    }
    return wishes;
}

} // namespace

Target choose_target(const Value& settings, const Source& source) {
    settings.allow_keys({"channels", "format", "quality", "rate"});
    const Wishes wishes = read_wishes(settings);
    Target target;
    if (const auto value = settings.find("quality")) {
        target.quality = value->number();
        if (target.quality < 0 || target.quality > 10) {
            value->fail("'quality' must be from 0 to 10");
        }
    }
    target.is_copy = std::ranges::all_of(source.parts, [&](const Part& part) { return wishes.allow_copy_of(part); });
    const Codec own = source.parts.front().info.codec;
    target.codec = wishes.codec.value_or(target.is_copy || own == Codec::opus ? own : Codec::vorbis);

    Shape richest;
    for (const Part& part : source.parts) {
        richest.rate = std::max(richest.rate, part.shape.rate);
        if (part.shape.channels() > richest.channels()) {
            richest.speakers = part.shape.speakers;
        }
    }
    target.shape = {wishes.rate.value_or(richest.rate), wishes.channels
                                                            ? usual_speakers(target.codec, *wishes.channels)
                                                            : choose_speakers(target.codec, richest.speakers)};
    target.merges_speakers = !wishes.channels && !has_room(richest.speakers, target.shape.speakers);
    return target;
}

SoundInfo describe_product(const Source& source, const Target& target) {
    using formats::sound::rescale;
    std::vector<SoundInfo> parts(source.parts.size());
    std::ranges::transform(source.parts, parts.begin(), &Part::info);
    if (target.codec != Codec::opus) {
        return formats::sound::join(parts, target.shape.rate);
    }
    // Opus changes the rate a second time, and players ignore a loop that ends even a frame too late.
    SoundInfo info = formats::sound::join(parts, formats::opus_rate);
    info.frames = rescale(formats::sound::join(parts, target.shape.rate).frames, target.shape.rate, formats::opus_rate);
    formats::sound::fit_to_length(info);
    return info;
}

std::vector<std::string> list_warnings(const Source& source, const Target& target) {
    std::vector<std::string> warnings = source.warnings;
    uint64_t frames = 0;
    size_t misplaced = 0;
    for (const Part& part : source.parts) {
        SoundInfo info = part.info;
        frames += info.frames;
        misplaced += formats::sound::fit_to_length(info);
    }
    if (frames == 0) {
        warnings.emplace_back("the sound has no samples");
    }
    if (misplaced > 0) {
        warnings.push_back("loops or cues that are not within the sound are left out: " + std::to_string(misplaced));
    }
    if (target.merges_speakers) {
        warnings.push_back(
            "Ogg has no channel for some of the sound's speakers, so they are mixed into the nearest ones" +
            note("set 'format' to 'pcm' to keep them apart"));
    }
    return warnings;
}

} // namespace assetninja::audio
