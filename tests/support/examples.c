#include "support/examples.h"

#include <stdio.h>
#include <string.h>

#include "control/addresses/types.h"
#include "osc/packet.h"
#include "support/harness.h"

const char example_project[] =
    "settings: {voices: {real: 12, virtual: 48}}\n"
    "parameters:\n"
    "  size: {max: 10, seek: {up: 40}}\n"
    "  heat: {ease: 0.05, velocity: -2}\n"
    "  gear: {labels: [wood, metal]}\n"
    "  count: {type: discrete, max: 5, hold: true}\n"
    "  hour: {scope: global, velocity: 0.1, modulate: {wave: 0.1}}\n"
    "  shadow: {follows: {parameter: size, curve: [[0, 0], [10, 1]]}}\n"
    "  far: {type: distance}\n"
    "  side: {type: direction, seek: 900}\n"
    "selectors: {floor: {labels: [wood, metal], label: wood, fallback: wood}}\n"
    "groups: {speech: {when_full: queue, gap: 0.01, expire: 0.2},\n"
    "         mouths: {plays: 2, per_emitter: true, interrupt: same_or_higher, when_full: queue}}\n"
    "subtitles: said_<floor>.yaml\n"
    "buses:\n"
    "  master: {limiter: -20}\n"
    "  hall: {effects: [{type: reverb, decay: 0.2, modulate: {wet: kept}}, {type: delay},\n"
    "                   {type: convolution, impulse: noise_200ms.wav, wet: -40}]}\n"
    "  world:\n"
    "    highpass: 60\n"
    "    curves: [{parameter: hour, volume: [[0, 0], [1, -6]]}]\n"
    "    effects: [{type: eq, gain: 3}, {type: compressor, sidechain: master}]\n"
    "    sends: {hall: -12}\n"
    "  guns:\n"
    "    parent: world\n"
    "    lowpass: 9000\n"
    "    modulate: {volume: duck}\n"
    "    effects: [{type: chorus}, {type: bitcrusher, bits: 12, bypass: true}]\n"
    "modulation:\n"
    "  kinds: {grit: {type: additive, max: 10, default: 8}}\n"
    "  controls: {duck: {kind: volume}, bend: {kind: pitch}, dull: {kind: lowpass},\n"
    "             dirt: {kind: grit, generators: swell}}\n"
    "  mixes:\n"
    "    talk: {stages: {duck: -9, bend: 2}, attack: 0.02, group: place, duration: 0.1}\n"
    "    cave: {stages: {dull: 900, dirt: 3}, group: place}\n"
    "  patches: {kept: {kind: volume, inputs: [{control: dirt, hold: true}, {parameter: hour}]}}\n"
    "  generators: {wave: {type: lfo, frequency: 7}, dice: {type: lfo, shape: random},\n"
    "               swell: {type: envelope, autostart: false}, ear: {type: follower, bus: guns}}\n"
    "acoustics:\n"
    "  bus: world\n"
    "  settings: {max_players: 8, path_cache_size: 3, max_environmental_openings: 2, max_reverbs: "
    "2}\n"
    "  presets: {stone: {reverb_wet: 0.3, decay: 0.3}, wet: {reverb_wet: 0.1, decay: 0.2, "
    "absorption_high_freq: 1}}\n"
    "  zones:\n"
    "    hall: {box: [[-1, -2, -1], [2, 3, 4]], preset: stone}\n"
    "    pool: {box: [[2, -2, -1], [5, 3, 4]], preset: wet, medium: water}\n"
    "    attic: {boxes: [[[-3, -2, -1], [-1, 3, 5]], [[-1, -2, 4], [2, 3, 5]]]}\n"
    "  portals:\n"
    "    door: {between: [hall, outside], position: [0, 0, -1], size: [1, 2, 0]}\n"
    "    hatch: {between: [hall, pool], position: [2, 0, 1], size: [0.2, 1, 1], open: 0.5}\n"
    "    stairs: {between: [hall, attic], position: [-1, 0, 3], closed_loss: 60}\n"
    "    drain: {between: [pool, outside], position: [5, 0, 0]}\n"
    "sounds: {tick: {random: [click_10ms.wav, dc_10ms.wav], shuffle: true}}\n"
    "classes:\n"
    "  vehicle: {priority: high, limit: {plays: 2}}\n"
    "events:\n"
    "  engine:\n"
    "    bus: world\n"
    "    parameters: [heat, gear, count]\n"
    "    modulate: {volume: [duck, wave], pitch: bend, lowpass: dull}\n"
    "    curves: [{parameter: size, pitch: [{x: 0, y: -12, slope: 40}, [10, 24]]},\n"
    "             {parameter: far, highpass: [[0, 20], [50, 900]]},\n"
    "             {parameter: side, pan: [[-180, -1], [180, 1]]}]\n"
    "    layers:\n"
    "      - {clip: noise_100ms_44100hz.wav, loop: true, loop_points: [100, 4000]}\n"
    "      - {event: step, loop: true, set: {heat: 1}, modulate: {volume: {override: dice}}}\n"
    "  step:\n"
    "    bus: guns\n"
    "    sends: {hall: -6}\n"
    "    effects: [{type: bitcrusher, modulate: {bits: [kept, ear]}}, {type: chorus}]\n"
    "    selector: floor\n"
    "    curves: [{parameter: shadow, volume: [[0, -6], [1, 0]]}]\n"
    "    switch:\n"
    "      wood: {random: [click_10ms.wav, noise_20ms_2ch.flac], pitch: [-9, 9], delay: [0, "
    "0.01]}\n"
    "      metal: {selector: gear, switch: {wood: tone500_50ms_6ch.wav}, default: dc_1f.wav}\n"
    "  river:\n"
    "    clip: noise_200ms_22050hz.ogg\n"
    "    loop: true\n"
    "    multi_position: decorrelated\n"
    "    attenuation: {max: 20, lowpass: [[0, 9000], [20, 500]],\n"
    "                  spread: [[0, 1], {x: 9, y: 0, slope_in: 2}],\n"
    "                  cone: {inner: 30, outer: 200, volume: -9}}\n"
    "  rain: {clip: noise_20ms_2ch.flac, loop: true, environmental: true, volume: -9}\n"
    "  kept: {clip: tone900_30ms.wav, start: 0.01, persistent: true, spatial: false}\n"
    "  score:\n"
    "    tempo: 480\n"
    "    quantize: beat\n"
    "    markers: {verse: 0.02}\n"
    "    loops: [{from: 0.01, to: 0.3}]\n"
    "    jumps: [{from: 0.1, to: 0.2, target: verse, when: {floor: metal}, fade: 0.01}]\n"
    "    sustain: [0.25]\n"
    "    timeline:\n"
    "      - {clip: noise_2s_2ch.flac, stream: true}\n"
    "      - {at: 0.05, sequence: [dc_10ms.wav, {sound: tick}], order: ping_pong, loop: 2}\n"
    "  motor:\n"
    "    class: vehicle\n"
    "    mix: cave\n"
    "    envelope: {attack: 0.01, decay: 0.1, sustain: -3, release: 0.05}\n"
    "    parameter: size\n"
    "    loop: true\n"
    "    blend: [{clip: tone500_50ms.wav, root: 2}, {clip: noise_3s.wav, stream: true, root: 8}]\n"
    "  cue:\n"
    "    cooldown: 0.01\n"
    "    actions: [{post: step, delay: 0.02}, {stop: river, fade: 0.1}, {pause: motor},\n"
    "              {resume: motor, delay: 0.05}, {set: heat, value: 1}, {activate: talk},\n"
    "              {deactivate: cave}, {start: swell}]\n"
    "    layers:\n"
    "      - {selector: floor, on_change: transition, switch: {wood: dc.wav, metal: ramp.wav}}\n"
    "      - {sound: tick, while: {size: [3, 10]}, probability: 0.5}\n"
    "  '*': {group: speech, virtualize: false, envelope: {release: 0.02},\n"
    "        sequence: [{clip: noise_40ms_44100hz_<floor>_*.wav}, dc_5ms_<floor>_?.wav]}\n"
    "  shout: {clip: noise_40ms_44100hz_<floor>_line.wav, group: mouths, loop: 3, limit: {plays: "
    "3}}\n"
    "  birds: {scatter: [dc_10ms.wav, {clip: tone900_30ms.wav, start: [0, 0.02]}], every: [0.01, "
    "0.05],\n"
    "          radius: [0, 5], overlap: 3, rate: {parameter: size, curve: [[0, 1], [10, 4]]},\n"
    "          lowpass: [500, 9000], attenuation: {travel: true}, effects: {type: bitcrusher}}\n"
    "  brook: {clip: noise_20ms_2ch.flac, loop: true, multi_position: line, in_room: true,\n"
    "          parameters: [heat, count], attenuation: {travel: true, max: 30}}\n"
    "  frantic: {loop: true, layers: [dc_1f.wav, dc_1f.wav, dc_1f.wav, dc_1f.wav, dc_1f.wav]}\n"
    "banks: {cellar: cellar.yaml}\n"
    "# noise_40ms_44100hz_wood_line.wav noise_40ms_44100hz_metal_line.wav dc_5ms_wood_1.wav\n"
    "# dc_5ms_metal_1.wav dc_5ms_metal_2.wav\n"
    "#file said_wood.yaml {line: Halt, score: La la}\n"
    "#file said_metal.yaml {line: Stop, shout: Hey, step: Tap}\n"
    "#file cellar.yaml {events: {rain: {clip: noise_300ms.wav, loop: true, preload: false},"
    " kept: {sequence: [tone900_30ms.wav, noise_300ms.wav], effects: {type: chorus}}},"
    " acoustics: {zones: {cellar: {box: [[-1, -5, -1], [2, -2, 4]]}},"
    " portals: {trap: {between: [cellar, outside], position: [0, -3, -1]}}}}\n";

