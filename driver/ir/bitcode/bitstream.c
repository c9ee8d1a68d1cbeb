#include "ir/bitcode/bitstream.h"

enum { TAG_END_BLOCK, TAG_ENTER_BLOCK, TAG_DEFINE_ABBREVIATION, TAG_PLAIN_RECORD, TAG_FIRST_ABBREVIATION };
enum { ENCODING_LITERAL, ENCODING_FIXED, ENCODING_VBR, ENCODING_ARRAY, ENCODING_CHAR6, ENCODING_BLOB };

enum {
    WORD_BITS = 32,
    BLOCK_ID_WIDTH = 8,
    BLOCK_TAG_WIDTH_WIDTH = 4,
    PLAIN_FIELD_WIDTH = 6,
    OPERAND_COUNT_WIDTH = 5,
    OPERAND_LITERAL_WIDTH = 8,
    OPERAND_ENCODING_WIDTH = 3,
    OPERAND_WIDTH_WIDTH = 5,
    CHAR6_WIDTH = 6,
};

// At most 32 bits, which lie inside the stream.
static uint32_t bits_at(Bytes stream, uint64_t position, unsigned width) {
    uint64_t window = 0;
    size_t offset = position / 8;
    if (stream.size - offset >= sizeof window)
        window = load_u64(stream.data + offset);
    else
        memcpy(&window, stream.data + offset, stream.size - offset);
    return (uint32_t)((window >> (position % 8)) & ((UINT64_C(1) << width) - 1));
}

static uint64_t bits_left(const BitReader *reader) {
    uint64_t end = (uint64_t)reader->stream.size * 8;
    return reader->position < end ? end - reader->position : 0;
}

// A reader that has failed yields zeros, so that an entry needs one check at its end.
static uint32_t fail(BitReader *reader) {
    reader->failed = true;
    return 0;
}

static uint32_t read_fixed(BitReader *reader, unsigned width) {
    if (reader->failed || width > bits_left(reader))
        return fail(reader);
    uint32_t value = bits_at(reader->stream, reader->position, width);
    reader->position += width;
    return value;
}

static uint64_t read_vbr(BitReader *reader, unsigned width) {
    uint32_t more = UINT32_C(1) << (width - 1);
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += width - 1) {
        uint32_t chunk = read_fixed(reader, width);
        value |= (uint64_t)(chunk & (more - 1)) << shift;
        if (!(chunk & more))
            return value;
    }
    return fail(reader);
}

// The number of items that follow, each of which takes at least a bit.
static uint64_t read_count(BitReader *reader) {
    uint64_t count = read_vbr(reader, PLAIN_FIELD_WIDTH);
    return count <= bits_left(reader) ? count : fail(reader);
}

static Bytes read_aligned_bytes(BitReader *reader, uint64_t size) {
    Bytes bytes = {0};
    uint64_t start = align_up(reader->position, WORD_BITS);
    if (bytes_slice(&bytes, reader->stream, start / 8, size))
        reader->position = align_up(start + size * 8, WORD_BITS);
    else
        fail(reader);
    return bytes;
}

static void read_block(BitEntry *entry, BitReader *reader) {
    entry->id = read_vbr(reader, BLOCK_ID_WIDTH);
    uint64_t width = read_vbr(reader, BLOCK_TAG_WIDTH_WIDTH);
    if (width < BITSTREAM_TOP_WIDTH || width > WORD_BITS)
        fail(reader);
    entry->width = (unsigned)width;
    entry->bit_count = reader->position - entry->first_bit;

    uint64_t body_start = align_up(reader->position, WORD_BITS);
    reader->position = body_start;
    uint64_t word_count = read_fixed(reader, WORD_BITS);
    reader->position = body_start;
    entry->body = read_aligned_bytes(reader, (word_count + 1) * sizeof(uint32_t));
}

