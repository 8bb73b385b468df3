/* Textures are made at once, and their images decoded together when the model has been built. */
#include "io/reader.h"

#include "image/image.h"
#include "io/image/decode.h"
#include "scene/texture.h"

#include <stdio.h>
#include <string.h>

static trf_result share_picture(trf_reader *reader, trf_picture picture,
                                const trf_texture_desc *desc, trf_texture *out_texture)
{
    const void *origin = picture.source ? (const void *)picture.source : picture.bytes.data;
    uint64_t number = trf_map_get(&reader->pictures_by_origin, (uintptr_t)origin);
    if (number && reader->pictures.items[number - 1].bytes.size == picture.bytes.size) {
        trf_texture_desc defaults = trf_texture_desc_default();
        TRF_TRY(trf_texture_clone(reader->ctx, reader->pictures.items[number - 1].texture,
                                  out_texture));
        TRF_TRY(trf_texture_set_name(reader->ctx, *out_texture, NULL));
        return trf_texture_set_desc(reader->ctx, *out_texture, desc ? desc : &defaults);
    }
    TRF_TRY(trf_texture_create(reader->ctx, NULL, desc, out_texture));
    // The reader's own reference, so that a format may release the one that it is given.
    TRF_TRY(trf_texture_retain(reader->ctx, *out_texture));
    picture.texture = *out_texture;
    picture.label = trf_reader_copy_text(reader, picture.label, strlen(picture.label));
    if (!picture.label || !TRF_ARRAY_PUSH(&reader->allocator, &reader->pictures, picture) ||
        !trf_map_set(&reader->allocator, &reader->pictures_by_origin, (uintptr_t)origin,
                     reader->pictures.count)) {
        return trf_reader_fail_memory(reader);
    }
    return TRF_OK;
}

trf_result trf_reader_load_texture(trf_reader *reader, const char *uri,
                                   const trf_texture_desc *desc, trf_texture *out_texture)
{
    *out_texture = (trf_texture){0};
    const trf_source *source = trf_reader_request(reader, uri, TRF_REQUEST_IMAGE);
    if (!source) {
        return trf_reader_status(reader);
    }
    trf_picture picture = {.source = source, .label = source->request.uri};
    return trf_reader_check(reader, NULL, share_picture(reader, picture, desc, out_texture));
}

trf_result trf_reader_decode_texture(trf_reader *reader, trf_bytes bytes, const char *label,
                                     const trf_texture_desc *desc, trf_texture *out_texture)
{
    *out_texture = (trf_texture){0};
    trf_picture picture = {.bytes = bytes, .label = label};
    return trf_reader_check(reader, NULL, share_picture(reader, picture, desc, out_texture));
}

trf_result trf_reader_join_cube(trf_reader *reader, const trf_texture faces[6],
                                trf_texture *out_texture)
{
    *out_texture = (trf_texture){0};
    trf_pending_cube *cube = trf_reader_alloc(reader, 1, sizeof *cube);
    TRF_TRY(trf_reader_status(reader));
    TRF_TRY(trf_texture_create(reader->ctx, NULL, NULL, out_texture));
    *cube = (trf_pending_cube){.texture = *out_texture, .next = reader->cubes};
    memcpy(cube->faces, faces, sizeof cube->faces);
    reader->cubes = cube;
    return TRF_OK;
}

static void fill_cube(trf_reader *reader, const trf_pending_cube *cube)
{
    const trf_image *faces[TRF_CUBE_FACES];
    for (int i = 0; i < TRF_CUBE_FACES; i++) {
        faces[i] = trf_texture_get_image(reader->ctx, cube->faces[i]);
        if (!faces[i]) {
            return; // it was skipped, or has had its warning
        }
        if (faces[i]->width != faces[0]->width || faces[i]->height != faces[0]->width ||
            faces[i]->format != faces[0]->format) {
            trf_reader_warn(reader, NULL,
                            "a cube texture is left out: its faces are not equal squares");
            return;
        }
    }
    trf_texture_source_share(reader->ctx, trf_texture_find(reader->ctx, cube->texture)->source,
                             TRF_CUBE_FACES, faces);
}

static void give_up(trf_picture *picture, trf_result result, const char *reason)
{
    picture->result = result;
    snprintf(picture->reason, sizeof picture->reason, "%.*s", (int)sizeof picture->reason - 1,
             reason);
}

