## The nodes as Godot's own: saved, animated, copied, moved and freed. Runs at 60 frames a second.
extends "case.gd"


func test_the_inspector_has_ranges_units_and_defaults() -> void:
	var rig := add(add(scene, "OrbitalCamera3D"), "OrbitalDynamicOrbit", {ring_count = 3})
	var flat := add(add(scene, "OrbitalCamera2D"), "OrbitalDynamicOrbit")
	var hint := func(node: Node, name: String) -> String:
		return node.get_property_list().filter(func(row): return row.name == name)[0].hint_string
	near(hint.call(rig, "pitch").get_slice(",", 1).to_float(), 90.0, "the top of pitch's slider")
	check("radians_as_degrees" in hint.call(rig, "pitch"), "pitch is shown in degrees")
	check(hint.call(rig, "distance").ends_with("suffix:m"), "metres in 3D")
	check(hint.call(flat, "distance").ends_with("suffix:px"), "pixels in 2D")
	check("Spherical:%d" % rig.SHAPE_SPHERICAL in hint.call(rig, "shape"), "a drop-down")
	near(ClassDB.class_get_property_default_value(rig.get_class(), "halflife"), 0.1, "a default")
	rig.set("ring_2/radius", 7)
	same(rig.property_get_revert("ring_2/radius"), 1.0, "an item's default")
	var collision := add(rig.get_parent(), "OrbitalCollision")
	check("radians_as_degrees" in hint.call(collision, "lean"), "lean is shown in degrees")
	near(hint.call(collision, "lean").get_slice(",", 1).to_float(), 90.0, "the top of lean's slider")
	near(collision.lean, deg_to_rad(36), "the default lean")


func test_a_scene_opens_with_the_collision_settings_of_release_0_2() -> void:
	var file := FileAccess.open("user://earlier.tscn", FileAccess.WRITE)
	file.store_string("""[gd_scene format=3]

[node name="Camera" type="OrbitalCamera3D"]

[node name="Collision" type="OrbitalCollision" parent="."]
radius = 0.25
soft_radius = 0.6
halflife = 0.5
delay = 0.15
hold = 0.25
""")
	file.close()
	var camera: Node = load("user://earlier.tscn").instantiate()
	var collision := camera.get_node("Collision")
	collision.target = add(scene, "Node3D", {position = Vector3(0, 0, -5)})
	scene.add_child(camera)
	add_director()
	await frames(4)
	near(collision.radius, 0.25, "a setting before the dropped ones")
	near(collision.halflife, 0.5, "a setting between them")


func build_level() -> Node:
	var level := add(scene, "Node3D")
	var hero := add(level, "Node3D", {name = "Hero", position = Vector3(2, 0, 0)})
	var foe := add(level, "Node3D", {name = "Foe", position = Vector3(6, 0, 0)})
	var both := add(level, "Node3D")
	var members := {"member_count": 2, "member_0/target": hero, "member_1/target": foe, "member_1/weight": 3}
	add(both, "OrbitalGroup", members)
	var camera := add(level, "OrbitalCamera3D", {name = "Camera", fov = 30.0})
	add(camera, "OrbitalFollowRig", {target = both, offset = Vector3(0, 0, 4), spring_frequency = 2})
	add(camera, "OrbitalZone", {name = "Zone", target = hero, volumes = [add_shape(level, Vector3.ZERO, Vector3.ONE)]})
	var cart := add(level, "Node3D", {name = "Cart"})
	add(cart, "OrbitalTrackRig", {points = [Vector3.ZERO, Vector3(0, 8, 0)], progress = 0.5})
	add_director({}, level)
	real.name = "Real"
	for node in level.find_children("*", "", true, false):
		node.owner = level
	return level


func check_level(level: Node) -> void:
	scene.add_child(level)
	await frames(2)
	near(level.get_node("Real").position, Vector3(5, 0, 4), "behind the group's weighted centre")
	near(level.get_node("Real").fov, 30.0, "the lens")
	near(level.get_node("Cart").position, Vector3(0, 4, 0), "half way along the track", 1e-3)
	same(level.get_node("Camera/Zone").volumes, [level.get_node("CollisionShape3D")], "the zone's shapes")


func test_a_scene_is_saved_and_loaded() -> void:
	var level := build_level()
	await frames(2)
	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "res://tests/saved.tscn")
	level.free()
	check(not "min_time" in FileAccess.get_file_as_string("res://tests/saved.tscn"), "defaults are left out")
	await check_level(load("res://tests/saved.tscn").instantiate())
	DirAccess.remove_absolute("res://tests/saved.tscn")


func test_a_copy_follows_its_own_nodes() -> void:
	var level := build_level()
	await frames(2)
	var copy := level.duplicate()
	level.free()
	await check_level(copy)


