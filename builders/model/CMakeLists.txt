_assetninja_art_builder(model
    PATTERNS *.gltf *.glb *.obj *.fbx
    SOURCES accessors.cpp document.cpp extensions.cpp fbx_maps.cpp glb.cpp import.cpp import_materials.cpp
            import_normals.cpp import_skins.cpp jobs.cpp main.cpp materials.cpp mesh.cpp mtl.cpp nodes.cpp obj.cpp
            options.cpp parts.cpp primitive.cpp quantize.cpp references.cpp slots.cpp stream.cpp tangents.cpp
            wavefront.cpp
    FORMATS model.hpp texture.hpp
    DIGEST "${CMAKE_CURRENT_SOURCE_DIR}/../art/usage.hpp"
    LIBRARIES libassimp-dev=pkg-config:assimp libb64-dev=file:b64 libmeshoptimizer-dev=cmake:meshoptimizer
              liburiparser-dev=pkg-config:liburiparser)
