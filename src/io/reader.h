/*
 * What the reader of a format works with. It builds the model in `ctx` through the ordinary API.
 *
 * The first failure is kept and later ones are ignored, so a reader can take many values in a row
 * and look at trf_reader_status() once. It need not tidy up: the context, scratch memory, held
 * blobs and files all go when the load ends.
 */
#ifndef TRF_SRC_IO_READER_H
#define TRF_SRC_IO_READER_H

#include <trefoil/io/loader.h>
#include <trefoil/scene/texture.h>

#include "base/blob.h"
#include "base/context.h"
#include "io/json/json.h"
#include "io/watch.h"

typedef struct trf_bytes {
    const unsigned char *data;
    size_t size;
} trf_bytes;

/* A file that the model refers to. */
typedef struct trf_source {
    trf_request request;
    bool answered;
    trf_result result;  /* TRF_OK if it was found */
    const char *reason; /* if it was not */
    trf_bytes bytes;
} trf_source;

/* An encoded image that some texture uses. */
typedef struct trf_picture {
    const trf_source *source; /* NULL for one inside another file */
    trf_bytes bytes;
    const char *label;
    trf_texture texture; /* the first; the others are its clones */
    trf_image *image;
    bool is_counted; /* among the decoded bytes */
    trf_result result;
    char reason[160];
} trf_picture;

/* A cube texture that waits for its faces to be decoded. */
typedef struct trf_pending_cube {
    trf_texture texture;
    trf_texture faces[6];
    struct trf_pending_cube *next;
} trf_pending_cube;

struct trf_reader {
    trf_context *ctx;
    trf_load_desc options;
    const char *name; /* of the model's file */
    trf_bytes file;
    trf_json json; /* the file, if it is JSON; else absent */
    void *state;   /* the format's own */

    /* The rest is not for formats. */
    trf_allocator allocator;
    trf_watch *watch;  /* NULL if there is none */
    trf_error failure; /* whose message is the cause alone */
    TRF_ARRAY(void *) scratch;
    TRF_ARRAY(trf_blob *) blobs;
    TRF_ARRAY(char *) warnings;
    TRF_ARRAY(trf_source *) requests; /* the sources that the loader's user must answer */
    trf_map sources_by_uri;
    TRF_ARRAY(trf_picture) pictures;
    trf_map pictures_by_origin;
    trf_pending_cube *cubes; /* in scratch memory */
    uint64_t decoded_bytes;
    uint64_t drawn_vertices;
    uint32_t node_count;
    uint32_t repeated_warnings;
};

/* A format is an entry in the table of formats.c. Its functions return trf_reader_status(), or
 * the failure of a call on the context, whose message then becomes the cause. */
typedef struct trf_format {
    const char *name;       /* for messages: "glTF" */
    const char *extensions; /* in lower case: ".gltf .glb" */
    /* By `file`. If no format knows the file and it is JSON, asked again with `json` set. */
    bool (*recognise)(const trf_reader *reader);
    /* Calls trf_reader_request() for what `build` needs, other than images. It is called again
     * once those are answered, until it asks for nothing new. May be NULL. */
    trf_result (*prepare)(trf_reader *reader);
    trf_result (*build)(trf_reader *reader, trf_node *out_root);
    /* Frees what `state`, which is not NULL, owns beyond scratch memory. May be NULL. */
    void (*finish)(trf_reader *reader);
} trf_format;

/* Failures and warnings. A place is such as "line 3", or NULL; the file's name is added later. */

static inline trf_result trf_reader_status(const trf_reader *reader)
{
    return reader->failure.code;
}

/* Both return the reader's status, which is then never TRF_OK. */
trf_result trf_reader_fail(trf_reader *reader, trf_result code, const char *place,
                           const char *format, ...) TRF_PRINTF(4, 5);
trf_result trf_reader_fail_memory(trf_reader *reader);

/* Takes the result of a call on the context or the reader, and returns the reader's status. A
 * failure that has no place yet gets this one. */
trf_result trf_reader_check(trf_reader *reader, const char *place, trf_result result);

