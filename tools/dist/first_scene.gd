## Run in a new project that has only the add-on: a director must move Godot's camera to Orbital's.
extends SceneTree


func _initialize() -> void:
	var real := Camera3D.new()
	real.add_child(ClassDB.instantiate("OrbitalDirector3D"))
	var camera: Node3D = ClassDB.instantiate("OrbitalCamera3D")
	camera.position = Vector3(1, 2, 3)
	root.add_child(camera)
	root.add_child(real)
	for frame in 10:
		await process_frame
	print("The camera is at ", real.global_position.round())
	quit()
