## Plays both of the demo's scenes from scripted input, under review. As an autoload it runs in an
## exported game too. With `-- FOLDER`, it saves pictures there.
extends Node

var went_live := []


func _ready() -> void:
	await get_tree().process_frame
	await third_person()
	print("Played the third-person scene.")
	await press("other_scene")
	await platformer()
	get_tree().unload_current_scene()
	print("Played both scenes.")
	get_tree().quit()


func expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("Expected: " + what)


func hold(actions: Array, seconds: float) -> void:
	for action: String in actions:
		Input.action_press(action)
	await get_tree().create_timer(seconds).timeout
	for action: String in actions:
		Input.action_release(action)


func press(action: String) -> void:
	var event := InputEventAction.new()
	event.action = action
	event.pressed = true
	get_viewport().push_input(event)
	await hold([], 0.1)


func picture(title: String) -> void:
	for folder in OS.get_cmdline_user_args():
		RenderingServer.force_draw()
		get_viewport().get_texture().get_image().save_png(folder.path_join("godot-%s.png" % title))


func third_person() -> void:
	var scene := get_tree().current_scene
	var camera: Camera3D = scene.get_node("Camera3D")
	var director: OrbitalDirector3D = camera.get_node("Director")
	director.review_enabled = true
	director.camera_changed.connect(func(live, _previous): went_live.append(str(live.name) if live else ""))
	await hold([], 0.3)
	picture("third-person")
	await hold(["back"], 0.9)
	await hold([], 0.5)
	expect(camera.global_position.z < 8.5, "the south wall holds the camera in")
	picture("wall")
	await hold(["forward", "jump"], 1.5)
	await hold(["look_left"], 0.5)
	await hold(["look_right"], 0.5)
	await hold(["forward"], 2.1)
	await hold([], 2)
	picture("plaza")
	await press("cut_scene")
	await hold([], 2)
	picture("cut-scene")
	await hold([], 2.5)
	expect(went_live.slice(-3) == ["PlazaCamera", "", "PlazaCamera"], "other cameras than %s" % [went_live])


func platformer() -> void:
	var scene := get_tree().current_scene
	var camera: Camera2D = scene.get_node("Camera2D")
	camera.get_node("Director").review_enabled = true
	expect(is_equal_approx(camera.position.x, 480), "the picture starts at the west wall")
	await hold(["right", "jump"], 2.3)
	picture("platformer")
	await hold(["right", "jump"], 6.5)
	await hold([], 1.5)
	expect(camera.position.distance_to(Vector2(2520, 1030)) < 1, "the pit's corner, not %s" % camera.position)
	picture("pit")
