## Drives a car past the listener in foleyd's demo, then posts a line and prints its subtitle.
## Attach it to any node in Godot 4.3 or later.
## Untried: it has not been run in Godot.
##
## The demo has Unity's axes, with +Z ahead. In a project of your own, write
## `settings: {axes: godot}` and send global_position as it is.
extends Node

@export var port := 17770
## A released game names the foleyd in its bundle, and its project, to start a daemon of its own.
@export var program := ""
@export var project := ""

var _udp := PacketPeerUDP.new()
var _child := {}


func _ready() -> void:
	if program and not _start_child():
		push_warning("foleyd did not start")
		return
	_udp.connect_to_host("127.0.0.1", port)
	send("/lease", [5])  # if we crash, the engine stops 5 s later
	send("/subscribe", ["/on/ended"])
	send("/subscribe", ["/on/subtitle"])  # play, event, text, seconds
	send("/emitter/car/position", [-15, 0, 3])
	send("/emitter/car/post/engine")
	for x in range(-15, 16):
		send("/emitter/car/position", [x, 0, 3])
		send("/emitter/car/param/rpm", [4000 + 100 * x])
		await get_tree().create_timer(0.05).timeout
	send("/emitter/car/param/rpm")  # with no value, it asks
	send("/emitter/car/remove")
	send("/post/vo/bark/morning")


func _process(_delta: float) -> void:
	while _udp.get_available_packet_count() > 0:
		print(_decode(_udp.get_packet()))


## foleyd ends when its input is closed, which the system does if we crash.
func _exit_tree() -> void:
	if _child:
		_child["stdio"].close()


## Godot pipes the log too, which would stall foleyd once full. So a shell sends it to a file.
func _start_child() -> bool:
	var log_path := ProjectSettings.globalize_path("user://foleyd.log")
	var script := 'exec "$@" 2>"$0"'
	_child = OS.execute_with_pipe("sh", ["-c", script, log_path, program, project, "--child"])
	var line: String = _child["stdio"].get_line() if _child else ""  # "port 40123", once it can play
	port = line.trim_prefix("port ").to_int()
	return port > 0


## Values are strings and numbers. Any number may go as a float.
func send(address: String, values: Array = []) -> void:
	var types := ","
	for value in values:
		types += "s" if value is String else "f"
	var stream := StreamPeerBuffer.new()
	stream.big_endian = true
	for value in [address, types] + values:
		if value is String:
			stream.put_data(value.to_utf8_buffer())
			for _zero in 4 - stream.get_size() % 4:
				stream.put_u8(0)
		else:
			stream.put_float(value)
	_udp.put_packet(stream.data_array)


## Returns the address and the values. Replies hold i, f and s only, and are never bundled.
func _decode(packet: PackedByteArray) -> Array:
	var stream := StreamPeerBuffer.new()
	stream.big_endian = true
	stream.data_array = packet
	var reply: Array = [_take_string(stream)]
	for type in _take_string(stream).substr(1):
		match type:
			"s":
				reply.append(_take_string(stream))
			"f":
				reply.append(stream.get_float())
			"i":
				reply.append(stream.get_32())
	return reply


func _take_string(stream: StreamPeerBuffer) -> String:
	var start := stream.get_position()
	var end := stream.data_array.find(0, start)
	stream.seek((end + 4) & ~3)
	return stream.data_array.slice(start, end).get_string_from_utf8()
