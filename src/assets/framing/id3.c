#include "assets/framing/id3.h"

#include "base/macros.h"

/* Returns 0 if there is no tag. */
static int64_t tag_size(const uint8_t *head)
{
    enum { ID3V2_HEADER_BYTES = 10, ID3V2_HAS_FOOTER = 0x10, APE_IS_HEADER = 0x20 };
    if (bytes_match(head, "ID3") && (head[6] | head[7] | head[8] | head[9]) < 0x80) {
        return (head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9]) +
               ID3V2_HEADER_BYTES * (head[5] & ID3V2_HAS_FOOTER ? 2 : 1);
    }
    if (bytes_match(head, "APETAGEX"))
        return ID3_HEAD_BYTES +
               (head[23] & APE_IS_HEADER ? (int64_t)little_endian(head + 12, 4) : 0);
    return bytes_match(head, "TAG") ? ID3V1_BYTES : 0;
}

bool id3_is_tag(const uint8_t *head)
{
    return tag_size(head) > 0;
}

int64_t id3_skip(const struct input *input, int64_t offset)
{
    uint8_t bytes[512];
    for (size_t count; (count = input_read_at(input, bytes, sizeof bytes, offset)) > 0;) {
        int64_t skipped = tag_size(bytes);
        /* The zeroes with which an MP4 file begins are no padding. */
        if (skipped == 0 && !bytes_match(bytes + 4, "ftyp")) {
            while ((size_t)skipped < count && bytes[skipped] == 0)
                skipped++;
        }
        if (skipped == 0)
            break;
        offset += skipped;
    }
    return MIN(offset, input->size);
}
