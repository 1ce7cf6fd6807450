## Cameras, directors and rules, seen through the real camera. Runs at 60 frames a second.
extends "case.gd"

const FACE_OFF := "res://tests/face-off.json"


## The rows of `orbital bake face-off.json`: time, position, rotation and field of view.
func baked_face_off() -> Array:
	var lines := FileAccess.get_file_as_string("res://tests/face-off.txt").split("\n", false)
	same(lines.size(), 362, "lines in the bake")
	return Array(lines.slice(1)).map(func(line: String): return line.split_floats(","))


func shows_row(row: PackedFloat64Array) -> float:
	var position := Vector3(row[1], row[2], row[3])
	var facing := Basis(Quaternion(row[4], row[5], row[6], row[7]))
	near(real.global_position, position, "position at %.3f s" % row[0])
	near(real.global_basis.z, facing.z, "facing at %.3f s" % row[0])
	near(real.fov, row[8], "fov at %.3f s" % row[0], 1e-3)
	return real.global_position.distance_to(position)


func add_orbiter(hero: Node, lens: Dictionary, yaw: float, pitch: float, distance: float) -> Node:
	var camera := add(scene, "OrbitalCamera3D", lens)
	var orbit := {target = hero, yaw = deg_to_rad(yaw), pitch = deg_to_rad(pitch), distance = distance}
	add(camera, "OrbitalOrbitRig", orbit)
	add(camera, "OrbitalLookAt", {target = hero})
	return camera


func test_the_face_off_has_the_baked_path() -> void:
	var hero := add(scene, "Node3D", {position = Vector3(0, 1, 0)})
	var front := add_orbiter(hero, {priority = 10, fov = 50.0}, 0, 15, 5)
	var back := add_orbiter(hero, {fov = 35.0}, 180, 25, 7)
	add(add_director(), "OrbitalBlendRule", {from = front, to = back, time = 3.0})
	var worst := 0.0
	for row: PackedFloat64Array in baked_face_off():
		hero.position.x = row[0]
		back.priority = 20 if row[0] > 1 else 0
		await frames()
		worst = maxf(worst, shows_row(row))
	print("     the face-off is within %.4f mm of the bake" % (worst * 1000))


func test_a_shot_plays_and_hands_back() -> void:
	var camera := add(scene, "OrbitalCamera3D", {priority = 99, position = Vector3(1, 2, 3)})
	add_director()
	var finished := []
	director.shot_finished.connect(func(): finished.append(true))
	await frames()
	same(director.play_shot(FACE_OFF), OK, "play_shot")
	for row: PackedFloat64Array in baked_face_off().slice(1):
		await frames()
		shows_row(row)
	await frames(3)
	same([finished.size(), director.is_playing_shot()], [1, false], "it finished")
	near(real.global_position, camera.position, "the cut back")

	director.play_shot(FACE_OFF, 0.5)
	await frames(2)
	near(real.global_position, camera.position, "a blend in starts at the camera", 0.1)
	await frames(40)
	director.stop_shot()
	await frames(2)
	check(director.is_blending() and finished.size() == 2, "a skipped shot blends out")
	await frames(30)
	near(real.global_position, camera.position, "the blend back")


func test_signals_tell_of_a_hand_over() -> void:
	var first := add(scene, "OrbitalCamera3D", {priority = 1})
	var second := add(scene, "OrbitalCamera3D", {position = Vector3(4, 0, 0)})
	add_director({blend_time = 0.2})
	var heard := []
	director.camera_changed.connect(func(camera, previous): heard.append([camera, previous if previous else null]))
	for name: String in ["blend_started", "blend_finished", "cut"]:
		director.connect(name, func(): heard.append(name))
	await frames(2)
	first.enabled = false
	await frames(20)
	same(heard, [[first, null], "cut", [second, first], "blend_started", "blend_finished"], "signals")
	same(director.get_live_camera(), second, "the live camera")


func test_a_signal_may_free_everything() -> void:
	var level := add(scene, "Node")
	add(level, "OrbitalCamera3D")
	add_director({}, level)
	var free_all := func(camera: Node, _previous: Node) -> void:
		camera.free()
		scene.remove_child(level)
		level.queue_free()
	director.camera_changed.connect(free_all)
	await frames(3)
	check(not is_instance_valid(level), "it was freed")


func test_pause_and_time_scale() -> void:
	var hero := add(scene, "Node3D")
	add_follower(hero, {}, 0.5)
	add_director()
	await frames(2)
	hero.position.x = 8
	await frames()
	var lag: float = 8 - real.position.x
	tree.paused = true
	await frames(10)
	near(8 - real.position.x, lag, "the lag after a pause")
	tree.paused = false
	Engine.time_scale = 0.5
	await frames()
	lag = 8 - real.position.x
	await frames(60)
	Engine.time_scale = 1
	near(8 - real.position.x, lag / 2, "the lag after a half-life of game time", 1e-3)


