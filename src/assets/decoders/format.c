#include "assets/decoders/format.h"

#include "assets/decoders/wav.h"
#include "assets/framing/id3.h"
#include "assets/framing/mp3_frames.h"
#include "assets/framing/ogg_pages.h"

enum { HEAD_BYTES = 64 };

/* A signature has either a decoder or the name of a format that is not read. */
struct signature {
    size_t at;
    const char *bytes;
    const struct decoder *decoder;
    const char *name;
};

static const struct signature file_signatures[] = {
    {0, "fLaC", &flac_decoder, NULL},
    {0, "FORM", &sndfile_decoder, NULL},
    {0, "caff", &sndfile_decoder, NULL},
    {4, "ftyp", NULL, "MP4 (M4A, AAC)"},
    {0, "ADIF", NULL, "AAC"},
    {0, "\x30\x26\xB2\x75\x8E\x66\xCF\x11", NULL, "WMA"},
    {0, "\x1A\x45\xDF\xA3", NULL, "WebM or Matroska"},
    {0, "MThd", NULL, "MIDI"},
    {8, "RMID", NULL, "MIDI"},
    {8, "AVI ", NULL, "AVI"},
    {8, "XWMA", NULL, "xWMA"},
    {8, "FEV ", NULL, "an FMOD bank"},
    {0, "FSB5", NULL, "an FMOD bank"},
    {0, "BKHD", NULL, "a Wwise bank"},
    {0, "wvpk", NULL, "WavPack"},
    {0, "MAC ", NULL, "Monkey's Audio"},
    {0, "MPCK", NULL, "Musepack"},
    {0, "#!AMR", NULL, "AMR"},
    {0, "\x0B\x77", NULL, "AC-3"},
    {0, "Extended Module:", NULL, "a tracker module"},
    {0, "IMPM", NULL, "a tracker module"},
    {44, "SCRM", NULL, "a tracker module"},
    {0, "PK\x03\x04", NULL, "a ZIP archive"},
};

/* These match the first packet of a stream in an Ogg file. */
static const struct signature ogg_signatures[] = {
    {0, OGG_VORBIS_SIGNATURE, &vorbis_decoder, NULL},
    {0, OGG_OPUS_SIGNATURE, &opus_decoder, NULL},
    {0, OGG_FLAC_SIGNATURE, &ogg_flac_decoder, NULL},
    {0, OGG_SPEEX_SIGNATURE, NULL, "Speex"},
};

static const struct signature *find_signature(const struct signature *table, size_t count,
                                              const uint8_t *head)
{
    for (size_t i = 0; i < count; i++) {
        if (bytes_match(head + table[i].at, table[i].bytes))
            return &table[i];
    }
    return NULL;
}

static bool refuse(const char *name, struct audio_problems *problems)
{
    return problems_fail(problems, "it is %s, which is not read; convert it to WAV, FLAC or Ogg",
                         name);
}

static bool choose(const struct signature *signature, struct format *format,
                   struct audio_problems *problems)
{
    format->decoder = signature->decoder;
    return format->decoder || refuse(signature->name, problems);
}

static bool detect_ogg(struct format *format, struct audio_problems *problems)
{
    enum { OPUS_FAMILY_AT = 18, OPUS_TAGS_PACKET = 1 };
    struct ogg_track track;
    if (!ogg_find_track(&format->input, &track))
        return problems_fail(problems, "it is an Ogg file with no Vorbis, Opus or FLAC in it");
    /* opusfile reads only the layouts that Vorbis has, and only sound that begins a page. */
    if (bytes_match(track.head, OGG_OPUS_SIGNATURE) &&
        (track.head[OPUS_FAMILY_AT] > 1 ||
         !ogg_packet_ends_page(&format->input, track.serial, OPUS_TAGS_PACKET))) {
        format->decoder = &ogg_sndfile_decoder;
        return true;
    }
    return choose(find_signature(ogg_signatures, COUNT_OF(ogg_signatures), track.head), format,
                  problems);
}

static bool detect_wav(struct format *format)
{
    struct wav_layout wav;
    wav_find_layout(&format->input, &wav);
    format->decoder = wav.holds_mp3 ? &mp3_decoder : &sndfile_decoder;
    if (wav.holds_mp3) {
        format->input = wav.data;
        format->loop = wav.loop;
        format->is_truncated = wav.is_truncated;
    }
    return true;
}

bool format_detect(const struct input *input, struct format *format,
                   struct audio_problems *problems)
{
    uint8_t head[HEAD_BYTES];
    *format = (struct format){.input = *input};
    format->input.path = NULL;
    input_read_at(input, head, sizeof head, 0);
    if (id3_is_tag(head)) {
        format->input = input_range(input, id3_skip(input, 0), input->size);
        input_read_at(&format->input, head, sizeof head, 0);
        if (format->input.size == 0)
            return problems_fail(problems, "it holds no audio");
    }

    if (bytes_match(head, "OggS"))
        return detect_ogg(format, problems);
    if (bytes_match(head, "RIFF") && bytes_match(head + 8, "WAVE"))
        return detect_wav(format);
    if (bytes_match(head, "version https://git-lfs"))
        return problems_fail(problems, "it is a Git LFS pointer; run \"git lfs pull\"");
    const struct signature *known =
        find_signature(file_signatures, COUNT_OF(file_signatures), head);
    if (known && known->decoder)
        return choose(known, format, problems);
    format->decoder = &mp3_decoder;
    if (mp3_is_header(head))
        return true;

    /* Sound with no header may begin like anything, so it is tried before any refusal. */
    format->decoder = &sndfile_decoder;
    format->input.path = format->input.start == 0 ? input->path : NULL;
    if (sndfile_decoder.probe(&format->input, &(struct probe){0}, &(struct audio_problems){0}))
        return true;
    if (known)
        return refuse(known->name, problems);
    if (head[0] == 0xFF && (head[1] & 0xF6) == 0xF0)
        return refuse("AAC", problems);
    /* An MP3 may begin with junk, so it is searched for only when nothing else fits. */
    if (mp3_find_first_frame(&format->input) >= 0)
        format->decoder = &mp3_decoder;
    return true;
}