func test_tweens_and_animations_drive_properties() -> void:
	var camera := add(scene, "OrbitalCamera3D")
	var rig := add(camera, "OrbitalOrbitRig", {target = add(scene, "Node3D"), distance = 2.0})
	add_director()
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "%s:distance" % scene.get_path_to(rig))
	animation.track_insert_key(0, 0, 2.0)
	animation.track_insert_key(0, 1, 6.0)
	var player := add(scene, "AnimationPlayer")
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("out", animation)
	player.play("out")
	scene.create_tween().tween_property(rig, "yaw", PI / 2, 1)
	await frames(30)
	near(real.position, Vector3(1, 0, 1).normalized() * 4, "half way", 0.2)
	await frames(35)
	near(real.position, Vector3(6, 0, 0), "at the end")


func test_an_edit_keeps_the_players_turn() -> void:
	var rig := add(add(scene, "OrbitalCamera3D"), "OrbitalOrbitRig", {target = add(scene, "Node3D")})
	add_director({blend_time = 0.0})
	rig.turn(PI / 2, 0)
	await frames()
	# The first two clash until the third is set.
	rig.max_distance = 2
	rig.min_distance = 3
	rig.max_distance = 9
	rig.distance = 4
	rig.dolly(100)
	await frames()
	near(real.position, Vector3(9, 0, 0), "after new limits")
	rig.get_parent().reparent(add(scene, "Node3D", {position = Vector3.ONE}))
	await frames()
	near(real.position, Vector3(9, 0, 0), "after reparenting")


func test_a_freed_camera_hands_over_smoothly() -> void:
	var hero := add(scene, "Node3D")
	var first := add_follower(hero, {priority = 1})
	add(scene, "OrbitalCamera3D", {position = Vector3(3, 0, 5)})
	add_director()
	await frames(2)
	first.free()
	await frames(2)
	near(real.position, Vector3(0, 0, 5), "just after", 0.05)
	await frames(60)
	near(real.position, Vector3(3, 0, 5), "after the blend")


func test_a_new_scene_is_never_drawn_without_its_camera() -> void:
	var packed := PackedScene.new()
	var level := build_level()
	packed.pack(level)
	level.free()
	for change in 2:
		tree.change_scene_to_packed(packed)
		await tree.scene_changed
		await frames()
		near(tree.current_scene.get_node("Real").position, Vector3(5, 0, 4), "the first picture")
	tree.unload_current_scene()


func test_any_order_of_changes_is_survived() -> void:
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var types := ClassDB.get_inheriters_from_class("OrbitalComponent")
	types.sort()
	types.append_array(["OrbitalBlendRule", "OrbitalDirector3D", "OrbitalDirector2D", "Camera3D"])
	for i in 4:
		types.append_array(["OrbitalCamera3D", "OrbitalCamera2D", "Node3D"])
	add_director()
	var pen := add(scene, "Node3D")
	Engine.print_error_messages = false
	for round in 3000:
		var nodes := pen.find_children("*", "", true, false)
		var pick := func() -> Node: return nodes[random.randi() % nodes.size()] if nodes else pen
		var node: Node = pick.call()
		var other: Node = pick.call()
		match random.randi() % 10 if nodes else 0:
			0, 1, 2:
				add(node if "Camera" in node.get_class() else pen, types[random.randi() % types.size()], {target = other})
			3:
				node.free()
			4:
				if node != other and not node.is_ancestor_of(other):
					node.reparent(other)
			5:
				if node.get_child_count() < 3:
					pen.add_child(node.duplicate())
			6:
				node.set(["target", "from", "to"][random.randi() % 3], other)
			7:
				node.set(["enabled", "channel", "priority"][random.randi() % 3], random.randi() % 2)
			_:
				await frames()
	Engine.print_error_messages = true
	pen.free()
	add_follower(add(scene, "Node3D"))
	director.reset_smoothing()
	await frames(2)
	near(real.position, Vector3(0, 0, 5), "a camera made afterwards")


func churn(hero: Node) -> void:
	var cameras := []
	for i in 100:
		cameras.append(add_follower(hero, {priority = i}, 0.1))
		add(cameras[-1], "OrbitalCollision")
	await frames()
	for camera: Node in cameras:
		camera.free()
	await frames()


func test_ten_thousand_cameras_leak_nothing() -> void:
	var hero := add(scene, "Node3D")
	add_director()
	for round in 3:
		await churn(hero)
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	var bytes := OS.get_static_memory_usage()
	for round in 100:
		await churn(hero)
	bytes = OS.get_static_memory_usage() - bytes
	same(Performance.get_monitor(Performance.OBJECT_COUNT), objects, "objects")
	check(bytes <= 0, "%d bytes were lost" % bytes)
