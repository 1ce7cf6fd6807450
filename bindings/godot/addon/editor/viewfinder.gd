## A dock that shows what a camera will see, with its zones.
@tool
extends VBoxContainer

signal add_requested

const Zones := preload("../zones.gd")

var title := Label.new()
var frame := AspectRatioContainer.new()
var screen := TextureRect.new()
var viewport := SubViewport.new()
var lens := Camera3D.new()
var zones := Zones.new()
var add_button := Button.new()
var shown: Array  ## all that decides the picture's place and its zones


func _init() -> void:
	title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	frame.size_flags_vertical = SIZE_EXPAND_FILL
	frame.custom_minimum_size.y = 120
	screen.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	screen.clip_contents = true
	add_button.text = "Add a Camera for the Selected Node"
	add_button.clip_text = true
	add_button.pressed.connect(add_requested.emit)
	viewport.add_child(lens)
	screen.add_child(zones)
	frame.add_child(screen)
	for child: Node in [viewport, title, frame, add_button]:
		add_child(child)


func _ready() -> void:
	screen.texture = viewport.get_texture()


func show_camera(camera: Node) -> void:
	var picture: Dictionary = camera.call("get_picture") if camera and is_visible_in_tree() else {}
	screen.visible = not picture.is_empty()
	title.text = str(camera.name) if camera else "This scene has no live Orbital camera."
	var state: Array = [camera, picture, screen.size]
	for child: Node in camera.get_children() if camera else ([] as Array[Node]):
		for setting: String in ["screen", "dead_zone", "hard_zone", "enabled"]:
			state.append(child.get(setting))
	for setting: String in ["near_clip", "far_clip", "cull_mask", "environment", "attributes"] if camera else []:
		state.append(camera.get(setting))
	if state == shown or picture.is_empty():
		return
	shown = state
	frame.ratio = picture.aspect
	viewport.size = Vector2i(screen.size.maxf(2))
	viewport.disable_3d = camera is Node2D
	viewport.world_2d = (camera as Node2D).get_world_2d() if camera is Node2D else World2D.new()
	if camera is Node2D:
		aim_2d(picture)
	else:
		aim_3d(camera, picture)
	zones.camera = camera
	zones.queue_redraw()


func aim_2d(picture: Dictionary) -> void:
	var place: Transform3D = picture.transform
	var zoom: float = viewport.size.y / picture.height
	var turn := Vector2(place.basis.x.x, place.basis.x.y).angle()
	var eye := Transform2D(turn, Vector2.ONE / zoom, 0, Vector2(place.origin.x, place.origin.y))
	viewport.canvas_transform = eye.affine_inverse().translated(viewport.size / 2.0)


func aim_3d(camera: OrbitalCamera3D, picture: Dictionary) -> void:
	lens.transform = picture.transform
	lens.cull_mask = camera.cull_mask
	lens.environment = camera.environment
	lens.attributes = camera.attributes
	var far := minf(camera.far_clip, 1e5)
	if picture.orthographic:
		lens.set_orthogonal(picture.height, camera.near_clip, far)
	else:
		lens.set_perspective(picture.fov, camera.near_clip, far)
