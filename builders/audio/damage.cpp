#include "builders/audio/damage.hpp"

#include "builders/common/sources.hpp"

#include <ogg/ogg.h>

namespace assetninja::audio {
namespace {

using namespace formats::sound;

/// Returns how many bytes follow the samples that are neither a chunk nor a tag.
uint64_t count_stray_bytes(const File& file, const ChunkList& list) {
    const auto samples = std::ranges::find_if(list.chunks, &Chunk::has_samples);
    if (samples == list.chunks.end()) {
        return 0;
    }
    const uint64_t end = samples->end() + samples->size % 2;
    const std::string next = file.read(end, 8);
    const bool is_chunk = samples + 1 != list.chunks.end() && samples[1].end() <= file.size + 8;
    return is_chunk || next.size() < 8 || next.starts_with("ID3") || next.starts_with("TAG") ? 0 : file.size - end;
}

} // namespace

void check_fault(std::string_view fault) {
    if (!fault.empty()) {
        throw Error(std::string(fault));
    }
}

void check_ogg_pages(const File& file) {
    ogg_sync_state sync{};
    ogg_sync_init(&sync);
    const std::unique_ptr<ogg_sync_state, decltype(&ogg_sync_clear)> owner(&sync, ogg_sync_clear);
    bool has_ended = false;
    constexpr long piece = 65536;
    for (uint64_t offset = 0; offset < file.size; offset += piece) {
        ogg_sync_wrote(&sync, static_cast<long>(file.read(offset, piece).copy(ogg_sync_buffer(&sync, piece), piece)));
        ogg_page page{};
        while (const int status = ogg_sync_pageout(&sync, &page)) {
            if (status < 0 && !has_ended) { // Taggers append to the end.
                throw Error("a page of this Ogg file is damaged");
            }
            has_ended = status < 0 || ogg_page_eos(&page) != 0;
        }
    }
    if (!has_ended) {
        art::fail_cut_short();
    }
}

std::vector<std::string> check_stated_sizes(const File& file, const ChunkList& list) {
    constexpr uint64_t few_bytes = 256; // Some programs count their own header among the samples.
    const auto excess = [&](uint64_t stated) {
        // A program that wrote to a pipe could not know the size, and has put a huge one.
        const bool is_unknown = stated >= 0x7FFF0000 && stated < uint64_t{UINT32_MAX} + 65536;
        return stated > file.size && !is_unknown ? stated - file.size : 0;
    };
    if (excess(list.stated_size) > few_bytes) {
        art::fail_cut_short();
    }
    const auto samples = std::ranges::find_if(list.chunks, &Chunk::has_samples);
    const uint64_t of_samples = samples != list.chunks.end() ? excess(samples->end()) : 0;
    const uint64_t missing = std::max(excess(list.stated_size), of_samples);
    if (of_samples == 0 && missing <= 8) { // Many programs count the first 8 bytes, or padding that they leave out.
        return {};
    }
    return {"the header counts " + std::to_string(missing) + " bytes more than the file has" +
            note("the product has all the samples that are there")};
}

std::optional<std::string> check_finalised(const File& file, const ChunkList& list, uint64_t frames) {
    // libsndfile itself reads on to the end of a file that still has the size which it writes first.
    const bool is_at_risk = !list.is_aiff && (list.stated_size != 16 || frames == 0);
    const uint64_t stray = is_at_risk ? count_stray_bytes(file, list) : 0;
    if (stray == 0) {
        return std::nullopt;
    }
    const std::string cure = note("a recording may have been broken off; import it as raw data and save it again");
    if (frames == 0) {
        throw Error("the header was never finalised: it counts no samples, but " + std::to_string(stray) +
                    " bytes follow" + cure);
    }
    return std::to_string(stray) + " bytes follow the samples that the header counts, and are left out" + cure;
}

} // namespace assetninja::audio
