#include "builders/model/accessors.hpp"
#include "builders/model/import.hpp"

#include <cstring>

namespace assetninja::model {
namespace {

/// The exporter keeps the shape of the tree. Its names are not always Assimp's, since they must be UTF-8.
void pair_nodes(const Document& document, size_t number, const aiNode& node, std::map<size_t, const aiNode*>& nodes) {
    nodes[number] = &node;
    for (size_t i = 0; i < node.mNumChildren; ++i) {
        pair_nodes(document, document.at("nodes", number).at("children").at(i), *node.mChildren[i], nodes);
    }
}

size_t add_skin(Document& document, const Json& joints, const std::string& matrices) {
    document.json["accessors"].push_back({{"bufferView", document.add_view(matrices)},
                                          {"componentType", Component::real},
                                          {"count", joints.size()},
                                          {"type", "MAT4"}});
    document.json["skins"].push_back(
        {{"joints", joints}, {"inverseBindMatrices", document.list("accessors").size() - 1}});
    return document.list("skins").size() - 1;
}

} // namespace

void import_skins(Document& document, const aiScene& scene) {
    if (document.list("skins").empty()) {
        return;
    }
    const Json merged = document.at("skins", 0);
    const std::string merged_matrices = read_accessor(document, merged.at("inverseBindMatrices")).bytes;
    std::map<size_t, const aiNode*> nodes;
    pair_nodes(document, document.at("scenes", 0).at("nodes").at(0), *scene.mRootNode, nodes);
    std::map<std::string, size_t> joints;
    for (size_t i = 0; i < merged.at("joints").size(); ++i) {
        joints[nodes.at(merged.at("joints").at(i))->mName.C_Str()] = i;
    }

    document.json["skins"] = Json::array();
    std::map<std::string, size_t> skins; // by their matrices
    for (const auto& [number, node] : nodes) {
        if (!document.at("nodes", number).contains("skin")) {
            continue;
        }
        std::string matrices = merged_matrices;
        for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
            for (const aiBone* bone : std::span(scene.mMeshes[mesh]->mBones, scene.mMeshes[mesh]->mNumBones)) {
                aiMatrix4x4t<float> by_columns = bone->mOffsetMatrix;
                by_columns.Transpose();
                std::memcpy(&matrices.at(joints.at(bone->mName.C_Str()) * sizeof(by_columns)), &by_columns,
                            sizeof(by_columns));
            }
        }
        if (!skins.contains(matrices)) {
            skins[matrices] = add_skin(document, merged.at("joints"), matrices);
        }
        document.json["nodes"][number]["skin"] = skins[matrices];
    }
}

} // namespace assetninja::model
