// The intermediate product between a .pack file and its archive.
//
// The job that chooses the members sees all that the seeds reach, even what another pack holds. It is cheap, and its
// result changes only with the members. So the job that copies gigabytes runs only then.
#pragma once

#include <assetninja/builder.hpp>
#include <assetninja/formats/binary.hpp>

namespace assetninja::pack {

struct Contents {
    static constexpr std::string_view magic = "ANPC";
    static constexpr uint32_t version = 2;
    static constexpr std::string_view suffix = "-contents"; ///< Follows the path of the .pack file.

    struct Member {
        std::string source;
        uint32_t sub_id = 0;
        uint32_t is_compressed = 0;

        static auto fields(auto& self) { return std::tie(self.source, self.sub_id, self.is_compressed); }
    };

    std::string path; ///< This is the archive's path as a product.
    uint32_t alignment = 0;
    std::vector<Member> members; ///< Sorted by source and SubId.
    std::string catalog;         ///< It has each member's hash.

    static auto fields(auto& self) { return std::tie(self.path, self.alignment, self.members, self.catalog); }
};

Contents read_contents(const std::filesystem::path& file);

} // namespace assetninja::pack