const char example_scene[] = "/emitter/hero/position 1 2 3\n"
                             "/listener/0/weight 1\n"
                             "/post engine as car emitter hero";

enum { NAMES = 13 };

static const struct {
    const char *slot, *names[NAMES];
} slots[] = {
    {"<event>",
     {"engine", "step", "river", "kept", "frantic", "score", "motor", "cue", "rain", "line",
      "shout", "birds", "brook"}},
    {"<parameter>", {"size", "heat", "gear", "count", "hour"}},
    {"<selector>", {"floor"}},
    {"<play>", {"car", "van", "bus"}},
    {"<emitter>", {"hero", "crowd", "7"}},
    {"<listener>", {"0", "7"}},
    {"<bus>", {"world", "guns", "master", "hall"}},
    {"<send>", {"hall"}},
    {"<effect>", {"eq", "compressor", "chorus", "bitcrusher", "reverb", "delay"}},
    {"<setting>", {"frequency", "bypass", "shape", "attack", "rate", "wet", "decay", "time"}},
    {"<control>", {"duck", "bend", "dull", "dirt"}},
    {"<modulator>", {"duck", "wave", "dice", "kept", "ear"}},
    {"<generator>", {"wave", "dice", "swell", "ear"}},
    {"<index>", {"0", "1"}},
    {"<portal>", {"door", "hatch", "stairs", "drain"}},
    {"<group>", {"speech", "mouths"}},
    {"<bank>", {"cellar"}},
    {"<mix>", {"talk", "cave"}},
};

