#include "assets/framing/caf.h"

enum { FILE_HEADER_BYTES = 8, CHUNK_HEADER_BYTES = 12, CHUNK_HEAD_BYTES = 64, MOST_CHUNKS = 256 };

static uint32_t alac_flags_of(const uint8_t *cookie)
{
    enum { OLD_PREFIX_BYTES = 24, DEPTH_AT = 5 };
    uint8_t bits = cookie[DEPTH_AT + (bytes_match(cookie + 4, "frma") ? OLD_PREFIX_BYTES : 0)];
    return bits == 16 ? 1 : bits == 20 ? 2 : bits == 24 ? 3 : 4;
}

void caf_find_layout(const struct input *input, struct caf_layout *caf)
{
    enum { CODING_AT = 8, FLAGS_AT = 12 };
    uint8_t chunk[CHUNK_HEAD_BYTES];
    const uint8_t *body = chunk + CHUNK_HEADER_BYTES;
    *caf = (struct caf_layout){0};
    input_read_at(input, chunk, sizeof chunk, 0);
    if (!bytes_match(chunk, "caff"))
        return;
    int64_t at = FILE_HEADER_BYTES;
    for (int i = 0;
         i < MOST_CHUNKS && input_read_at(input, chunk, sizeof chunk, at) > CHUNK_HEADER_BYTES;
         i++) {
        uint64_t size = big_endian(chunk + 4, 8);
        at += CHUNK_HEADER_BYTES;
        if (size > (uint64_t)(input->size - at)) {
            if (bytes_match(chunk, "data")) {
                caf->data_size_at = at - 8;
                caf->data_size = input->size - at;
                caf->is_truncated = size != UINT64_MAX;
            }
            return;
        }
        if (bytes_match(chunk, "desc") && bytes_match(body + CODING_AT, "alac") &&
            big_endian(body + FLAGS_AT, 4) == 0)
            caf->alac_flags_at = at + FLAGS_AT;
        else if (bytes_match(chunk, "kuki"))
            caf->alac_flags = alac_flags_of(body);
        at += (int64_t)size;
    }
}
