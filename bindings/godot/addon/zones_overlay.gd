## What a director's `show_zones` lays over the game.
extends Node

const Zones := preload("zones.gd")

var layer: CanvasLayer
var zones: Zones


func _process(_delta: float) -> void:
	if not is_instance_valid(layer):
		layer = CanvasLayer.new()
		layer.layer = 128
		zones = Zones.new()
		layer.add_child(zones)
		var custom: Node = get_parent().get_parent().get("custom_viewport")
		(custom if custom else self).add_child(layer, false, INTERNAL_MODE_BACK)
	zones.camera = get_parent().call("get_live_camera")
	zones.queue_redraw()


func _exit_tree() -> void:
	if is_instance_valid(layer):
		layer.queue_free()
