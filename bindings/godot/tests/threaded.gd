## Runs with 3D physics on its own thread.
extends "case.gd"


func test_collision_works() -> void:
	check(ProjectSettings.get_setting("physics/3d/run_on_separate_thread"), "physics has its own thread")
	add_shape(add(scene, "StaticBody3D"), Vector3(0, 0, 3.5), Vector3(9, 9, 1))
	add(add_follower(add(scene, "Node3D")), "OrbitalCollision")
	add_director()
	await frames(5)
	near(real.position.z, 2.85, "before the wall", 0.01)
