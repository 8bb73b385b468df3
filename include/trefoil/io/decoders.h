/**
 * @file Hooks for a program's own decoders, to be set in trf_load_desc.
 *
 * They let a program read what Trefoil cannot, such as KTX2 images, and let a browser lend the
 * decoders that it has. With a scheduler, a hook may be called on several threads at once. Each
 * gets the options' `decoder_user`, and on failure writes the cause into `error->message`.
 */
#ifndef TRF_IO_DECODERS_H
#define TRF_IO_DECODERS_H

#include <trefoil/image.h>

TRF_BEGIN_DECLS

/**
 * Decodes the image of a texture. It is asked before Trefoil's own decoders.
 *
 * @param[out] out_image From trf_image_create(); the loader destroys it.
 * @return TRF_ERROR_UNSUPPORTED to leave the image to Trefoil. Other failures are warnings, but for
 *         TRF_ERROR_OUT_OF_MEMORY.
 */
typedef trf_result trf_image_decoder(const void *bytes, size_t size, trf_image **out_image,
                                     trf_error *error, void *user);

/** What a buffer view of EXT_meshopt_compression holds. */
typedef enum trf_meshopt_mode {
    TRF_MESHOPT_ATTRIBUTES = 0,
    TRF_MESHOPT_TRIANGLES = 1,
    TRF_MESHOPT_INDICES = 2,
} trf_meshopt_mode;

/** What is done to its elements after decompression. */
typedef enum trf_meshopt_filter {
    TRF_MESHOPT_NO_FILTER = 0,
    TRF_MESHOPT_OCTAHEDRAL = 1,
    TRF_MESHOPT_QUATERNION = 2,
    TRF_MESHOPT_EXPONENTIAL = 3,
} trf_meshopt_filter;

/** A compressed buffer view, whose numbers are all as the extension demands. Fields may be added.
 */
typedef struct trf_meshopt_view {
    const void *bytes;
    size_t size;
    trf_meshopt_mode mode;
    trf_meshopt_filter filter;
    uint32_t count;
    uint32_t stride;
    void *elements; /**< To be filled: `count` times `stride` bytes. */
} trf_meshopt_view;

/** Decodes a buffer view in place of meshoptimizer. */
typedef trf_result trf_meshopt_decoder(const trf_meshopt_view *view, trf_error *error, void *user);

/** An attribute that is wanted from a Draco mesh. */
typedef struct trf_draco_attribute {
    uint32_t id;         /**< Draco's unique id. */
    uint32_t components; /**< 1 to 4. */
    /** To be filled, vertex after vertex. Integers keep their values, and are not normalised. */
    float *values;
} trf_draco_attribute;

typedef struct trf_draco_mesh trf_draco_mesh;

/** A primitive of KHR_draco_mesh_compression. Fields may be added. */
struct trf_draco_mesh {
    const void *bytes;
    size_t size;
    /**
     * To be called once, when the counts are known. It provides `indices` and each attribute's
     * `values`, or fails with the result that the decoder should return.
     */
    trf_result (*reserve)(trf_draco_mesh *mesh, uint32_t vertex_count, uint32_t triangle_count);
    uint32_t *indices; /**< To be filled: three for each triangle. */
    trf_draco_attribute *attributes;
    uint32_t attribute_count;
};

/** Decodes a primitive in place of libdraco. */
typedef trf_result trf_draco_decoder(trf_draco_mesh *mesh, trf_error *error, void *user);

/**
 * Names the optional libraries that this build reads files with, as "Draco 1.5.5"; NULL past the
 * last. Each is opened only when a file needs it.
 */
TRF_API const char *trf_get_optional_library(uint32_t index);

TRF_END_DECLS

#endif
