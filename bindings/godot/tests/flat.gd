## Cameras in 2D. Runs at 60 frames a second.
extends "case.gd"


func test_2d_is_in_pixels_with_y_down() -> void:
	var hero := add(scene, "Node2D", {position = Vector2(1000, 500), scale = Vector2(-1, 1)})
	var camera := add(scene, "OrbitalCamera2D", {zoom = 2.0})
	add(camera, "OrbitalPositionComposer", {target = hero, screen = Vector2(0.5, 0.5), halflife = Vector3.ZERO})
	add_director({}, scene, "2D")
	await frames(2)
	near(hero.get_global_transform_with_canvas().origin, Vector2(720, 135), "the hero on screen", 0.01)
	near(camera.position, Vector2(880, 567.5), "the camera's node", 0.01)

	add(camera, "OrbitalConfiner", {rooms = [add_rect(scene, Rect2(900, 0, 2000, 600))]})
	await frames(70)
	near(real.get_screen_center_position(), Vector2(1140, 465), "in the room's corner", 0.01)

	var start: Vector2 = real.position
	add(scene, "OrbitalCamera2D", {priority = 1, position = start + Vector2(-3000, 900), rotation = 0.5})
	for frame in 62:
		await frames()
		near((real.position - start).cross(Vector2(-3000, 900).normalized()), 0.0, "off the line", 0.01)
	near(real.zoom, Vector2.ONE, "the zoom after the blend")
	near(real.rotation, 0.5, "the rotation after the blend")


func test_2d_split_screen_shares_a_world() -> void:
	add(scene, "OrbitalCamera2D", {channel = 1, position = Vector2(70, 80)})
	var viewport := add(scene, "SubViewport")
	add_director({channel = 1}, viewport, "2D")
	await frames(2)
	viewport.world_2d = tree.root.world_2d
	await frames(3)
	near(real.position, Vector2(70, 80), "the second viewport's camera")


func test_defaults_suit_pixels() -> void:
	var hero := add(scene, "Node2D", {position = Vector2(10.3, 20.8)})
	var camera := add(scene, "OrbitalCamera2D")
	add(camera, "OrbitalPositionComposer", {target = hero})
	add(add_director({}, scene, "2D"), "OrbitalPixelSnap")
	await frames(2)
	near(real.position, Vector2(10, 21), "snapped to whole pixels")
	var shake := add(camera, "OrbitalShake")
	var widest := 0.0
	for frame in 120:
		await frames()
		widest = maxf(widest, real.position.distance_to(hero.position))
	check(widest > 3 and widest < 11, "a shake that shows, not one of %.2f pixels" % widest)
	near(shake.property_get_revert("amplitude"), 10.0, "what the inspector reverts to")
	near(add(camera, "OrbitalZone", {enabled = false}).margin, 50.0, "a zone's margin")
	shake.reparent(add(scene, "OrbitalCamera3D"))
	near(shake.amplitude, 0.1, "the amplitude back in 3D")


func test_a_value_that_equals_the_3d_default_is_kept() -> void:
	var camera := add(scene, "OrbitalCamera2D")
	add(camera, "OrbitalPixelSnap", {pixels_per_unit = 16}).owner = camera
	add(camera, "OrbitalShake").owner = camera
	var packed := PackedScene.new()
	packed.pack(camera)
	for each: Node in [camera, packed.instantiate(), camera.duplicate()]:
		same([each.get_child(0).pixels_per_unit, each.get_child(1).amplitude], [16.0, 10.0], "values")
		each.free()


func test_what_would_spoil_a_2d_picture_has_a_warning() -> void:
	var camera := add(scene, "OrbitalCamera2D")
	var spoilers := {anchor_mode = 0, position_smoothing_enabled = true, drag_vertical_enabled = true}
	for setting: String in spoilers:
		add_director({}, scene, "2D")
		real.set(setting, spoilers[setting])
		await frames(2)
		said(setting.get_slice("_", 0))
		real.free()
	add_director({}, scene, "2D")
	add(camera, "OrbitalCollision")
	await frames(2)
	said("sees no walls in 2D")