/* Reads the header alone, so that the limit holds before any pixel has memory. */
static trf_result measure(trf_reader *reader, trf_picture *picture)
{
    if (picture->source) {
        picture->bytes = picture->source->bytes;
        if (picture->source->result != TRF_OK) {
            give_up(picture, picture->source->result, picture->source->reason);
        }
    }
    if (picture->result != TRF_OK || reader->options.skip_images) {
        return TRF_OK;
    }
    // Decoding meets a bad header again, if the program's own decoder does not take the file.
    trf_image_header header;
    picture->is_counted =
        trf_image_peek(picture->bytes.data, picture->bytes.size, &header, NULL) == TRF_OK;
    if (!picture->is_counted) {
        return TRF_OK;
    }
    uint64_t pixel_size = trf_pixel_format_get_size(header.format);
    return trf_reader_check(
        reader, picture->label,
        trf_reader_count_decoded(reader, (uint64_t)header.width * header.height, pixel_size));
}

static trf_result decode_bytes(const trf_reader *reader, trf_bytes bytes, trf_image **out_image,
                               trf_error *error)
{
    const trf_load_desc *options = &reader->options;
    trf_result result = TRF_ERROR_UNSUPPORTED;
    if (options->decode_image) {
        result =
            options->decode_image(bytes.data, bytes.size, out_image, error, options->decoder_user);
    }
    return result == TRF_ERROR_UNSUPPORTED
               ? trf_image_decode(&reader->allocator, bytes.data, bytes.size, out_image, error)
               : result;
}

static void decode(void *job, uint32_t index)
{
    trf_reader *reader = job;
    trf_picture *picture = &reader->pictures.items[index];
    if (picture->result != TRF_OK || trf_reader_is_cancelled(reader)) {
        return;
    }
    trf_error error = {0};
    trf_result result = decode_bytes(reader, picture->bytes, &picture->image, &error);
    if (result != TRF_OK) {
        const char *impostor = trf_describe_impostor(picture->bytes);
        give_up(picture, result, impostor ? impostor : error.message);
    }
    uint64_t share = (TRF_STAGE_FREEZE - TRF_STAGE_IMAGES) * ((uint64_t)index + 1);
    trf_watch_advance(reader->watch, TRF_STAGE_IMAGES + (unsigned)(share / reader->pictures.count));
}

/* Encoding a JPEG again would lose more of it, and as a PNG it would be ten times the size. */
static trf_result keep_jpeg(trf_reader *reader, const trf_picture *picture)
{
    trf_bytes file = picture->bytes;
    if (file.size < 2 || file.data[0] != 0xff || file.data[1] != 0xd8) {
        return TRF_OK;
    }
    trf_texture_source *source = trf_texture_find(reader->ctx, picture->texture)->source;
    source->jpeg = trf_blob_create(&reader->ctx->allocator, file.data, file.size, 1);
    return source->jpeg ? TRF_OK : trf_reader_fail_memory(reader);
}

trf_result trf_reader_decode_pictures(trf_reader *reader)
{
    for (uint32_t i = 0; i < reader->pictures.count; i++) {
        TRF_TRY(measure(reader, &reader->pictures.items[i]));
    }
    if (!reader->options.skip_images) {
        trf_run_tasks(&reader->ctx->scheduler, decode, reader, reader->pictures.count);
    }
    for (uint32_t i = 0; i < reader->pictures.count; i++) {
        const trf_picture *picture = &reader->pictures.items[i];
        if (picture->result == TRF_ERROR_OUT_OF_MEMORY) {
            return trf_reader_fail_memory(reader);
        }
        if (picture->result != TRF_OK) {
            trf_reader_warn(reader, NULL, "a texture is left out: cannot read %s: %s",
                            picture->label, picture->reason);
        } else if (picture->image) {
            TRF_TRY(trf_reader_count_decoded(reader, !picture->is_counted,
                                             picture->image->pixels->size));
            TRF_TRY(trf_texture_set_image(reader->ctx, picture->texture, picture->image));
            TRF_TRY(keep_jpeg(reader, picture));
        }
    }
    for (const trf_pending_cube *cube = reader->cubes; cube; cube = cube->next) {
        fill_cube(reader, cube);
    }
    return trf_reader_status(reader);
}