static BitOperand read_operand(BitReader *reader) {
    if (read_fixed(reader, 1))
        return (BitOperand){ENCODING_LITERAL, read_vbr(reader, OPERAND_LITERAL_WIDTH)};
    unsigned encoding = read_fixed(reader, OPERAND_ENCODING_WIDTH);
    if (encoding < ENCODING_FIXED || encoding > ENCODING_BLOB)
        fail(reader);
    if (encoding != ENCODING_FIXED && encoding != ENCODING_VBR)
        return (BitOperand){encoding, 0};
    uint64_t width = read_vbr(reader, OPERAND_WIDTH_WIDTH);
    if (width > WORD_BITS)
        fail(reader);
    return (BitOperand){width == 0 ? ENCODING_LITERAL : encoding, width};
}

static void read_abbreviation(BitReader *reader) {
    uint64_t count = read_vbr(reader, OPERAND_COUNT_WIDTH);
    if (count > BITSTREAM_MAX_OPERANDS || reader->abbreviation_count == BITSTREAM_MAX_ABBREVIATIONS) {
        fail(reader);
        return;
    }
    BitAbbreviation *abbreviation = &reader->abbreviations[reader->abbreviation_count++];
    abbreviation->count = count;
    for (size_t i = 0; i < count; i++)
        abbreviation->operands[i] = read_operand(reader);
}

// Characters are returned in their six-bit form.
static uint64_t read_scalar(BitReader *reader, BitOperand operand) {
    switch (operand.encoding) {
    case ENCODING_LITERAL: return operand.value;
    case ENCODING_FIXED: return read_fixed(reader, (unsigned)operand.value);
    case ENCODING_VBR: return read_vbr(reader, (unsigned)operand.value);
    case ENCODING_CHAR6: return read_fixed(reader, CHAR6_WIDTH);
    default: return fail(reader);
    }
}

static void read_fields(BitEntry *entry, uint64_t *taken, BitReader *reader, BitOperand operand,
                        uint64_t count) {
    for (uint64_t i = 0; i < count && !reader->failed; i++, ++*taken) {
        uint64_t value = read_scalar(reader, operand);
        if (*taken < BITSTREAM_MAX_FIELDS)
            entry->fields[*taken] = value;
    }
}

// LLVM refuses an array of literals too. Its elements would take no bits, so nothing would bound the work.
static void read_array(BitEntry *entry, uint64_t *taken, BitReader *reader, BitOperand element) {
    if (element.encoding == ENCODING_LITERAL)
        fail(reader);
    read_fields(entry, taken, reader, element, read_count(reader));
}

static void read_plain_record(BitEntry *entry, BitReader *reader) {
    uint64_t taken = 0;
    entry->id = read_vbr(reader, PLAIN_FIELD_WIDTH);
    read_fields(entry, &taken, reader, (BitOperand){ENCODING_VBR, PLAIN_FIELD_WIDTH}, read_count(reader));
}

static void read_abbreviated_record(BitEntry *entry, BitReader *reader, size_t number) {
    if (number >= reader->abbreviation_count || reader->abbreviations[number].count == 0) {
        fail(reader);
        return;
    }
    const BitAbbreviation *abbreviation = &reader->abbreviations[number];
    uint64_t taken = 0;
    entry->id = read_scalar(reader, abbreviation->operands[0]);
    for (size_t i = 1; i < abbreviation->count; i++) {
        BitOperand operand = abbreviation->operands[i];
        if (operand.encoding == ENCODING_BLOB)
            entry->body = read_aligned_bytes(reader, read_count(reader));
        else if (operand.encoding == ENCODING_ARRAY && i + 1 < abbreviation->count)
            read_array(entry, &taken, reader, abbreviation->operands[++i]);
        else
            read_fields(entry, &taken, reader, operand, 1);
    }
}

void bit_reader_start(BitReader *reader, Bytes stream) {
    *reader = (BitReader){.stream = stream, .position = WORD_BITS, .width = BITSTREAM_TOP_WIDTH};
}