/* Repeats are dropped, and so is all after the first hundred. */
void trf_reader_warn(trf_reader *reader, const char *place, const char *format, ...)
    TRF_PRINTF(3, 4);
bool trf_reader_wants_warnings(const trf_reader *reader);

/* Memory that lasts as long as the load. These fail the reader when they return NULL. */

void *trf_reader_alloc(trf_reader *reader, size_t count, size_t item_size); /* zeroed */
char *trf_reader_copy_text(trf_reader *reader, const char *text, size_t length);
/* Takes over a block from the reader's allocator; NULL is taken as its having run out. */
void *trf_reader_adopt(trf_reader *reader, void *block);
/* Unset, and counted as decoded bytes. The reader holds it; whoever keeps it retains it. */
trf_blob *trf_reader_create_blob(trf_reader *reader, uint64_t count, size_t item_size);

/* Room for `more` items in a TRF_ARRAY, counted as decoded bytes. `finish` must free the array. */
#define TRF_READER_RESERVE(reader, array, more)                                                    \
    ((array)->count + (uint64_t)(more) <= (array)->capacity                                        \
         ? TRF_OK                                                                                  \
         : trf_reader_grow((reader), &(array)->items, &(array)->capacity,                          \
                           (array)->count + (uint64_t)(more), sizeof *(array)->items))
trf_result trf_reader_grow(trf_reader *reader, void *items_address, uint32_t *capacity,
                           uint64_t needed, size_t item_size);

/* For tasks, which may not touch the reader. */
static inline bool trf_reader_is_cancelled(const trf_reader *reader)
{
    return trf_watch_is_cancelled(reader->watch);
}

/* Limits. Call these before the work that they count. They also notice that the load has been
 * cancelled, and return the reader's status. */

trf_result trf_reader_count_decoded(trf_reader *reader, uint64_t count, uint64_t item_size);
trf_result trf_reader_count_node(trf_reader *reader, uint32_t depth);
trf_result trf_reader_count_drawn(trf_reader *reader, uint64_t vertices, uint64_t instances);

/* Other files. A `uri` must last as long as the load, as JSON strings and scratch memory do. */

/* The one source of this URI, answered by the next call of `prepare` or `build`; or NULL, with the
 * reader failed. Whether a missing one is an error is for the format to say. */
const trf_source *trf_reader_request(trf_reader *reader, const char *uri, trf_request_kind kind);

/*
 * The URI for a path that another program wrote into the file at `base_uri`, or with NULL into the
 * model. Quotes go, and of an absolute path that cannot be followed only the file's name stays.
 * NULL, with the reader failed, when out of memory.
 */
const char *trf_reader_resolve_path(trf_reader *reader, const char *base_uri, const char *path);

/*
 * Creates a texture of an image file or data URI. After `build`, the loader fetches each image
 * once, decodes them all in parallel, and warns of those that fail. `desc` may be NULL.
 */
trf_result trf_reader_load_texture(trf_reader *reader, const char *uri,
                                   const trf_texture_desc *desc, trf_texture *out_texture);

/* The same for an image that lies in a file of the load. Warnings call it `label`. */
trf_result trf_reader_decode_texture(trf_reader *reader, trf_bytes bytes, const char *label,
                                     const trf_texture_desc *desc, trf_texture *out_texture);

/* Creates a texture that becomes a cube of these textures' images, once they are decoded. */
trf_result trf_reader_join_cube(trf_reader *reader, const trf_texture faces[6],
                                trf_texture *out_texture);

/* `bytes` without the UTF-8 byte order mark and white space at their start. */
trf_bytes trf_bytes_skip_blank(trf_bytes bytes);

/* For the loader. */

trf_result trf_reader_detect_format(trf_reader *reader, const trf_format **out_format);
/* What a file is that often stands in for the one wanted ("a Git LFS pointer..."), or NULL. */
const char *trf_describe_impostor(trf_bytes bytes);
trf_result trf_reader_decode_pictures(trf_reader *reader);
/* Frees all that the reader has, but for its context and its requests. */
void trf_reader_clear(trf_reader *reader);

#endif