func test_split_screen_has_its_own_aspects_and_rules() -> void:
	var hero := add(scene, "Node3D")
	var views := []
	for channel in 2:
		var viewport := add(scene, "SubViewport", {size = Vector2i(300 + 500 * channel, 400)})
		var camera := add(scene, "OrbitalCamera3D", {channel = channel, position = Vector3(0, 0, 9)})
		add(camera, "OrbitalComposer", {target = hero, screen = Vector2(0.5, 0), halflife = 0.0})
		add_director({channel = channel, blend_time = float(channel)}, viewport)
		views.append([viewport, real, director, camera])
	for resized in 2:
		await frames(3)
		for view: Array in views:
			var seen: Vector2 = view[1].unproject_position(hero.position) / Vector2(view[0].size)
			near(seen, Vector2(0.75, 0.5), "the hero's place in the picture", 1e-3)
			view[0].size.y = 250
	for channel in 2:
		add(scene, "OrbitalCamera3D", {channel = channel, priority = 1})
	await frames(3)
	same(views.map(func(view): return view[2].is_blending()), [false, true], "who blends")


func test_the_most_exact_rule_wins_for_a_second_director() -> void:
	add_director({channel = 1})
	var first := add(scene, "OrbitalCamera3D", {priority = 1})
	var second := add(scene, "OrbitalCamera3D", {position = Vector3.ONE})
	add(add_director(), "OrbitalBlendRule", {from = first, time = 0.0})
	await frames(2)
	second.priority = 2
	await frames()
	check(not director.is_blending(), "a rule from a camera outranks the director's")
	first.priority = 3
	await frames(70)
	add(director, "OrbitalBlendRule", {to = second})
	second.priority = 4
	await frames()
	check(director.is_blending(), "a rule to a camera outranks one from a camera")


func test_a_camera_on_a_boom_does_not_trail() -> void:
	var hero := add(scene, "Node3D")
	var boom := add(scene, "Node3D", {scale = Vector3(2, 2, 2)})
	add(boom, "OrbitalFollowRig", {target = hero})
	var aim := add(boom, "OrbitalPanTilt")
	add(boom, "OrbitalCamera3D", {position = Vector3(0, 0, 2)})
	add_director()
	await frames(2)
	hero.position.y = 3
	aim.turn(PI / 2, 0)
	await frames()
	near(real.position, Vector3(4, 3, 0), "the camera, one frame later")
	near(aim.yaw, PI / 2, "the yaw that a script reads")
	near(boom.scale, Vector3(2, 2, 2), "the boom's scale")


func test_shake_leaves_the_camera_where_it_was() -> void:
	var camera := add(scene, "OrbitalCamera3D", {position = Vector3.ONE})
	var own := add(camera, "OrbitalShake", {trauma = 0.0})
	var shared := add(add_director(), "OrbitalShake", {trauma = 0.0})
	for shake: OrbitalShake in [own, shared]:
		await frames()
		shake.add_impulse(1, 0.3)
		await frames(4)
		check(real.position.distance_to(Vector3.ONE) > 1e-3, "it shakes")
		await frames(20)
		near(real.position, Vector3.ONE, "after the shake")


func test_teleports_keep_the_lag_and_respawns_drop_it() -> void:
	var hero := add(scene, "Node3D")
	add_follower(add(hero, "Marker3D"), {}, 1000.0)
	add_director()
	await frames(2)
	hero.position.x = 2
	await frames()
	hero.position.x = 102
	director.notify_teleported(hero)
	await frames()
	near(real.position.x, 100.0, "after a teleport", 0.01)
	director.reset_smoothing()
	await frames()
	near(real.position.x, 102.0, "after a respawn")


func test_collision_heeds_the_mask_and_leaves_out_the_target() -> void:
	var hero := add(scene, "CharacterBody3D")
	add_shape(hero, Vector3(0, 0, 1), Vector3.ONE)
	var wall := add(scene, "StaticBody3D", {collision_layer = 2})
	add_shape(wall, Vector3(0, 0, 3.5), Vector3(9, 9, 1))
	var camera := add_follower(add(hero, "Marker3D"))
	var collision := add(camera, "OrbitalCollision", {radius = 0.25, halflife = 0.0})
	add_director()
	await frames(4)
	near(real.position.z, 5.0, "with the wall on another layer")
	camera.collision_mask = 3
	for step in 10:
		wall.position.z = -0.003 * step
		await frames(2)
		near(real.position.z, 2.75 + wall.position.z, "before the wall", 2e-3)
	collision.reparent(director)
	collision.radius = 0.0
	await frames(2)
	var near_corner: Vector3 = real.project_position(Vector2.ZERO, real.near)
	var room := near_corner.distance_to(real.position)
	near(real.position.z, 3 - room + wall.position.z, "with the near plane's room, from the director", 2e-3)
	collision.enabled = false
	await frames(200)
	near(real.position.z, 5.0, "with collision off", 2e-3)


func test_a_blend_is_blocked_by_neither_cameras_target() -> void:
	var cameras: Array[Node] = []
	for x: float in [0.0, 1.0]:
		var body := add(scene, "CharacterBody3D", {position = Vector3(x, 0, 0)})
		add_shape(body, Vector3.ZERO, Vector3(3, 1, 1))
		cameras.append(add_follower(body))
		add(cameras[-1], "OrbitalCollision")
	cameras[0].priority = 1
	cameras[0].collision_mask = 0  # or the second body would block it
	add_director({blend_time = 1.0})
	await frames(4)
	cameras[1].priority = 2
	for frame in 50:
		await frames()
		near(real.position.z, 5.0, "in frame %d of the blend" % frame, 0.01)