static void add_name(struct text_buffer *address, const char *slot, size_t length,
                     struct random *random)
{
    for (size_t i = 0; i < COUNT_OF(slots); i++) {
        if (strncmp(slot, slots[i].slot, length) != 0)
            continue;
        uint32_t count = 1;
        while (count < NAMES && slots[i].names[count])
            count++;
        buffer_printf(address, "%s", slots[i].names[random ? random_below(random, count) : 0]);
        return;
    }
    buffer_printf(address, "%.*s", (int)length - 2, slot + 1);
}

const char *example_address(const struct address *row, struct random *random)
{
    static struct text_buffer address;
    address.length = 0;
    for (const char *rest = row->shape; *rest;) {
        size_t length = *rest == '<' ? strcspn(rest, ">") + 1 : strcspn(rest, "<");
        if (*rest == '<')
            add_name(&address, rest, length, random);
        else
            buffer_printf(&address, "%.*s", (int)length, rest);
        rest += length;
    }
    return textf("%s", address.text);
}

const char *const example_arguments[] = {
    "",
    "1",
    "0",
    "0.02",
    "-7 0.05",
    "900 0",
    "1e30",
    "-1e30 1e30",
    "3 -1 2",
    "0 0 0",
    "-40 0 1e9",
    "1 0 1 -2 0 4 9 9 9",
    "door 6",
    "pool",
    "brook as van position 9 0 9",
    "dc_10ms.wav 0",
    "1 0 3 guard",
    "metal",
    "size 4",
    "floor metal",
    "/on/*",
    "/event//*",
    "/* -3 0.01",
    "union duck",
    "duck -9 0.01 0.1",
    "override kept wave",
    "inherit",
    "disable",
    "step",
    "engine as van emitter crowd delay 0.01 time 0.3 param/size 9 selector/floor metal",
    "river emitter hero pitch -48 lowpass 10 highpass 22000",
    "step position 1 1 1 volume 24",
    "line priority high delay 0.01",
    "shout as bus emitter hero priority 3",
    "\"events: {kept: {clip: tone900_30ms.wav, loop: true, bus: hall}}\"",
};

