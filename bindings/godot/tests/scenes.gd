## What real scenes hold: leftover settings, vehicles, booms and looks. Runs at 60 frames a second.
extends "case.gd"


func test_settings_left_on_a_camera2d_are_cleared_with_a_warning() -> void:
	var hero := add(scene, "Node2D", {position = Vector2(3000, 0)})
	add(add(scene, "OrbitalCamera2D", {target = hero}), "OrbitalFollowRig")
	add_director({}, scene, "2D")
	var leftovers := {limit_right = 800, offset = Vector2(0, 50), anchor_mode = 0, position_smoothing_enabled = true, drag_vertical_enabled = true}
	for setting: String in leftovers:
		await frames(2)
		real.set(setting, leftovers[setting])
		hero.position.y += 100
		await frames(2)
		said(setting.get_slice("_", 0))
		near(hero.get_global_transform_with_canvas().origin, Vector2(480, 270), "the hero after " + setting, 0.01)


func test_settings_left_on_a_camera3d_are_cleared_with_a_warning() -> void:
	add_follower(add(scene, "Node3D"))
	add_director()
	for setting: Array in [["h_offset", 1.0], ["keep_aspect", 0], ["attributes", CameraAttributesPhysical.new()]]:
		real.set(setting[0], setting[1])
		await frames(2)
		said(setting[0])
		near(on_screen(Vector3.ZERO), Vector2.ZERO, "the target")
		near(Vector3(real.fov, real.near, real.far), Vector3(75, 0.05, 4000), "Camera3D's defaults")


func test_a_custom_viewport_gives_the_size() -> void:
	var viewport := add(scene, "SubViewport", {size = Vector2i(400, 300), world_2d = tree.root.world_2d})
	var camera := add(scene, "OrbitalCamera2D", {target = add(scene, "Node2D", {position = Vector2(100, 0)})})
	add(camera, "OrbitalFollowRig")
	add(camera, "OrbitalConfiner", {limit_left = 0})
	# If the camera were current in the root first, Godot would keep it as the root's after it is freed.
	real = Camera2D.new()
	real.custom_viewport = viewport
	add(real, "OrbitalDirector2D", {show_zones = true})
	scene.add_child(real)
	real.make_current()
	await frames(3)
	near((viewport.canvas_transform * Vector2(100, 0)).x, 100.0, "the hero", 0.01)
	real.free()


func test_a_cockpit_rides_and_rolls_with_its_reference() -> void:
	add_director()
	for is_child: bool in [false, true]:
		var car := add(scene, "Node3D")
		var camera := add(car if is_child else scene, "OrbitalCamera3D", {position = Vector3.UP})
		add(camera, "OrbitalReference", {target = car})
		add(camera, "OrbitalPanTilt")
		director.reset_smoothing()
		await frames(2)
		for frame in 30:
			car.position.x += 0.2
			car.rotation.z += 0.01
			await frames()
		near(real.position, car.to_global(Vector3.UP), "the seat")
		near(real.rotation.z, 0.3, "the roll")
		camera.free()


func test_a_camera_on_a_boom_stays_out_of_walls_and_inherits() -> void:
	var hero := add(scene, "Node3D")
	add_shape(add(scene, "StaticBody3D"), Vector3(0, 0, 1.5), Vector3(9, 9, 1))
	var boom := add(scene, "Node3D")
	add(boom, "OrbitalFollowRig", {target = hero})
	add(boom, "OrbitalPanTilt")
	add(add(boom, "OrbitalCamera3D", {position = Vector3(0.6, 0, 2.5), priority = 1}), "OrbitalCollision")
	var walk := add(scene, "OrbitalCamera3D", {target = hero})
	var orbit := add(walk, "OrbitalOrbitRig")
	add(walk, "OrbitalLookAt")
	add_director({blend_inherit = true, blend_time = 0.1})
	await frames(60)
	check(real.position.z < 0.9, "before the wall, not at %s" % real.position)
	walk.priority = 2
	await frames(20)
	orbit.turn(2, 0)
	for priority: int in [2, 0, 2]:
		walk.priority = priority
		await frames(20)
		near(real.rotation, Vector3(0, 2, 0), "the direction", 1e-3)


func test_collision_ignores_listed_bodies_and_the_vehicle_that_it_is_in() -> void:
	var foe := add(scene, "Node3D")
	add_shape(add(foe, "StaticBody3D"), Vector3(0, 0, 2), Vector3.ONE)
	var truck := add(scene, "CharacterBody3D", {position = Vector3(0, 0, 5)})
	add_shape(truck, Vector3.ZERO, Vector3(3, 3, 3))
	var camera := add(truck, "OrbitalCamera3D", {target = add(scene, "Node3D"), ignored_bodies = [foe]})
	add(camera, "OrbitalLookAt")
	add(camera, "OrbitalCollision")
	add_director({review_enabled = true})
	await frames(40)
	director.review_enabled = false
	near(real.position.z, 5.0, "the camera")