func test_a_position_composer_moves_a_plain_node() -> void:
	var boom := add(scene, "Node3D")
	var hero := add(scene, "Node3D", {position = Vector3(3, 1, 0)})
	add(boom, "OrbitalPositionComposer", {target = hero, distance = 4.0})
	add(boom, "OrbitalCamera3D")
	add_director()
	await frames(4)
	near(boom.position, Vector3(3, 1, 4), "the node")
	near(real.position, Vector3(3, 1, 4), "the camera that hangs from it")


func test_review_names_a_hidden_subject() -> void:
	add_shape(add(scene, "StaticBody3D"), Vector3(0, 0, 2), Vector3.ONE)
	add_follower(add(scene, "Node3D"))
	add_director({review_enabled = true})
	await frames(40)
	director.review_enabled = false
	said("review: hidden")


func test_the_manuals_third_person_camera() -> void:
	var hero := add(scene, "CharacterBody3D")
	add_shape(hero, Vector3.ZERO, Vector3(1, 4, 1))
	var head := add(hero, "Marker3D", {position = Vector3(0, 1.6, 0)})
	add_shape(add(scene, "StaticBody3D"), Vector3(-3.5, 0, 0), Vector3(1, 20, 20))
	add_director({script = preload("res://addons/orbital/mouse_look.gd")})
	var camera := add(scene, "OrbitalCamera3D")
	add(camera, "OrbitalThirdPerson", {target = head, pitch = deg_to_rad(15)})
	add(camera, "OrbitalCollision")
	await frames(3)
	near(real.position.distance_to(head.position), 4.0, "the distance in the open")
	var motion := InputEventMouseMotion.new()
	motion.screen_relative.x = PI / 2 / 0.005
	tree.root.push_input(motion)
	await frames(180)
	near(Vector2(real.position.x, real.position.z), Vector2(-3 + 0.15, 0), "the radius from the wall", 0.01)


func test_each_clear_shot_casts_with_its_own_mask() -> void:
	var hero := add(scene, "CharacterBody3D")
	add_shape(hero, Vector3.ZERO, Vector3.ONE)
	add_shape(add(scene, "StaticBody3D", {collision_layer = 2}), Vector3(0, 0, 3), Vector3.ONE)
	var blocked := add_follower(hero, {priority = 2, collision_mask = 3})
	var clear := add_follower(hero, {priority = 1, sleep = true})
	for camera: Node in [blocked, clear]:
		add(camera, "OrbitalClearShot", {target = hero, delay = 0})
	add_director()
	await frames(4)
	same(director.get_live_camera(), clear, "the camera that sees him")


func test_a_reference_carries_the_lag_along() -> void:
	var train := add(scene, "Node3D")
	add(add_follower(add(train, "Node3D"), {}, 1.0), "OrbitalReference", {target = train})
	add_director()
	for frame in 30:
		train.position.x += 0.5
		await frames()
	near(real.position, train.position + Vector3(0, 0, 5), "no lag behind the train", 1e-3)


func test_a_shots_lens_shift_is_shown() -> void:
	add_director()
	for lens: Dictionary in [{fov = 40}, {projection = "orthographic", ortho_height = 6}]:
		lens.merge({type = "camera", shift = [0.2, 0.4]})
		var nodes := [{name = "lens", position = [0, 0, 5], components = [lens]}]
		var file := FileAccess.open("user://shift.json", FileAccess.WRITE)
		file.store_string(JSON.stringify({orbital = 1, duration = 1, nodes = nodes}))
		file.close()
		director.play_shot("user://shift.json")
		await frames(3)
		var half_height := 5 * tan(deg_to_rad(20)) if lens.has("fov") else 3.0
		near(on_screen(Vector3.ZERO), Vector2(-0.2, -0.4), "what is straight ahead")
		near(on_screen(Vector3(0, half_height, 0)), Vector2(-0.2, 0.6), "half a picture above it")
	director.stop_shot()
	add(scene, "OrbitalCamera3D", {position = Vector3(0, 0, 5)})
	await frames(2)
	near(on_screen(Vector3.ZERO), Vector2.ZERO, "after the shot")


func test_the_manuals_hand_over() -> void:
	var hero := add(scene, "Node3D")
	var chase := add_follower(hero, {priority = 1})
	var door := add(scene, "OrbitalCamera3D", {position = Vector3(0, 0, -5)})
	add(door, "OrbitalLookAt", {target = hero})
	add_director()
	await frames(2)
	same(director.get_live_camera(), chase, "at first")
	door.priority = 2
	for frame in 62:
		await frames()
		near(real.position.length(), 5.0, "the distance from the hero", 1e-3)
		near(on_screen(hero.position), Vector2.ZERO, "the hero in the picture", 1e-3)
	near(real.position, door.position, "after a second")
