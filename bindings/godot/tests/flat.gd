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
	var shake := add(camera, "OrbitalShake", {trauma = 1.0})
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


func test_what_needs_depth_has_a_warning() -> void:
	var camera := add(scene, "OrbitalCamera2D")
	add_director({}, scene, "2D")
	add(camera, "OrbitalCollision")
	await frames(2)
	said("sees no walls in 2D")
	add(camera, "OrbitalPanTilt")
	await frames(2)
	said("works in depth")


func test_2d_takes_vector2_and_shows_only_its_own_fields() -> void:
	var hero := add(scene, "Node2D")
	var camera := add(scene, "OrbitalCamera2D", {target = hero})
	var rig: OrbitalFollowRig = add(camera, "OrbitalFollowRig")
	var shake: OrbitalShake = add(camera, "OrbitalShake")
	add_director({}, scene, "2D")
	rig.offset = Vector2(0, -80)
	scene.create_tween().tween_property(camera, "zoom", Vector2(2, 4), 0.1)
	await frames(20)
	same(rig.offset, Vector2(0, -80), "the offset")
	near(real.zoom, Vector2(2, 4), "the zoom")
	near(real.position, Vector2(0, -80), "with a new shake, which is still")
	shake.add_impulse(1, 0.5, Vector2.ZERO, 500, Vector2.RIGHT)
	await frames(3)
	check(real.position.x != 0, "an impulse shows")
	var shown := func(node: Node) -> Array:
		return node.get_property_list().filter(func(row): return row.usage & PROPERTY_USAGE_EDITOR).map(func(row): return row.name)
	var flat: Array = shown.call(add(camera, "OrbitalFraming", {enabled = false}))
	var spatial: Array = shown.call(add(add(scene, "OrbitalCamera3D"), "OrbitalFraming", {enabled = false}))
	same(["max_zoom" in flat, "min_fov" in flat, "max_zoom" in spatial, "min_fov" in spatial], [true, false, false, true], "fields")


func test_framing_keeps_to_its_zooms() -> void:
	var players := [add(scene, "Node2D"), add(scene, "Node2D", {position = Vector2(10, 0)})]
	var both := add(scene, "Node2D")
	add(both, "OrbitalGroup", {"member_count": 2, "member_0/target": players[0], "member_1/target": players[1]})
	var camera := add(scene, "OrbitalCamera2D", {target = both})
	add(camera, "OrbitalFollowRig")
	add(camera, "OrbitalFraming", {min_zoom = 0.5, max_zoom = 3.0, halflife = 0.0})
	add_director({}, scene, "2D")
	await frames(3)
	near(real.zoom.x, 3.0, "together")
	players[1].position.x = 9000
	await frames(3)
	near(real.zoom.x, 0.5, "apart")
