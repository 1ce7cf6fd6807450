## Scenes of release 0.2.0 open with the picture that they had, and keep it once they are saved again.
extends "case.gd"


## The scene as it opens, and as it opens after it has been saved by this release.
func both_ways(name: String) -> Array[Node]:
	var old: PackedScene = load("res://tests/release_0_2/%s.tscn" % name)
	var opened := old.instantiate(PackedScene.GEN_EDIT_STATE_MAIN)
	scene.add_child(opened)
	var packed := PackedScene.new()
	packed.pack(opened)
	opened.free()
	ResourceSaver.save(packed, "user://again.tscn")
	return [old.instantiate(), ResourceLoader.load("user://again.tscn", "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()]


func test_lenses_shakes_tracks_and_animations() -> void:
	for level in both_ways("spatial"):
		scene.add_child(level)
		real = level.get_node("Real")
		await frames(5)
		near(Vector3(real.fov, real.near, real.far), Vector3(50, 0.1, 1000), "the old defaults")
		check(real.position.length() > 1e-3, "a shake runs by default, and weights of 0 are 1")
		same(level.get_node("Wide/Track").halflife, 0.0, "a track's half-life")
		near(level.get_node("Wide/Framing").min_fov, rad_to_deg(0.25), "framing's limit")
		level.get_node("Wide").priority = 2
		await frames(2)
		near(Vector2(real.fov, real.far), Vector2(rad_to_deg(1.5), 4000), "a stored lens", 1e-3)
		level.get_node("AnimationPlayer").play("zoom")
		await frames(70)
		near(real.fov, rad_to_deg(0.5), "an animated one", 1e-3)
		level.free()


func test_a_lens_that_an_outer_scene_overrides() -> void:
	for game in both_ways("nested"):
		near(game.get_node("Level/Plain").fov, rad_to_deg(1.25), "the override")
		game.free()


func test_2d_with_limits_on_the_real_camera() -> void:
	for level in both_ways("flat"):
		scene.add_child(level)
		await frames(3)
		near(level.get_node("Real").get_screen_center_position(), Vector2(140, -80), "the picture", 0.01)
		level.free()


func test_a_new_scene_is_left_as_it_is() -> void:
	var level := add(scene, "Node3D")
	add(level, "OrbitalCamera3D").owner = level
	add(level, "OrbitalCamera3D", {fov = 2.0}).owner = level
	var packed := PackedScene.new()
	packed.pack(level)
	ResourceSaver.save(packed, "user://new.tscn")
	var again: Node = load("user://new.tscn").instantiate()
	scene.add_child(again)
	same(again.get_children().map(func(camera): return camera.fov), [75.0, 2.0], "lenses")
