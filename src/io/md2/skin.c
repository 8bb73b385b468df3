/*
 * Finding the skin. A file names PCX pictures by their path in the game's folder, or, for a player,
 * none. Models travel with their skins beside them, converted but under the same stem.
 */
#include "io/md2/md2.h"

#include <stdio.h>
#include <string.h>

#define MAX_SKINS 32 /* as in Quake II */

static const char *last_part(const char *path)
{
    const char *part = path;
    for (const char *at = path; *at; at++) {
        part = strchr("/\\:", *at) ? at + 1 : part;
    }
    return part;
}

/* `name` with another extension, if there is such a file; else NULL. */
static const char *try_extension(trf_reader *reader, const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    size_t stem = dot ? (size_t)(dot - name) : strlen(name);
    size_t size = stem + strlen(extension) + 1;
    char *uri = trf_reader_alloc(reader, size, 1);
    if (!uri) {
        return NULL;
    }
    snprintf(uri, size, "%.*s%s", (int)stem, name, extension);
    const trf_source *source = trf_reader_request(reader, uri, TRF_REQUEST_IMAGE);
    return source && source->answered && source->result == TRF_OK ? uri : NULL;
}

static const char *try_stem(trf_reader *reader, const char *path)
{
    const char *name = last_part(path);
    const char *png = *name ? try_extension(reader, name, ".png") : NULL;
    const char *jpeg = *name ? try_extension(reader, name, ".jpg") : NULL;
    return png ? png : jpeg;
}

const char *trf_md2_choose_skin(trf_reader *reader, const trf_md2 *md2)
{
    if (md2->coordinates.count == 0) {
        return NULL;
    }
    // From the least wanted to the most. All are asked for at once, as a download takes a while.
    const char *best = try_stem(reader, reader->name);
    char path[TRF_MD2_SKIN_SIZE + 1] = "";
    for (uint32_t i = TRF_MIN(md2->skins.count, MAX_SKINS); i-- > 0;) {
        trf_md2_read_name(trf_md2_row(&md2->skins, i), TRF_MD2_SKIN_SIZE, path);
        const char *found = try_stem(reader, path);
        best = found ? found : best;
    }
    // Failing those, the first as it is named, which the loader warns of if it is of no use.
    const char *first = last_part(path);
    return best || !*first ? best : trf_reader_copy_text(reader, first, strlen(first));
}
