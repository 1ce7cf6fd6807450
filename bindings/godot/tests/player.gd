## The player's cameras. Runs at 60 frames a second.
extends "case.gd"

var hero: Node3D


func add_player_camera(properties := {}, priority := 0) -> Node:
	var camera := add(scene, "OrbitalCamera3D", {priority = priority})
	var rig := add(camera, "OrbitalThirdPerson", properties.merged({target = hero, offset = Vector3.UP}))
	add(camera, "OrbitalCollision")
	return rig


func test_aiming_and_a_swap_of_shoulder_keep_the_crosshair() -> void:
	hero = add(scene, "Node3D")
	add_shape(add(scene, "StaticBody3D"), Vector3(-5.5, 0, 0), Vector3(1, 20, 20))
	add_player_camera({}, 1)
	var aiming := add_player_camera({distance = 2.0, shoulder = Vector2(0.6, 0.2)})
	add_director({blend_time = 0.2})
	await frames(3)
	director.turn(PI / 2, 0)
	await frames(2)
	near(real.global_position, Vector3(4, 1, 0), "turned")
	near(director.get_aim_origin(), Vector3(0, 1, 0), "the aim's origin")
	near(director.get_aim_direction(), Vector3.LEFT, "the aim's direction")
	aiming.get_parent().priority = 2
	await frames(30)
	near(on_screen(Vector3(-5, 1, 0)), Vector2.ZERO, "aiming", 1e-3)
	aiming.shoulder = Vector2(-0.6, 0.2)
	await frames(60)
	near(on_screen(Vector3(-5, 1, 0)), Vector2.ZERO, "swapped", 1e-3)
	check(real.global_position.z > 0.6, "it is on the left")
	director.turn(NAN, 0)
	said("must be by a finite amount")


func test_it_locks_on_and_lets_go() -> void:
	hero = add(scene, "Node3D")
	var foe := add(scene, "Node3D", {position = Vector3(6, 1, 0)})
	var rig := add_player_camera({lock_pitch = 0.0})
	add_director()
	await frames(3)
	near(real.global_position, Vector3(0, 1, 4), "with no foe")
	rig.lock = foe
	await frames(150)
	near(on_screen(foe.position), Vector2.ZERO, "the foe", 1e-3)
	rig.lock = null
	foe.position.z = 5
	await frames(30)
	near(real.global_position, Vector3(-4, 1, 0), "after letting go", 1e-2)


func test_only_a_blend_with_real_time_keeps_its_speed_in_slow_motion() -> void:
	hero = add(scene, "Node3D")
	var cameras := [add_player_camera({}, 1).get_parent(), add_player_camera().get_parent()]
	add_director({blend_time = 0.25})
	for run in 4:
		Engine.time_scale = 0.1 if run < 2 else 1.0
		director.set_time_scale(1.0 if run < 2 else 0.0)
		director.blend_real_time = run % 2 == 1
		await frames(3)
		cameras[1 - run % 2].priority = 2 + run
		await frames(20)
		same(director.is_blending(), run % 2 == 0, "still blending in run %d" % run)
	Engine.time_scale = 1.0
	director.set_time_scale(-1.0)
	said("0 or more")
