#include "io/gltf/physical.h"

// clang-format off
#define NUMBER(key, field, fallback) {key, offsetof(trf_material_desc, field), 1, fallback}
#define COLOR(key, field, fallback)  {key, offsetof(trf_material_desc, field), 3, fallback}
#define TEXTURE(key, field)          {key, offsetof(trf_material_desc, field), 0, 0}
// clang-format on

const gltf_physical_extension trf_gltf_physical_extensions[] = {
    {GLTF_CLEARCOAT,
     {
         NUMBER("clearcoatFactor", clearcoat, 0),
         NUMBER("clearcoatRoughnessFactor", clearcoat_roughness, 0),
         TEXTURE("clearcoatTexture", clearcoat_map),
         TEXTURE("clearcoatRoughnessTexture", clearcoat_roughness_map),
         TEXTURE("clearcoatNormalTexture", clearcoat_normal_map),
     }},
    {"KHR_materials_ior", {NUMBER("ior", ior, 1.5F)}},
    {GLTF_SHEEN,
     {
         COLOR("sheenColorFactor", sheen_color, 0),
         NUMBER("sheenRoughnessFactor", sheen_roughness, 0),
         TEXTURE("sheenColorTexture", sheen_color_map),
         TEXTURE("sheenRoughnessTexture", sheen_roughness_map),
     }},
    {"KHR_materials_specular",
     {
         NUMBER("specularFactor", specular_intensity, 1),
         COLOR("specularColorFactor", specular_color, 1),
         TEXTURE("specularTexture", specular_intensity_map),
         TEXTURE("specularColorTexture", specular_color_map),
     }},
    {"KHR_materials_transmission",
     {
         NUMBER("transmissionFactor", transmission, 0),
         TEXTURE("transmissionTexture", transmission_map),
     }},
    {"KHR_materials_volume",
     {
         NUMBER("thicknessFactor", thickness, 0),
         NUMBER("attenuationDistance", attenuation_distance, 0),
         COLOR("attenuationColor", attenuation_color, 1),
         TEXTURE("thicknessTexture", thickness_map),
     }},
    {0},
};
