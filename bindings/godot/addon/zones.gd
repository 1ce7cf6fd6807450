## Draws a camera's dead zone and hard zone over its picture.
@tool
extends Control

const DEAD := Color(0.4, 0.9, 1.0)
const HARD := Color(1.0, 0.35, 0.3)

var camera: Node  ## an Orbital camera, or null


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


func _draw() -> void:
	if not is_instance_valid(camera):
		return
	for composer: Node in camera.get_children():
		if (composer is OrbitalComposer or composer is OrbitalPositionComposer) and composer.get("enabled"):
			var screen: Vector2 = composer.get("screen")
			var dead := zone(screen, composer.get("dead_zone"))
			draw_rect(dead, Color(DEAD, 0.15))
			draw_rect(dead, DEAD, false, 1)
			draw_rect(zone(screen, composer.get("hard_zone")), HARD, false, 1)
			draw_circle(zone(screen, Vector2.ZERO).position, 3, DEAD)


## Places in the picture run from -1 to 1, with y up.
func zone(center: Vector2, reach: Vector2) -> Rect2:
	var middle := Vector2(1 + center.x, 1 - center.y) * size / 2
	var half := reach.minf(4) * size / 2
	return Rect2(middle - half, 2 * half)