void bit_reader_enter(BitReader *reader, const BitReader *outer, const BitEntry *block) {
    size_t start = (size_t)(block->body.data - outer->stream.data);
    *reader = (BitReader){.stream = {outer->stream.data, start + block->body.size},
                          .position = (uint64_t)start * 8 + WORD_BITS,
                          .width = block->width};
}

bool bit_reader_next(BitEntry *entry, BitReader *reader, Error *err) {
    *entry = (BitEntry){.kind = BIT_ENTRY_RECORD, .first_bit = reader->position};
    uint32_t tag = read_fixed(reader, reader->width);
    switch (tag) {
    case TAG_END_BLOCK: entry->kind = BIT_ENTRY_END; break;
    case TAG_ENTER_BLOCK:
        entry->kind = BIT_ENTRY_BLOCK;
        read_block(entry, reader);
        break;
    case TAG_DEFINE_ABBREVIATION:
        entry->kind = BIT_ENTRY_ABBREVIATION;
        read_abbreviation(reader);
        break;
    case TAG_PLAIN_RECORD: read_plain_record(entry, reader); break;
    default: read_abbreviated_record(entry, reader, tag - TAG_FIRST_ABBREVIATION); break;
    }
    if (reader->failed)
        return error_set(err, "the bitcode is cut short or damaged at byte %zu",
                         (size_t)entry->first_bit / 8);
    if (entry->kind != BIT_ENTRY_BLOCK)
        entry->bit_count = reader->position - entry->first_bit;
    return true;
}

static void write_fixed(BitWriter *writer, uint32_t value, unsigned width) {
    writer->pending |= (uint64_t)value << writer->pending_count;
    writer->pending_count += width;
    if (writer->pending_count >= WORD_BITS) {
        buffer_add_u32(writer->out, (uint32_t)writer->pending);
        writer->pending >>= WORD_BITS;
        writer->pending_count -= WORD_BITS;
    }
}

static void write_vbr(BitWriter *writer, uint32_t value, unsigned width) {
    uint32_t more = UINT32_C(1) << (width - 1);
    for (; value >= more; value >>= width - 1)
        write_fixed(writer, (value & (more - 1)) | more, width);
    write_fixed(writer, value, width);
}

void bit_writer_copy(BitWriter *writer, Bytes stream, uint64_t first_bit, uint64_t bit_count) {
    for (uint64_t done = 0; done < bit_count; done += WORD_BITS) {
        unsigned width = bit_count - done < WORD_BITS ? (unsigned)(bit_count - done) : WORD_BITS;
        write_fixed(writer, bits_at(stream, first_bit + done, width), width);
    }
}

void bit_writer_align(BitWriter *writer) {
    if (writer->pending_count > 0)
        write_fixed(writer, 0, WORD_BITS - writer->pending_count);
}

void bit_writer_block_header(BitWriter *writer, unsigned outer_width, uint32_t id, unsigned width) {
    write_fixed(writer, TAG_ENTER_BLOCK, outer_width);
    write_vbr(writer, id, BLOCK_ID_WIDTH);
    write_vbr(writer, width, BLOCK_TAG_WIDTH_WIDTH);
}

size_t bit_writer_begin_block(BitWriter *writer) {
    bit_writer_align(writer);
    size_t length_offset = writer->out->size;
    buffer_add_u32(writer->out, 0);
    return length_offset;
}

void bit_writer_end_block(BitWriter *writer, unsigned width, size_t length_offset) {
    write_fixed(writer, TAG_END_BLOCK, width);
    bit_writer_align(writer);
    if (writer->out->failed)
        return;
    uint32_t word_count = (uint32_t)((writer->out->size - length_offset) / sizeof word_count - 1);
    memcpy(writer->out->data + length_offset, &word_count, sizeof word_count);
}

void bit_writer_bare_record(BitWriter *writer, unsigned width, uint32_t code) {
    write_fixed(writer, TAG_PLAIN_RECORD, width);
    write_vbr(writer, code, PLAIN_FIELD_WIDTH);
    write_vbr(writer, 0, PLAIN_FIELD_WIDTH);
}
