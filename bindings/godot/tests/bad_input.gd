## Each mistake gives one message, and the last good picture stays.
extends "case.gd"

const BEHIND := Vector3(1, 0, 5)

var hero: Node3D
var camera: OrbitalCamera3D
var rig: OrbitalFollowRig


func start() -> void:
	hero = add(scene, "Node3D", {position = Vector3(1, 0, 0)})
	camera = add(scene, "OrbitalCamera3D")
	rig = add(camera, "OrbitalFollowRig", {target = hero, offset = Vector3(0, 0, 5)})
	add_director()
	await frames(2)


func stays_and_says(words: String) -> void:
	await frames(5)
	near(real.position, BEHIND, "the picture")
	said(words)


func test_a_freed_target() -> void:
	await start()
	hero.free()
	await stays_and_says('OrbitalFollowRig "/root/Node/OrbitalCamera3D/OrbitalFollowRig": target was freed')
	same(rig.target, null, "the target")
	rig.target = add(scene, "Node3D")
	await frames(70)
	near(real.position, Vector3(0, 0, 5), "with a new target")


func test_a_missing_target() -> void:
	await start()
	rig.target = null
	await stays_and_says("It has no target")


func test_a_target_of_the_wrong_kind() -> void:
	await start()
	rig.target = add(scene, "Node2D")
	await stays_and_says("target must be a Node3D")


func test_a_target_that_enters_the_tree_later() -> void:
	await start()
	var late := Node3D.new()
	rig.target = late
	await stays_and_says("target is not in the tree")
	scene.add_child(late)
	await frames(70)
	near(real.position, Vector3(0, 0, 5), "once it is there")


func test_a_target_that_leaves_the_tree() -> void:
	await start()
	scene.remove_child(hero)
	await stays_and_says("target is not in the tree")
	hero.position.y = 2
	scene.add_child(hero)
	await frames()
	near(real.position.y, 2.0, "once it is back")


func test_a_target_with_a_nan_rotation() -> void:
	await start()
	hero.basis.x.y = NAN
	await stays_and_says("target has a transform that is not finite")
	hero.transform = Transform3D(Basis(), Vector3(1, 2, 0))
	await frames()
	near(real.position.y, 2.0, "once it is back")


func test_degrees_from_a_script() -> void:
	await start()
	add(camera, "OrbitalCollision", {enabled = false}).lean = 60
	await stays_and_says("A script gives angles in radians")
	camera.fov = deg_to_rad(50)
	await stays_and_says("fov is in degrees")


func test_a_camera_that_follows_itself() -> void:
	await start()
	rig.target = camera
	await stays_and_says("target cannot be a node that depends on this one")


func test_a_target_at_nan() -> void:
	await start()
	hero.position.y = NAN
	await stays_and_says("target has a transform that is not finite")
	hero.position.y = 2
	await frames()
	near(real.position.y, 2.0, "once it is back")


func test_nan_in_every_frame() -> void:
	await start()
	for frame in 5:
		rig.offset = Vector3(NAN, 0, 0)
		await frames()
	await stays_and_says("offset must be")
	same(rig.offset, Vector3(0, 0, 5), "the property")


func test_nan_as_input() -> void:
	await start()
	add(camera, "OrbitalPanTilt").turn(NAN, 0)
	await stays_and_says("turn() takes only finite numbers")
	add(camera, "OrbitalShake", {trauma = 0}).add_impulse(1, -1)
	await stays_and_says("add_impulse(): duration must be above 0")


func test_values_out_of_range() -> void:
	await start()
	rig.halflife = -1
	await stays_and_says("halflife must")
	rig.frame = 99
	await stays_and_says("frame ")
	director.channel = 64
	await stays_and_says("channel must be from 0 to 63")
	camera.near_clip = 5000
	await stays_and_says("far_clip must be beyond near_clip")
	near(camera.near_clip, 0.05, "the refused property")


func test_clashing_limits_just_before_input() -> void:
	await start()
	var aim := add(camera, "OrbitalPanTilt", {max_pitch = 0.5})
	await frames()
	aim.min_pitch = 1
	aim.turn(0, 0)
	await stays_and_says("_pitch ")


func test_nodes_in_the_wrong_place() -> void:
	await start()
	add(scene, "OrbitalDirector3D")
	await stays_and_says("Its parent must be the Camera3D")
	add(hero, "OrbitalCollision")
	await stays_and_says("Its parent must be an OrbitalCamera3D")
	add(camera, "OrbitalBlendRule")
	await stays_and_says("Its parent must be an OrbitalDirector3D")
	add(camera, "OrbitalZone", {target = hero, volumes = [hero]})
	await stays_and_says("volumes has an item that is no collision shape")


func test_a_second_rig_takes_over_from_the_first() -> void:
	await start()
	add(camera, "OrbitalFollowRig", {target = hero})
	await stays_and_says("Its parent has another of this class")
	rig.free()
	await frames(70)
	near(real.position, hero.position, "with the second rig")


func test_bad_shots() -> void:
	await start()
	same(director.play_shot("res://none.json"), ERR_FILE_NOT_FOUND, "the error")
	await stays_and_says("there is no file res://none.json")
	same(director.play_shot("res://help.gd"), ERR_PARSE_ERROR, "the error")
	await stays_and_says("res://help.gd:1:")
