/* The table of formats, and telling which of them a file is in. */
#include "io/reader.h"
#include "io/uri.h"

#include <stdio.h>
#include <string.h>

extern const trf_format trf_gltf_format;
extern const trf_format trf_md2_format;
extern const trf_format trf_fbx_format;
extern const trf_format trf_collada_format;
extern const trf_format trf_three_format;
extern const trf_format trf_ply_format;
extern const trf_format trf_stl_format;
extern const trf_format trf_obj_format;

/* Formats with a firm signature come before those that are recognised by their look. */
static const trf_format *const formats[] = {
    &trf_stl_format, // by its size, since a binary one may start with anything
    &trf_gltf_format,  &trf_md2_format, &trf_fbx_format, &trf_collada_format,
    &trf_three_format, &trf_ply_format, &trf_obj_format, NULL,
};

trf_bytes trf_bytes_skip_blank(trf_bytes bytes)
{
    size_t start = bytes.size >= 3 && memcmp(bytes.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    while (start < bytes.size && bytes.data[start] && strchr(" \t\r\n", bytes.data[start])) {
        start++;
    }
    return start ? (trf_bytes){bytes.data + start, bytes.size - start} : bytes;
}

static bool starts_with(trf_bytes bytes, const char *lower_case)
{
    return bytes.size >= strlen(lower_case) &&
           trf_starts_with_any_case((const char *)bytes.data, lower_case);
}

static bool is_utf16(trf_bytes bytes)
{
    const unsigned char *at = bytes.data;
    return starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff") ||
           (bytes.size >= 4 && ((at[0] == '{' && !at[1] && !at[3]) || (!at[0] && at[1] == '{')));
}

const char *trf_describe_impostor(trf_bytes bytes)
{
    enum {
        HEAD = 4096
    };
    trf_bytes text = trf_bytes_skip_blank((trf_bytes){bytes.data, TRF_MIN(bytes.size, HEAD)});
    if (text.size == 0 && bytes.size <= HEAD) {
        return "the file is empty";
    }
    if (starts_with(text, "version https://git-lfs")) {
        return "it is a Git LFS pointer, not the file itself; fetch that with git lfs pull";
    }
    if (starts_with(text, "<!doctype html") || starts_with(text, "<html")) {
        return "it is an HTML page, not the file itself; download the raw file";
    }
    if (starts_with(bytes, "pk\x03\x04") || starts_with(bytes, "\x1f\x8b")) {
        return "it is a zip or gzip archive; unpack it first";
    }
    return is_utf16(bytes) ? "the text is UTF-16; save it as UTF-8" : NULL;
}

static const trf_format *find_by_content(const trf_reader *reader)
{
    for (size_t i = 0; formats[i]; i++) {
        if (formats[i]->recognise(reader)) {
            return formats[i];
        }
    }
    return NULL;
}

static bool lists_extension(const char *list, const char *extension)
{
    for (const char *at = strchr(list, '.'); at; at = strchr(at + 1, '.')) {
        char listed[16];
        snprintf(listed, sizeof listed, "%.*s", (int)strcspn(at, " "), at);
        if (strlen(listed) == strlen(extension) && trf_starts_with_any_case(extension, listed)) {
            return true;
        }
    }
    return false;
}

static const trf_format *find_by_extension(const char *name)
{
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && formats[i]; i++) {
        if (lists_extension(formats[i]->extensions, extension)) {
            return formats[i];
        }
    }
    return NULL;
}

bool trf_has_model_extension(const char *path)
{
    return path && find_by_extension(path);
}

static trf_result fail_unknown(trf_reader *reader)
{
    char names[256] = "";
    for (size_t i = 0; formats[i]; i++) {
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s%s", i ? ", " : "", formats[i]->name);
    }
    return trf_reader_fail(reader, TRF_ERROR_UNSUPPORTED, NULL,
                           "not a model in a format that Trefoil reads (%s)", names);
}

trf_result trf_reader_detect_format(trf_reader *reader, const trf_format **out_format)
{
    *out_format = find_by_content(reader);
    if (*out_format) {
        return TRF_OK;
    }
    const char *impostor = trf_describe_impostor(reader->file);
    if (impostor) {
        return trf_reader_fail(reader, TRF_ERROR_FORMAT, NULL, "%s", impostor);
    }
    trf_bytes text = trf_bytes_skip_blank(reader->file);
    if (starts_with(text, "{") || starts_with(text, "[")) {
        TRF_TRY(trf_json_parse(reader, reader->file.data, reader->file.size, &reader->json));
        *out_format = find_by_content(reader);
    }
    if (!*out_format) {
        *out_format = find_by_extension(reader->name);
    }
    return *out_format ? TRF_OK : fail_unknown(reader);
}