const size_t example_argument_count = COUNT_OF(example_arguments);

const struct example *examples_accepted(size_t *count)
{
    static struct example examples[8192];
    static size_t found;
    for (size_t row = found ? address_count : 0; row < address_count; row++) {
        /* Only a daemon may save, and a daemon has workers. */
        struct harness *harness =
            harness_open(example_project, .rate = 8000, .block = 16,
                         .holds_jobs = addresses[row].type == &save_project_type);
        for (size_t i = 0; i < example_argument_count && found < COUNT_OF(examples); i++) {
            harness_send_at(harness, 0, OSC_NOW, example_scene);
            const char *address = example_address(&addresses[row], NULL);
            if (!strstr(harness_ask(harness, 1, textf("%s %s", address, example_arguments[i])),
                        "/error "))
                examples[found++] = (struct example){&addresses[row], example_arguments[i]};
        }
    }
    assert_in_range(found, address_count, COUNT_OF(examples) - 1);
    *count = found;
    return examples;
}

const char example_revival[] =
    "/bus/*/{mute,solo,paused,volume} 0\n/bus/*/lowpass 9000\n/bus/*/highpass 40\n"
    "/clear/control/*\n/mix/*/stage/duck -3\n/listener/0/position 0 0 0\n"
    "/bus/*/modulate/* inherit\n/bus/*/effect/*/dry 0\n/bus/*/effect/*/bypass 0\n"
    "/event/volume//* -3\n/event/lowpass//* 9000\n/event/highpass//* 40\n"
    "/listener/0/weight 1\n/emitter/*/{paused,volume} "
    "0\n/post/{engine,river,step,score,motor,cue,rain,line,shout,birds}";

