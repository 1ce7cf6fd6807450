## A target that moves steadily must stand still in the picture, whatever the frame rate.
extends "case.gd"


class Mover:
	extends Node
	var step: Callable
	var in_physics: bool

	func _process(delta: float) -> void:
		if not in_physics:
			step.call(delta)

	func _physics_process(delta: float) -> void:
		if in_physics:
			step.call(delta)


class Watcher:
	extends Node
	var look: Callable
	var seen := []

	func _process(_delta: float) -> void:
		seen.append(look.call())


## `look` gives the target's place in the picture, in pixels, after the director's step.
func check_still(step: Callable, look: Callable, in_physics: bool) -> void:
	var mover := Mover.new()
	mover.step = step
	mover.in_physics = in_physics
	scene.add_child(mover)
	await tree.create_timer(1.5).timeout
	var watcher := Watcher.new()
	watcher.look = look
	watcher.process_priority = 2000
	scene.add_child(watcher)
	await frames(60)
	near(watcher.seen.max(), watcher.seen.min(), "how far it strays, in pixels", 0.05)


func run_3d(interpolated: bool, in_physics: bool) -> void:
	tree.physics_interpolation = interpolated
	var hero := add(scene, "MeshInstance3D")
	add(add(scene, "OrbitalCamera3D"), "OrbitalFollowRig", {target = hero, offset = Vector3(0, 0, 5), halflife = 0.1})
	# The real camera is often left on the hero.
	add_director({}, hero)
	var look := func() -> float:
		return real.unproject_position(hero.get_global_transform_interpolated().origin).x
	await check_still(func(delta): hero.position.x += 6 * delta, look, in_physics)
	check(look.call() > 500, "the camera lags")


func run_2d(interpolated: bool) -> void:
	tree.physics_interpolation = interpolated
	var hero := add(scene, "Node2D")
	add(add(scene, "OrbitalCamera2D"), "OrbitalFollowRig", {target = hero, halflife = 0.1})
	add_director({}, scene, "2D")
	var look := func() -> float:
		var undrawn := 1 - Engine.get_physics_interpolation_fraction() if interpolated else 0.0
		return hero.get_global_transform_with_canvas().origin.x - undrawn * 300 / 60
	await check_still(func(delta): hero.position.x += 300 * delta, look, true)
	check(look.call() > 500, "the camera lags")


func test_3d_physics_with_interpolation() -> void:
	await run_3d(true, true)


func test_3d_physics_without_interpolation() -> void:
	await run_3d(false, true)


func test_3d_moved_in_each_frame() -> void:
	await run_3d(false, false)


func test_2d_physics_with_interpolation() -> void:
	await run_2d(true)


func test_2d_physics_without_interpolation() -> void:
	await run_2d(false)


func test_a_first_person_camera_stays_in_the_head() -> void:
	tree.physics_interpolation = true
	var hero := add(scene, "MeshInstance3D")
	var eyes := add(hero, "OrbitalCamera3D", {position = Vector3.UP})
	var aim := add(eyes, "OrbitalPanTilt")
	add_director()
	var step := func(delta: float) -> void:
		hero.position.x += 6 * delta
		aim.turn(delta, 0)
	var look := func() -> float:
		return 100 * (real.position.x - hero.get_global_transform_interpolated().origin.x)
	await check_still(step, look, true)
	near(eyes.position, Vector3.UP, "its place on the hero")


func test_a_target_that_moves_late_is_followed_in_the_same_frame() -> void:
	add_director()
	for by_bone: bool in [false, true]:
		var skeleton := add(scene, "Skeleton3D")
		skeleton.add_bone("head")
		var hero := add(skeleton, "BoneAttachment3D", {bone_name = "head"}) if by_bone else skeleton
		var camera := add_follower(hero)
		director.reset_smoothing()
		if not by_bone:
			hero.create_tween().tween_property(hero, "position:x", 600.0, 100)
		await frames(5)
		for frame in 60:
			near(real.position.x, hero.global_position.x, "the camera")
			skeleton.set_bone_pose_position(0, Vector3(0.1 * frame, 0, 0))
			await frames()
		camera.free()


func test_a_target_that_a_physics_tween_moves() -> void:
	var hero := add(scene, "Node3D")
	hero.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(hero, "position:x", 600.0, 100)
	add(add(scene, "OrbitalCamera3D"), "OrbitalFollowRig", {target = hero, offset = Vector3(0, 0, 5), halflife = 0.1})
	add_director()
	await check_still(func(_delta): pass, func(): return real.unproject_position(hero.position).x, true)


func test_a_head_that_turns_in_every_frame_is_not_trailed() -> void:
	tree.physics_interpolation = true
	var head := add(add(scene, "Node3D"), "Node3D", {physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF})
	add(head, "OrbitalCamera3D")
	add_director()
	for frame in 20:
		head.rotation.y += 0.05
		await frames()
		near(real.rotation.y, head.rotation.y, "the picture")


func test_resetting_interpolation_is_a_teleport() -> void:
	tree.physics_interpolation = true
	for kind: String in ["2D", "3D"]:
		var hero := add(scene, "Node" + kind)
		add(add(scene, "OrbitalCamera" + kind, {target = add(hero, "Node" + kind)}), "OrbitalFollowRig", {halflife = 5.0})
		add_director({}, scene, kind)
		await frames(5)
		hero.position.x = 500
		hero.reset_physics_interpolation()
		await frames()
		near(real.position.x, 500.0, "the camera in " + kind, 0.01)
		same(hero.get_child(0).get_child_count(), 0, "children that a script sees")
