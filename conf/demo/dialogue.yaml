# Two people talk, in English or German.
# foleyctl play dialogue.txt

# foleyctl /selector/language de
selectors:
  language: {labels: [en, de], label: en, fallback: en}

# foleyctl watch /on/subtitle
subtitles: text/<language>.yaml

# One line is spoken at a time. The others wait by priority, for up to 5 s.
groups:
  speech: {when_full: queue, gap: 0.2, expire: 5}

classes:
  line: {group: speech, bus: voice, mix: dialogue, virtualize: false, preload: false}

# Each of these families makes an event of every file that it matches.
# foleyctl /post/vo/talk/alone
events:
  vo/*: {class: line, clip: vo/<language>/*.wav}
  vo/bark/*: {class: line, clip: vo/<language>/bark/*.wav, priority: low}
  vo/warning/*: {class: line, clip: vo/<language>/warning/*.wav, priority: critical}