// NOLINTBEGIN(bugprone-suspicious-missing-comma)
static const char *const definitions[] = {
    "acoustics: {portals: {door: null, hatch: {between: [hall, pool], position: [2, 0, 2], open: "
    "0.2}}}",
    "acoustics: {zones: {hall: null, pool: null, attic: null}, portals: {door: null, hatch: null, "
    "stairs: null, drain: null}}",
    "acoustics: {presets: {stone: {}, wet: {}}, settings: {max_players: 1, muffle_rungs_hz: []}}",
    "acoustics: {zones: {shed: {box: [[-9, -2, -9], [-4, 3, -2]], preset: stone}}, portals: {gate: "
    "{between: [shed, outside], position: [-4, 0, -3]}}}",
    "events: {engine: {clip: tone500_50ms.wav, loop: true, bus: guns, stealable: false}}",
    "events: {engine: {clip: tone500_50ms.wav, loop: true, pitch: [-3, 3], mix: talk, sends: "
    "{hall: -3}}}",
    "events: {engine: {clip: tone500_50ms.wav, loop: true, effects: {type: bitcrusher}}}",
    "events: {engine: {clip: tone500_50ms.wav, loop: true, effects: [{type: bitcrusher, bits: 4}], "
    "curves: [{parameter: heat, pan: [[0, 0], [1, 1]]}]}}",
    "events: {kept: {clip: tone900_30ms.wav, persistent: true, effects: [{type: chorus, name: a}, "
    "{type: chorus, name: b}, {type: chorus, name: c}]}}",
    "events: {kept: {clip: tone900_30ms.wav, persistent: true, stealable: false, envelope: "
    "{attack: 0.1}}}",
    "events: {river: null, frantic: null}",
    "acoustics: {bus: hall, settings: {max_reverbs: 1}, presets: {wet: {reverb_wet: 1, impulse: "
    "dc_10ms.wav}}}",
    "events: {birds: {scatter: {scatter: dc_10ms.wav, every: 0.02, radius: 1}, every: 0.1, "
    "overlap: 2, around: listener}}",
    "events: {river: {sequence: [dc_10ms.wav, click_10ms.wav, dc_1f.wav], loop: true, order: "
    "ping_pong, tempo: 900}}",
    "events: {river: {sequence: [dc_10ms.wav, click_10ms.wav, dc_1f.wav], loop: true, step: true, "
    "tempo: 700}}",
    "events: {river: {sequence: [dc_10ms.wav, click_10ms.wav, dc_1f.wav], loop: true, order: "
    "reverse, tempo: 50}}",
    "events: {score: {tempo: 300, sustain: 0.1, loops: {from: 0, to: 0.2}, timeline: [{clip: "
    "dc_100ms.wav}, {at: 0.1, sound: tick}]}}",
    "events: {score: {tempo: 500, markers: {a: 0.01}, loops: {from: 0.02, to: 0.05}, timeline: "
    "[{at: 0.03, clip: dc_100ms.wav}, {sound: tick}]}}",
    "events: {cue: {actions: [{set: size, value: 4, delay: 0.05}, {select: floor, label: metal, "
    "event: step}, {activate: cave, delay: 0.1}, {start: dice, delay: 0.1}]}}",
    "events: {cue: null, motor: null, score: null}",
    "events: {engine: dc.wav, step: dc_10ms.wav, cue: null, motor: null}, buses: {guns: null, "
    "world: null, hall: null}, modulation: {generators: {ear: null}}",
    "events: {engine: dc.wav, step: dc_10ms.wav, cue: null, motor: null}, parameters: {size: null, "
    "heat: null, gear: null, count: null, shadow: null, side: null}",
    "events: {engine: dc.wav, step: dc_10ms.wav, cue: null, motor: null}, parameters: {size: "
    "{labels: [a, b]}, shadow: null, floor: {max: 9}}, selectors: {heat: {labels: [wood]}}",
    "events: {engine: dc.wav, step: dc_10ms.wav, cue: null, motor: null}, buses: {guns: {}, hall: "
    "{}}, modulation: {mixes: {talk: null, cave: null}, controls: {duck: null, bend: null, dull: "
    "null}, generators: {dice: null}}",
    "sounds: {tick: {random: [dc_10ms.wav, click_10ms.wav, dc_1f.wav], avoid_repeat: 2}}",
    "classes: {vehicle: {volume: -3, stealable: false, modulate: {volume: kept}}}",
    "buses: {guns: {parent: hall, voices: 2, effects: {type: delay}}}",
    "buses: {world: {volume: -9, sends: {guns: -20}}, guns: {}}",
    "buses: {hall: {effects: [{type: delay}, {type: eq}, {type: reverb, decay: 0.1}]}, extra: "
    "{parent: hall}}",
    "parameters: {gear: {labels: [metal, glass, wood]}, size: {min: -5, max: 20, ease: 0.1}}",
    "parameters: {heat: {follows: {parameter: size, curve: [[0, 1], [9, 0]]}}}, events: {cue: "
    "null, engine: dc.wav}",
    "parameters: {count: {scope: global, initial: 1}, size: {max: 10, hold: true}}",
    "selectors: {floor: {labels: [metal, wood, snow]}}",
    "selectors: {floor: {parameter: size, ranges: {wood: 0, metal: 3}}}",
    "modulation: {generators: {wave: {type: envelope, loop: true}, fresh: {type: lfo}}}",
    "modulation: {controls: {wave: {kind: volume}, dull: {kind: highpass}}}",
    "modulation: {mixes: {talk: {stages: {dull: 300}, active: true}, cave: {duration: 0.05}}}",
    "modulation: {patches: {kept: {kind: volume, inputs: [{parameter: size, hold: true}, {control: "
    "duck, hold: true}]}}}",
    "groups: {speech: {plays: 3, interrupt: never}, mouths: {when_full: queue, gap: 0.05}}",
    "groups: {speech: null}, events: {'*': {clip: dc_5ms_<floor>_*.wav, group: mouths}, line: "
    "dc.wav}",
    "events: {shout: {event: line, group: speech, stealable: false, priority: high}}",
    "settings: {axes: unreal, quality: fast}",
    "settings: {axes: godot, voices: {real: 12, virtual: 48, steal: furthest}}",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const char *example_definition(struct random *random)
{
    const char *definition = definitions[random_below(random, COUNT_OF(definitions))];
    clips_make(definition);
    return textf("/define \"{%s}\"", definition);
}