func test_the_first_picture_sees_csg_walls() -> void:
	var level := Node3D.new()
	add_director({}, level)
	var camera := add(level, "OrbitalCamera3D", {target = add(level, "Node3D")})
	add(camera, "OrbitalThirdPerson", {offset = Vector3.ZERO})
	add(camera, "OrbitalCollision")
	add(level, "CSGBox3D", {size = Vector3(60, 20, 1), position = Vector3(0, 0, 2.5), use_collision = true})
	var first := []
	director.cut.connect(func(): first.append(real.position.z))
	tree.change_scene_to_node(level)
	await tree.scene_changed
	await frames(2)
	near(first[0], 1.85, "the first picture", 0.01)
	tree.unload_current_scene()


func test_a_shot_in_centimetres_plays_in_metres() -> void:
	var nodes := [{name = "cam", position = [0, 170, 500], components = [{type = "camera", near_clip = 10}]}]
	FileAccess.open("user://cm.json", FileAccess.WRITE).store_string(JSON.stringify({metres_per_unit = 0.01, duration = 1, nodes = nodes}))
	add_director().play_shot("user://cm.json")
	await frames(3)
	near(real.position, Vector3(0, 1.7, 5), "its place")
	near(real.near, 0.1, "its near plane")


func test_the_player_can_look_while_time_stands_still() -> void:
	var camera := add(scene, "OrbitalCamera3D", {target = add(scene, "Node3D")})
	var orbit := add(camera, "OrbitalDynamicOrbit", {halflife = 0.25})
	add(camera, "OrbitalLookAt")
	add_director()
	Engine.time_scale = 0
	await frames(4)
	orbit.turn(1, 0)
	await frames()
	var lag: float = 1 - real.rotation.y
	await frames(30)
	Engine.time_scale = 1
	near(1 - real.rotation.y, lag / 4, "the lag after two half-lives", 1e-3)


func test_a_camera_has_its_own_look_and_signals() -> void:
	var sharp := CameraAttributesPractical.new()
	var soft := CameraAttributesPractical.new()
	soft.dof_blur_far_enabled = true
	soft.dof_blur_amount = 0.4
	var night := Environment.new()
	var usual := add(scene, "OrbitalCamera3D", {priority = 1})
	var close: OrbitalCamera3D = add(scene, "OrbitalCamera3D", {attributes = soft, environment = night, cull_mask = 2})
	var heard := []
	for name: String in ["became_active", "became_inactive", "blend_started", "blend_finished"]:
		close.connect(name, func(): heard.append(name))
	add_director({blend_curve = 0})
	real.attributes = sharp
	await frames(2)
	close.priority = 2
	await frames(15)
	near(real.attributes.dof_blur_amount, 0.1, "a quarter of the blur", 0.01)
	same([real.environment == null, close.is_live(), usual.is_live()], [true, true, false], "early in the blend")
	await frames(50)
	same([real.attributes, real.environment, real.cull_mask], [close.attributes, night, 2], "its own")
	close.priority = 0
	await frames(15)
	near(real.attributes.dof_blur_amount, 0.3, "the blur on the way back", 0.01)
	await frames(50)
	same([real.attributes, real.environment == null, real.cull_mask], [sharp, true, 0xFFFFF], "the real camera's")
	near(soft.dof_blur_amount, 0.4, "the resource itself")
	same(heard, ["became_active", "blend_started", "blend_finished", "became_inactive"], "signals")
	# The demo's renderer has no depth of field, and says so.
	messages.assign(messages.filter(func(message): return not "only available" in message))


func test_rules_and_shakes_are_saved_as_resources() -> void:
	var quick := OrbitalBlendPreset.new()
	quick.time = 0.1
	var quake := OrbitalShakePreset2D.new()
	quake.trauma = 1
	ResourceSaver.save(quick, "user://quick.tres")
	ResourceSaver.save(quake, "user://quake.tres")
	var shake := add(add(scene, "OrbitalCamera2D"), "OrbitalShake", {preset = load("user://quake.tres")})
	add_director({blend_preset = load("user://quick.tres")}, scene, "2D")
	await frames(5)
	check(real.position.length() > 0.5, "it shakes by pixels")
	shake.preset.trauma = 0
	await frames(2)
	near(real.position, Vector2.ZERO, "once the preset is changed")
	add(scene, "OrbitalCamera2D", {position = Vector2(50, 0)})
	await frames(9)
	near(real.position, Vector2(50, 0), "after the preset's time")
