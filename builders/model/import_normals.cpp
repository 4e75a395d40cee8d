#include "builders/model/import.hpp"
#include "builders/model/vectors.hpp"

namespace assetninja::model {

void fill_in_normals(const aiScene& scene) {
    for (const aiMesh* mesh : std::span(scene.mMeshes, scene.mNumMeshes)) {
        for (const aiFace& face : std::span(mesh->mFaces, mesh->HasNormals() ? mesh->mNumFaces : 0)) {
            const std::span corners(face.mIndices, face.mNumIndices);
            const auto edge = [&](size_t to) { return mesh->mVertices[corners[to]] - mesh->mVertices[corners[0]]; };
            for (const unsigned corner : corners) {
                if (aiVector3D& normal = mesh->mNormals[corner]; normal == aiVector3D()) {
                    normal = unit_or(corners.size() == 3 ? edge(1) ^ edge(2) : aiVector3D(), {0, 0, 1});
                }
            }
        }
    }
}

} // namespace assetninja::model
