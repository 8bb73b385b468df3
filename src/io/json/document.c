/* Parsing a document for a reader, and telling it where in one something is wrong. */
#include "io/json/entries.h"
#include "io/reader.h"

#include <stdio.h>
#include <string.h>

#define PLACE_SIZE   sizeof(((trf_error *)NULL)->place)
#define MESSAGE_SIZE sizeof(((trf_error *)NULL)->message)

/* Columns count characters, as editors do. */
static void describe_offset(const char *text, size_t offset, char *place)
{
    size_t line = 1;
    size_t column = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n') {
            line++;
            column = 1;
        } else if (((unsigned char)text[i] & 0xc0) != 0x80) {
            column++;
        }
    }
    snprintf(place, PLACE_SIZE, "line %zu, column %zu", line, column);
}

static trf_result fail_parsing(trf_reader *reader, const trf_json_parser *parser, trf_result result,
                               const char *text, size_t size)
{
    char place[PLACE_SIZE];
    describe_offset(text, TRF_MIN(parser->stop, size), place);
    if (result == TRF_ERROR_OUT_OF_MEMORY) {
        return trf_reader_fail_memory(reader);
    }
    if (parser->too_deep) {
        return trf_reader_fail(reader, result, place, "JSON is nested deeper than the limit of %u",
                               reader->options.max_nesting);
    }
    if (result == TRF_ERROR_LIMIT) {
        return trf_reader_check(reader, place, trf_reader_count_decoded(reader, UINT64_MAX, 1));
    }
    return trf_reader_fail(reader, result, place, "JSON syntax error: %s",
                           parser->stop >= size ? "the text is cut off" : parser->complaint);
}

/* Each value but the root follows one of these marks. Strings may hold more, but seldom many. */
static size_t estimate_entries(const char *text, size_t size)
{
    enum {
        BLOCK = 128
    }; // of a fixed length, so that it is vectorised
    size_t count = BLOCK;
    for (; size >= BLOCK; text += BLOCK, size -= BLOCK) {
        uint8_t marks = 0;
        for (int i = 0; i < BLOCK; i++) {
            marks += (text[i] == ',') | (text[i] == '[') | (text[i] == '{');
        }
        count += marks;
    }
    return count;
}

static trf_result parse_copy(trf_reader *reader, const char *text, size_t size,
                             trf_json_document *document)
{
    char *copy =
        trf_reader_adopt(reader, trf_alloc(&reader->allocator, size + TRF_JSON_PADDING, 1));
    if (!copy) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    memcpy(copy, text, size);
    memset(copy + size, 0, TRF_JSON_PADDING);

    uint64_t room = reader->options.max_decoded_bytes - reader->decoded_bytes;
    trf_json_parser parser = {
        .allocator = &reader->allocator,
        .max_nesting = (uint32_t)TRF_MIN(reader->options.max_nesting, size),
        .max_entries = (uint32_t)TRF_MIN(room / sizeof(trf_json_entry), UINT32_MAX),
    };
    // Growing the entries would copy them. Past the limit they do grow, which is where it is
    // checked.
    size_t estimate = estimate_entries(text, size);
    if (estimate < parser.max_entries &&
        !TRF_ARRAY_RESERVE(&reader->allocator, &parser.entries, estimate)) {
        return trf_reader_fail_memory(reader);
    }
    trf_result result = trf_json_parse_in_place(&parser, copy);
    if (result == TRF_OK && parser.stop < size) {
        result = TRF_ERROR_FORMAT;
        parser.complaint = "more text follows the last bracket";
    }
    if (result != TRF_OK) {
        trf_free(&reader->allocator, parser.entries.items);
        return fail_parsing(reader, &parser, result, text, size);
    }
    *document = (trf_json_document){.reader = reader,
                                    .text = copy,
                                    .entries = trf_reader_adopt(reader, parser.entries.items),
                                    .entry_count = parser.entries.count};
    return trf_reader_count_decoded(reader, parser.entries.count, sizeof(trf_json_entry));
}

