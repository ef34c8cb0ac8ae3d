{
  "patcher": {
    "fileversion": 1,
    "appversion": {"major": 8, "minor": 0, "revision": 0, "architecture": "x64", "modernui": 1},
    "rect": [80, 80, 680, 560],
    "boxes": [
      {"box": {"id": "obj-1", "maxclass": "comment", "patching_rect": [20, 10, 620, 34], "numinlets": 1, "numoutlets": 0, "text": "Drives a car past the listener in foleyd's demo, and posts a line. Click the button. Replies and the subtitle appear in the Max console. Untried: it has not been opened in Max."}},
      {"box": {"id": "obj-2", "maxclass": "button", "patching_rect": [20, 60, 24, 24], "numinlets": 1, "numoutlets": 1}},
      {"box": {"id": "obj-3", "maxclass": "newobj", "patching_rect": [20, 100, 220, 22], "numinlets": 1, "numoutlets": 3, "text": "trigger b b b"}},
      {"box": {"id": "obj-4", "maxclass": "message", "patching_rect": [220, 140, 420, 36], "numinlets": 2, "numoutlets": 1, "text": "/reply_to 9001, /lease 5, /subscribe /on/ended, /subscribe /on/subtitle, /emitter/car/position -15 0 3, /emitter/car/post/engine"}},
      {"box": {"id": "obj-5", "maxclass": "message", "patching_rect": [120, 200, 80, 22], "numinlets": 2, "numoutlets": 1, "text": "-15, 15 1500"}},
      {"box": {"id": "obj-6", "maxclass": "newobj", "patching_rect": [120, 230, 70, 22], "numinlets": 3, "numoutlets": 2, "text": "line 0. 50"}},
      {"box": {"id": "obj-7", "maxclass": "message", "patching_rect": [300, 270, 170, 22], "numinlets": 2, "numoutlets": 1, "text": "/emitter/car/position $1 0 3"}},
      {"box": {"id": "obj-8", "maxclass": "newobj", "patching_rect": [120, 270, 150, 22], "numinlets": 1, "numoutlets": 1, "text": "expr 4000 + 100 * $f1"}},
      {"box": {"id": "obj-9", "maxclass": "message", "patching_rect": [120, 300, 170, 22], "numinlets": 2, "numoutlets": 1, "text": "/emitter/car/param/rpm $1"}},
      {"box": {"id": "obj-10", "maxclass": "newobj", "patching_rect": [20, 330, 70, 22], "numinlets": 2, "numoutlets": 1, "text": "delay 1600"}},
      {"box": {"id": "obj-11", "maxclass": "message", "patching_rect": [20, 360, 250, 36], "numinlets": 2, "numoutlets": 1, "text": "/emitter/car/param/rpm, /emitter/car/remove, /post/vo/bark/morning"}},
      {"box": {"id": "obj-12", "maxclass": "newobj", "patching_rect": [220, 430, 160, 22], "numinlets": 1, "numoutlets": 0, "text": "udpsend 127.0.0.1 17770"}},
      {"box": {"id": "obj-13", "maxclass": "number", "patching_rect": [500, 330, 60, 22], "numinlets": 1, "numoutlets": 2}},
      {"box": {"id": "obj-14", "maxclass": "message", "patching_rect": [500, 360, 60, 22], "numinlets": 2, "numoutlets": 1, "text": "port $1"}},
      {"box": {"id": "obj-15", "maxclass": "comment", "patching_rect": [565, 330, 90, 22], "numinlets": 1, "numoutlets": 0, "text": "foleyd's port"}},
      {"box": {"id": "obj-16", "maxclass": "newobj", "patching_rect": [20, 480, 110, 22], "numinlets": 1, "numoutlets": 1, "text": "udpreceive 9001"}},
      {"box": {"id": "obj-17", "maxclass": "newobj", "patching_rect": [20, 510, 80, 22], "numinlets": 1, "numoutlets": 0, "text": "print foleyd"}},
      {"box": {"id": "obj-18", "maxclass": "comment", "patching_rect": [140, 480, 420, 22], "numinlets": 1, "numoutlets": 0, "text": "Max receives on a port of its own, which /reply_to names."}}
    ],
    "lines": [
      {"patchline": {"source": ["obj-2", 0], "destination": ["obj-3", 0]}},
      {"patchline": {"source": ["obj-3", 2], "destination": ["obj-4", 0]}},
      {"patchline": {"source": ["obj-3", 1], "destination": ["obj-5", 0]}},
      {"patchline": {"source": ["obj-3", 0], "destination": ["obj-10", 0]}},
      {"patchline": {"source": ["obj-4", 0], "destination": ["obj-12", 0]}},
      {"patchline": {"source": ["obj-5", 0], "destination": ["obj-6", 0]}},
      {"patchline": {"source": ["obj-6", 0], "destination": ["obj-7", 0]}},
      {"patchline": {"source": ["obj-6", 0], "destination": ["obj-8", 0]}},
      {"patchline": {"source": ["obj-8", 0], "destination": ["obj-9", 0]}},
      {"patchline": {"source": ["obj-7", 0], "destination": ["obj-12", 0]}},
      {"patchline": {"source": ["obj-9", 0], "destination": ["obj-12", 0]}},
      {"patchline": {"source": ["obj-10", 0], "destination": ["obj-11", 0]}},
      {"patchline": {"source": ["obj-11", 0], "destination": ["obj-12", 0]}},
      {"patchline": {"source": ["obj-13", 0], "destination": ["obj-14", 0]}},
      {"patchline": {"source": ["obj-14", 0], "destination": ["obj-12", 0]}},
      {"patchline": {"source": ["obj-16", 0], "destination": ["obj-17", 0]}}
    ]
  }
}
