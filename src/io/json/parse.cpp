// RapidJSON's SAX reader behind a C interface. Nothing here needs the C++ runtime library.
#include "io/json/entries.h"

// The reader is always given its allocator, so it never makes one.
#define RAPIDJSON_NEW(object)    nullptr
#define RAPIDJSON_DELETE(object) (void)(object)

#include <rapidjson/internal/strtod.h>

// In RapidJSON 1.1.0 the exponent of 0.0000000001e-2147483639 overflows, and then indexes a table.
// With -fwrapv it comes out above 308, which no other number's does.
namespace rapidjson::internal
{
inline double StrtodUnwrapped(double digits, int exponent)
{
    return exponent > 308 ? 0 : StrtodNormalPrecision(digits, exponent);
}
} // namespace rapidjson::internal
#define StrtodNormalPrecision StrtodUnwrapped

#include <rapidjson/reader.h>

namespace
{

// RapidJSON cannot cope with a failed allocation, so it gets all that the nesting limit lets it
// need in advance: two numbers for each open container.
struct ReservedStack {
    void *block;

    void *Realloc(void * /*old*/, size_t /*old_size*/, size_t /*size*/) const
    {
        return block;
    }
    static void Free(void * /*block*/)
    {
    }
};

// Values wait on a stack until their container closes, and then move to the entries together.
struct Builder : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Builder> {
    trf_json_parser *parser = nullptr;
    const char *text = nullptr;
    trf_json_entries waiting = {};
    uint32_t next_key = 0; // of the value to come
    uint16_t next_key_start = 0;
    uint32_t depth = 0;
    trf_result failure = TRF_OK;

    bool Reserve(trf_json_entries *array, uint32_t more)
    {
        uint64_t needed = uint64_t{array->count} + more;
        if (needed <= array->capacity) {
            return true;
        }
        if (uint64_t{parser->entries.count} + waiting.count >= parser->max_entries) {
            failure = TRF_ERROR_LIMIT;
        } else if (!TRF_ARRAY_RESERVE(parser->allocator, array, needed)) {
            failure = TRF_ERROR_OUT_OF_MEMORY;
        }
        return failure == TRF_OK;
    }
    bool Add(trf_json_type type)
    {
        if (!Reserve(&waiting, 1)) {
            return false;
        }
        // Filled in where it lies: copying an entry just written in parts would stall.
        trf_json_entry &entry = waiting.items[waiting.count++];
        entry.key = next_key;
        entry.key_start = next_key_start;
        entry.type = type;
        next_key = 0;
        return true;
    }
    trf_json_entry &Last() const
    {
        return waiting.items[waiting.count - 1];
    }
    bool Open(trf_json_type type)
    {
        if (++depth > parser->max_nesting) {
            parser->too_deep = true;
            failure = TRF_ERROR_LIMIT;
            return false;
        }
        return Add(type);
    }
    bool Store(uint32_t count)
    {
        trf_json_entries *entries = &parser->entries;
        if (!Reserve(entries, count)) {
            return false;
        }
        waiting.count -= count;
        for (uint32_t i = 0; i < count; i++) {
            entries->items[entries->count + i] = waiting.items[waiting.count + i];
        }
        entries->count += count;
        return true;
    }
    bool Close(uint32_t count)
    {
        depth--;
        waiting.items[waiting.count - count - 1].as.children = {parser->entries.count, count};
        return Store(count);
    }

    bool Null()
    {
        return Add(TRF_JSON_ABSENT);
    }
    bool Bool(bool value)
    {
        return Add(TRF_JSON_BOOLEAN) && (Last().as.boolean = value, true);
    }
    bool Double(double value)
    {
        return Add(TRF_JSON_NUMBER) && (Last().as.number = value, true);
    }
    bool Int(int value)
    {
        return Double(value);
    }
    bool Uint(unsigned value)
    {
        return Double(value);
    }
    bool Int64(int64_t value)
    {
        return Double(static_cast<double>(value));
    }
    bool Uint64(uint64_t value)
    {
        return Double(static_cast<double>(value));
    }
    bool String(const char *value, rapidjson::SizeType /*length*/, bool /*copy*/)
    {
        return Add(TRF_JSON_STRING) &&
               (Last().as.string = static_cast<uint32_t>(value - text), true);
    }
    bool Key(const char *key, rapidjson::SizeType /*length*/, bool /*copy*/)
    {
        next_key = static_cast<uint32_t>(key - text);
        next_key_start = trf_json_key_start(key);
        return true;
    }
    bool StartObject()
    {
        return Open(TRF_JSON_OBJECT);
    }
    bool EndObject(rapidjson::SizeType count)
    {
        return Close(count);
    }
    bool StartArray()
    {
        return Open(TRF_JSON_ARRAY);
    }
    bool EndArray(rapidjson::SizeType count)
    {
        return Close(count);
    }
};

const char *complaint_of(rapidjson::ParseErrorCode code)
{
    switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
        return "more text follows the last bracket";
    case rapidjson::kParseErrorObjectMissName:
        return "expected a name in double quotes";
    case rapidjson::kParseErrorObjectMissColon:
        return "expected ':'";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
        return "expected ',' or '}'";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
        return "expected ',' or ']', and a value after each ','";
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
        return "a \\u escape is malformed";
    case rapidjson::kParseErrorStringEscapeInvalid:
        return "a string holds a line break, a control character or a lone backslash";
    case rapidjson::kParseErrorStringMissQuotationMark:
        return "a string is not closed";
    case rapidjson::kParseErrorStringInvalidEncoding:
        return "the text is not UTF-8";
    case rapidjson::kParseErrorNumberTooBig:
        return "a number is too large";
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
        return "expected a digit";
    default:
        return "expected a value";
    }
}

// Flattened, so that the place in the text can stay in a register from token to token.
__attribute__((flatten)) trf_result parse(trf_json_parser *parser, char *text, ReservedStack stack,
                                          size_t stack_size)
{
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseIterativeFlag |
                               rapidjson::kParseValidateEncodingFlag;
    rapidjson::GenericReader<rapidjson::UTF8<>, rapidjson::UTF8<>, ReservedStack> reader(
        &stack, stack_size);
    rapidjson::InsituStringStream stream(text);
    Builder builder;
    builder.parser = parser;
    builder.text = text;

    rapidjson::ParseResult parsed = reader.Parse<flags>(stream, builder);
    parser->stop = parsed.IsError() ? parsed.Offset() : stream.Tell();
    if (!parsed.IsError()) {
        builder.Store(1);
    } else if (builder.failure == TRF_OK) {
        builder.failure = TRF_ERROR_FORMAT;
        parser->complaint = complaint_of(parsed.Code());
    }
    trf_free(parser->allocator, builder.waiting.items);
    return builder.failure;
}

} // namespace

trf_result trf_json_parse_in_place(trf_json_parser *parser, char *text)
{
    size_t levels = size_t{parser->max_nesting} + 1;
    size_t level_size = 2 * sizeof(rapidjson::SizeType);
    void *block = trf_alloc(parser->allocator, levels, level_size);
    if (!block) {
        return TRF_ERROR_OUT_OF_MEMORY;
    }
    trf_result result = parse(parser, text, ReservedStack{block}, levels * level_size);
    trf_free(parser->allocator, block);
    return result;
}