static trf_result index_large_objects(trf_reader *reader, trf_json_document *document)
{
    bool indexed = true;
    for (uint32_t i = 0; i < document->entry_count; i++) {
        const trf_json_entry *object = &document->entries[i];
        if (object->type != TRF_JSON_OBJECT || object->as.children.count <= TRF_JSON_SMALL_OBJECT) {
            continue;
        }
        const trf_json_entry *members = document->entries + object->as.children.first;
        for (uint32_t at = 0; indexed && at < object->as.children.count; at++) {
            indexed =
                trf_map_set(&reader->allocator, &document->members,
                            trf_json_member_hash(object, document->text + members[at].key), at + 1);
        }
    }
    if (document->members.entries) {
        trf_reader_adopt(reader, document->members.entries);
    }
    return indexed ? trf_reader_status(reader) : trf_reader_fail_memory(reader);
}

trf_result trf_json_parse(trf_reader *reader, const void *text, size_t size, trf_json *out_root)
{
    *out_root = (trf_json){0};
    const char *start = text;
    if (size >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0) {
        start += 3;
        size -= 3;
    }
    // Some exporters pad a GLB's text with zeros in place of spaces.
    while (size > 0 && start[size - 1] == '\0') {
        size--;
    }
    if (size > UINT32_MAX - TRF_JSON_PADDING) {
        return trf_reader_fail(reader, TRF_ERROR_LIMIT, NULL, "JSON is past the limit of 4 GiB");
    }
    trf_json_document *document = trf_reader_alloc(reader, 1, sizeof *document);
    if (!document) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    TRF_TRY(parse_copy(reader, start, size, document));
    TRF_TRY(index_large_objects(reader, document));
    const trf_json_entry *root = document->entries + document->entry_count - 1;
    *out_root = (trf_json){document, root->type == TRF_JSON_ABSENT ? NULL : root};
    return TRF_OK;
}

static bool holds(const trf_json_entry *entry, uint32_t index)
{
    return (entry->type == TRF_JSON_ARRAY || entry->type == TRF_JSON_OBJECT) &&
           index - entry->as.children.first < entry->as.children.count;
}

static void format_step(char *step, size_t capacity, const char *format, ...) TRF_PRINTF(3, 4);
static void format_step(char *step, size_t capacity, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(step, capacity, format, arguments);
    va_end(arguments);
}

/* Entries do not know their parents, but those lie further on: one pass meets them all in turn. */
static const char *describe_value(trf_json value, char *buffer)
{
    const trf_json_document *document = value.document;
    char *start = buffer + PLACE_SIZE - 1;
    *start = '\0';
    uint32_t child = (uint32_t)(value.entry - document->entries);
    for (uint32_t i = child + 1; i < document->entry_count; i++) {
        const trf_json_entry *parent = &document->entries[i];
        if (!holds(parent, child)) {
            continue;
        }
        char step[64];
        if (parent->type == TRF_JSON_ARRAY) {
            format_step(step, sizeof step, "[%u]", child - parent->as.children.first);
        } else {
            format_step(step, sizeof step, ".%s", document->text + document->entries[child].key);
        }
        size_t length = strlen(step);
        if (length + 3 > (size_t)(start - buffer)) {
            return memset(start - 3, '.', 3);
        }
        start -= length;
        memcpy(start, step, length); // NOLINT(bugprone-not-null-terminated-result): a prefix
        child = i;
    }
    return start + (*start == '.');
}

trf_result trf_json_fail(trf_json value, trf_result code, const char *format, ...)
{
    trf_reader *reader = value.document->reader;
    TRF_TRY(trf_reader_status(reader));
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char place[PLACE_SIZE];
    return trf_reader_fail(reader, code, describe_value(value, place), "%s", cause);
}

trf_result trf_json_check(trf_json value, trf_result result)
{
    trf_reader *reader = value.document->reader;
    if (result == TRF_OK || reader->failure.place[0]) {
        return trf_reader_status(reader);
    }
    char place[PLACE_SIZE];
    return trf_reader_check(reader, describe_value(value, place), result);
}

void trf_json_warn(trf_json value, const char *format, ...)
{
    trf_reader *reader = value.document->reader;
    if (!trf_reader_wants_warnings(reader)) {
        return;
    }
    char cause[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    trf_format_line(cause, sizeof cause, format, arguments);
    va_end(arguments);
    char place[PLACE_SIZE];
    trf_reader_warn(reader, describe_value(value, place), "%s", cause);
}
