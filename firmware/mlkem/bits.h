/* Little-endian streams of bit fields, for the portable kernels. Only the widths decide a branch. */
#ifndef MLKEM_BITS_H
#define MLKEM_BITS_H

#include <stdint.h>

typedef struct {
    const uint8_t *next;
    uint32_t bits;
    unsigned count;
} mlkem_bit_reader;

typedef struct {
    uint8_t *next;
    uint32_t bits;
    unsigned count;
} mlkem_bit_writer;

static inline uint32_t mlkem_read_bits(mlkem_bit_reader *reader, unsigned width)
{
    for (; reader->count < width; reader->count += 8)
        reader->bits |= (uint32_t)*reader->next++ << reader->count;
    uint32_t field = reader->bits & ((1u << width) - 1);
    reader->bits >>= width;
    reader->count -= width;
    return field;
}

/* field must be below 2^width. */
static inline void mlkem_write_bits(mlkem_bit_writer *writer, uint32_t field, unsigned width)
{
    writer->bits |= field << writer->count;
    for (writer->count += width; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (uint8_t)writer->bits;
        writer->bits >>= 8;
    }
}

/* Two 12-bit fields, the first in the low bits. */
static inline uint32_t mlkem_load_24(const uint8_t bytes[3])
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

#endif
