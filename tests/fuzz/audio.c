/* An audio file. It is refused with a cause, or else gives finite samples, and the same samples for
 * a page whatever was read before. */
#include "assets/decoders/decoding.h"
#include "assets/framing/ogg_pages.h"
#include "fuzz/fuzz.h"
#include <stdlib.h>

static void add_file(struct bytes bytes)
{
    add_binary_seed(bytes.data, bytes.size);
}

static void prepare(void)
{
    static const char tags[] = "LOOPSTART=10 LOOP_LENGTH=99 WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x3";
    struct sound noise = make_noise(600, 2, 8000), quiet = make_noise(5 * PAGE_FRAMES, 1, RATE);
    memset(quiet.samples + 99, 0, (quiet.frames - 99) * sizeof(float));
    struct bytes vorbis = encode(noise, AS_VORBIS), opus = encode(noise, AS_OPUS),
                 mp3 = encode(noise, AS_MP3);
    add_file(remux(vorbis, (struct remux){.tags = tags}));
    add_file(remux(vorbis, (struct remux){.has_other_stream = true}));
    add_file(remux(encode(quiet, AS_VORBIS), (struct remux){.jitter = 48}));
    add_file(
        JOIN(remux(opus, (struct remux){.tags = tags}), remux(opus, (struct remux){.serial = 1})));
    add_file(remux(encode(quiet, AS_OPUS), (struct remux){0}));
    add_file(JOIN(id3v2_tag(20), encode_flac(quiet, 16, 0, tags), id3v1_tag()));
    add_file(encode_flac(quiet, 20, 1, tags));
    add_file(JOIN(mp3, id3v2_tag(20), mp3));
    add_file(JOIN(LITERAL("junk"), encode(quiet, AS_MP3)));
    add_file(wav_of(JOIN(riff_chunk("fmt ", JOIN(LITERAL("\x55"), zeroes(29))),
                         riff_chunk("smpl", zeroes(60)), riff_chunk("data", mp3))));
    add_file(encode(noise, AS_WAV));
    add_file(JOIN(encode(noise, AS_WAV), riff_chunk("cue ", zeroes(4 + 24)),
                  riff_chunk("LIST", JOIN(LITERAL("adtl"),
                                          riff_chunk("labl", JOIN(zeroes(4), LITERAL("AH")))))));
    add_file(encode(noise, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM));
    add_file(encode(noise, SF_FORMAT_CAF | SF_FORMAT_PCM_16));
    add_dictionary_words(
        "OggS fLaC RIFF WAVE data fact smpl labl ds64 caff desc kuki alac ID3 TAG APETAGEX "
        "Xing Info LOOPEND= ftyp \xFF\xFB \xFF\xF8 \xFF\xFF\xFF\xFF");
}

static void check_pages(struct audio_file *file, const struct audio_info *info)
{
    enum { MOST_PAGES = 8 };
    static float first[CLIP_MAX_CHANNELS * PAGE_FRAMES], again[CLIP_MAX_CHANNELS * PAGE_FRAMES];
    struct audio_problems problems = {0};
    uint32_t last = MIN((info->frames - 1) / PAGE_FRAMES, MOST_PAGES);
    size_t count = (size_t)info->channels * PAGE_FRAMES;
    if (!audio_file_read_page(file, last, first, &problems) ||
        !audio_file_read_page(file, 0, again, &problems) ||
        !audio_file_read_page(file, last, again, &problems)) {
        assert_true(problems.fault[0]);
        return;
    }
    assert_int_equal(memcmp(first, again, count * sizeof(float)), 0);
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(first[i]) <= CLIP_MAX_SAMPLE))
            fail_msg("a sample is %g", first[i]);
    }
}

static void check_cues(int descriptor, const struct audio_info *info)
{
    struct cues cues;
    assert_true(audio_file_read_cues(descriptor, info->frames, &cues));
    for (uint32_t i = 0; i < cues.count; i++) {
        assert_in_range(cues.items[i].frame, i ? cues.items[i - 1].frame : 0, info->frames - 1);
        assert_true(cues.items[i].label[0]);
    }
    free(cues.items);
}

static void test_input(const char *text, size_t size)
{
    struct audio_info info;
    struct audio_problems problems = {0};
    int descriptor = input_of((struct bytes){(uint8_t *)text, size}).descriptor;
    struct audio_file *file = audio_file_probe(descriptor, "", &info, &problems)
                                  ? audio_file_open(descriptor, "", &info, &problems)
                                  : NULL;
    assert_int_equal(file == NULL, problems.fault[0] != '\0');
    assert_printable(problems.fault);
    if (!file)
        return;
    assert_in_range(info.channels, 1, CLIP_MAX_CHANNELS);
    assert_in_range(info.rate, 1, INT32_MAX);
    assert_in_range(info.frames, 1, INT32_MAX);
    assert_true(info.loop_first < info.loop_end && info.loop_end <= info.frames);
    for (uint32_t i = 0; i < info.channels; i++)
        assert_true(info.speakers[i] < SPEAKER_COUNT);
    check_pages(file, &info);
    check_cues(descriptor, &info);
    audio_file_close(file);
}

static bool is_sealed(ogg_page *page)
{
    uint8_t header[OGG_HEADER_BYTES];
    memcpy(header, page->header, sizeof header);
    bool is_right = ogg_has_right_checksum(page);
    memcpy(page->header, header, sizeof header);
    return is_right;
}

/* Changes a byte of an Ogg page, and mends the checksum that would hide the change. */
static void mutate(struct mutant *mutant)
{
    uint8_t *bytes = (uint8_t *)mutant->bytes;
    size_t start = mutant_pick(mutant, "O");
    ogg_page page;
    while (start-- > 0 && !ogg_parse_page(bytes + start, mutant->size - start, &page))
        continue;
    if (start == SIZE_MAX || !is_sealed(&page)) {
        if (mutant->size > 0)
            bytes[random_below(&mutant->random, (uint32_t)MIN(mutant->size, 200))]++;
        return;
    }
    uint32_t size = (uint32_t)(page.header_len + page.body_len);
    uint32_t reach = random_below(&mutant->random, 2) ? size : MIN(size, 200);
    page.header[random_below(&mutant->random, reach)] = (uint8_t)random_bits(&mutant->random);
    ogg_page_checksum_set(&page);
}

const struct fuzz_target audio_target = {"audio", prepare, test_input, mutate};
